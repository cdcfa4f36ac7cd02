from pegbox_kit import suite

test_kit = suite("fox-hunt", games=5, positions=20)
