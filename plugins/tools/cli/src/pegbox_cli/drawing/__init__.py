"""Scenes as text. Nothing here knows a game."""
