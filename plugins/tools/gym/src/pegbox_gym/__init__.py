"""Every pegbox game as a PettingZoo environment, and as a batch of many games in arrays."""

from pegbox_gym.batches import Batch, BatchStep, batch
from pegbox_gym.environment import Environment, env
from pegbox_gym.puct.search import Puct, PuctResult

__all__ = ["Batch", "BatchStep", "Environment", "Puct", "PuctResult", "batch", "env"]
