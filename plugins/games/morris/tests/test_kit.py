from pegbox_kit import suite

test_kit = suite("morris", games=6, positions=30)
