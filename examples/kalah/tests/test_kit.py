from pegbox_kit import suite

test_kit = suite("kalah", games=3, positions=8)
