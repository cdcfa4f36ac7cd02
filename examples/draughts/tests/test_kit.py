from pegbox_kit import suite

test_kit = suite("draughts", games=2, positions=10)
