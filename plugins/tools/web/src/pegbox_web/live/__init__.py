"""Matches in play: how they change, who is there, and what each viewer is sent."""
