from pegbox_kit import suite

test_kit = suite("chess", games=2, positions=10)
