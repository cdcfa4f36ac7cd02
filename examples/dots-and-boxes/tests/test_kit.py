from pegbox_kit import suite

test_kit = suite("dots-and-boxes", games=3, positions=8)
