"""What this plugin offers. Every command imports this module, so it stays light."""

import pegbox

_SUMMARIES = {
    "games": "List the installed games.",
    "rules": "Explain a game and its options.",
    "play": "Play a game, or resume a saved match.",
    "show": "Show a position as text, JSON or SVG.",
    "hint": "Ask a bot for a move.",
    "replay": "Show the games in a saved match or a game record.",
    "review": "Show where a finished game turned, and the better moves.",
    "perft": "Count a game's sequences of moves.",
}


@pegbox.hookimpl
def pegbox_commands() -> list[pegbox.Command]:
    return [
        pegbox.Command(name, summary, f"pegbox_cli.commands.{name}:{name}")
        for name, summary in _SUMMARIES.items()
    ]
