from pegbox_kit import suite

test_kit = suite("halma", games=1, positions=20)
