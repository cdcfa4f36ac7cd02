from pegbox_kit import suite

test_kit = suite("gaya", games=4, positions=8)
