from pegbox_kit import suite

test_kit = suite("gomoku", games=4, positions=20)
