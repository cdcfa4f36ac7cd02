"""Bots that teach themselves: a model of who stands better, learned by self-play."""
