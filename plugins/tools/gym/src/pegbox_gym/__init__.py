"""Every pegbox game as a PettingZoo environment."""
