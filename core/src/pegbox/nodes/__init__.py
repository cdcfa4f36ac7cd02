"""Light positions, for searches that are written in Python."""
