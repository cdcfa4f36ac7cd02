"""Checking a game against the contract of `pegbox.Rules`, over seeded random matches."""
