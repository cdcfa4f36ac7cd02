from pegbox_kit import suite

test_kit = suite("leapfrog", games=4, positions=10)
