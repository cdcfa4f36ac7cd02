"""Offers the bot. Every command imports this module, so PyTorch waits until the bot is needed."""

from pathlib import Path

import pegbox

GAME, WEIGHTS = "connect-four", Path("alphazero.pt")


def create(settings: pegbox.BotSettings) -> pegbox.Bot:
    if not WEIGHTS.exists():
        raise pegbox.OptionError(f"there is no {WEIGHTS} here: run python -m pegbox_alphazero")
    from pegbox_alphazero.alphazero import Player

    return Player(settings)


@pegbox.hookimpl
def pegbox_bots() -> list[pegbox.BotType]:
    summary = "A network that has taught itself"
    return [pegbox.BotType("alphazero", summary, create, games=[GAME], in_menus=WEIGHTS.exists())]
