"""Writing a new game's project."""
