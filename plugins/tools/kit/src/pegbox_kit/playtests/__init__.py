"""Answering a designer's questions from games between bots."""
