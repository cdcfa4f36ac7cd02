"""Start, check and playtest your own pegbox game."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pegbox_kit.counting import perft
    from pegbox_kit.diagrams import diagram, position
    from pegbox_kit.suites import suite

__all__ = ["diagram", "perft", "position", "suite"]

_HOMES = {"diagram": "diagrams", "perft": "counting", "position": "diagrams", "suite": "suites"}


def __getattr__(name: str) -> object:
    # Every pytest run and every `pegbox` command imports this package, so it loads nothing itself.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
