from pegbox_kit import suite

test_kit = suite("backgammon", games=3, positions=8)
