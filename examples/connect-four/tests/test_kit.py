from pegbox_kit import suite

test_kit = suite("connect-four", games=5, positions=20)
