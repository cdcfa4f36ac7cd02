"""What this plugin offers. Every command imports this module, so it stays light."""

import pegbox


@pegbox.hookimpl
def pegbox_bots() -> list[pegbox.BotType]:
    from pegbox_bots.levels import BOT_TYPES

    summary = "An outside Go or Othello engine that speaks GTP"
    games = ("go", "reversi")
    outside = pegbox.BotType("gtp", summary, _outside_engine, argument="COMMAND", games=games)
    return [*BOT_TYPES, outside]


@pegbox.hookimpl
def pegbox_commands() -> list[pegbox.Command]:
    return [
        pegbox.Command(
            "arena", "Measure bots against each other.", "pegbox_bots.arena.command:arena"
        ),
        pegbox.Command(
            "train", "Let a bot teach itself a game.", "pegbox_bots.learning.command:train"
        ),
        pegbox.Command(
            "gtp",
            "Be a Go or Othello engine for Sabaki, GoGui and others.",
            "pegbox_bots.gtp.command:gtp",
        ),
    ]


def _outside_engine(settings: pegbox.BotSettings) -> pegbox.Bot:
    from pegbox_bots.gtp.player import GtpPlayer

    return GtpPlayer(settings)
