"""A match at the terminal: who sits where, the dialogue, and the match's file."""
