from pegbox_kit import suite

test_kit = suite("go", games=4, positions=15)
