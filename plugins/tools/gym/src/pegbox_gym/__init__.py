"""Every pegbox game as a PettingZoo environment."""

from pegbox_gym.environment import Environment, env

__all__ = ["Environment", "env"]
