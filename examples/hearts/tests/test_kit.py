from pegbox_kit import suite

test_kit = suite("hearts", games=3, positions=8)
