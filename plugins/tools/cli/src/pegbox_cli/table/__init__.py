"""A match at the terminal: who sits where, the dialogue, and keeping the match safe."""
