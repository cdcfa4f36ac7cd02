"""Bots: the processes in which they think, their turns and their hints."""
