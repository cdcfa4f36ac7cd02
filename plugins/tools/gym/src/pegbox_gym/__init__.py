"""Every pegbox game as a PettingZoo environment, and as a batch of many games in arrays."""

from pegbox_gym.batches import Batch, BatchStep, batch
from pegbox_gym.environment import Environment, env

__all__ = ["Batch", "BatchStep", "Environment", "batch", "env"]
