"""What is kept of each match, and the databases that keep it."""
