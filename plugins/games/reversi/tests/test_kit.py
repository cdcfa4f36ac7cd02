from pegbox_kit import suite

test_kit = suite("reversi", games=5, positions=20)
