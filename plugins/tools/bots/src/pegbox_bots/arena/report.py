"""The standings as a table for people."""

from collections import Counter
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from pegbox_bots.arena.ratings import Mean
from pegbox_cli import printable

_MOST_FORFEITS = 10
_HEADINGS = ("won", "drawn", "lost", "score (95%)", "Elo (95%)")


def print_standings(standings: dict[str, Any]) -> None:
    console = Console(highlight=False, markup=False, emoji=False)
    if not console.is_terminal:
        console.width = 1000  # a file or a pipe gets one line for each bot
    table = Table(box=None, pad_edge=False)
    table.add_column("bot", overflow="fold")
    has_payoffs = any("payoff" in bot for bot in standings["bots"])
    timing = "CPU s/step" if standings["clock"] == "cpu" else "s/step"
    for heading in (*_HEADINGS, timing, *["payoff (95%)"] * has_payoffs):
        table.add_column(heading, justify="right", no_wrap=True)
    for bot in sorted(standings["bots"], key=lambda bot: -bot["elo"]):
        table.add_row(Text(printable(bot["name"])), *_cells(bot))
    console.print(table)
    console.print()
    for note in _notes(standings):
        console.print(printable(note))


def _cells(bot: dict[str, Any]) -> list[str]:
    low, high = bot["score_interval"]
    return [
        *(str(bot[key]) for key in ("wins", "draws", "losses")),
        "-" if bot["score"] is None else f"{bot['score']:.1%} ({low * 100:.0f}-{high * 100:.0f})",
        "{:+} ({:+} to {:+})".format(bot["elo"], *bot["elo_interval"]),
        f"{bot['seconds_per_step']:.3f}",
        *([str(Mean(bot["payoff"], *bot["payoff_interval"]))] if "payoff" in bot else []),
    ]


def _notes(standings: dict[str, Any]) -> list[str]:
    games, distinct = standings["games"], standings["distinct_games"]
    wins = ", ".join(f"{seat['name']} won {seat['wins']}" for seat in standings["seats"])
    notes = [f"{_games(games)} of {standings['game']}: {wins}, {standings['draws']} drawn."]
    if distinct < games and not standings["forfeits"]:
        notes.append(
            f"Only {distinct} of them differ, so the intervals are too narrow: try --opening 4."
        )
    faults = Counter((f["bot"], f["cause"], f["detail"]) for f in standings["forfeits"])
    for (bot, cause, detail), count in faults.most_common(_MOST_FORFEITS):
        notes.append(f"{bot} forfeited {_games(count)} ({cause}): {detail}")
    if len(faults) > _MOST_FORFEITS:
        notes.append("The other forfeits are in the results file.")
    return notes


def _games(count: int) -> str:
    return "1 game" if count == 1 else f"{count:,} games"
