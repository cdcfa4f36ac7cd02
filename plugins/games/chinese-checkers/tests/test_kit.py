from pegbox_kit import suite

test_kit = suite("chinese-checkers", games=2, positions=8)
