from pegbox_kit import suite

test_kit = suite("dice-race", games=5, positions=20)
