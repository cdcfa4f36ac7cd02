"""Bots for every pegbox game, an arena that measures them, and GTP."""
