"""A review: the graph of who stood better, and each turning point on its board."""

from collections.abc import Iterator
from typing import Any

from rich.console import Console
from rich.text import Text

import pegbox
from pegbox.review import Judgement, Review
from pegbox_cli.drawing import words
from pegbox_cli.drawing.chart import Chart
from pegbox_cli.drawing.picture import Picture, new_console
from pegbox_cli.streams import printable
from pegbox_cli.wording import sentence

_TALL, _LOW = 8, 3  # rows, for one chart and for each of several
_MARGIN, _NARROWEST = 8, 10  # columns
_LONGEST_LINE = 6  # steps


def print_review(review: Review, match: pegbox.Match[Any]) -> None:
    """Print the review of `match`."""
    console, callings, rules = new_console(), words.callings(match), review.rules
    names = [
        f"{seat} ({calling})" if calling and calling != seat else seat
        for seat, calling in zip(rules.seats, callings, strict=True)
    ]
    for line in _graph(review, names, console):
        console.print(line)
    console.print(printable(_ending(review, names)))
    if review.skipped:
        judged = f"{len(review.moves):,} of {len(review.moves) + review.skipped:,} moves"
        console.print(f"There was time to judge {judged}. With more --seconds, more are.")
    if not review.turning_points:
        console.print("The bot found no move that was clearly a mistake.")
    for number, point in enumerate(review.turning_points, 1):
        view = review.views[point.step]
        heading, *rest = _verdict(point, view, names[point.seat])
        console.print()
        console.print(Text(printable(f"{number}. {heading}"), "bold"))
        console.print(printable(" ".join(rest)))
        better = view.moves[point.best.move]
        marked = frozenset(rules.board.names(better.source | better.target))
        picture = Picture(view, callings, aid=True, is_record=True, pointed_out=marked)
        console.print(picture, crop=False)


def _graph(review: Review, names: list[str], console: Console) -> Iterator[Text]:
    """A chart for each side, but only one for a duel."""
    rules, sides = review.rules, dict[int, list[pegbox.Seat]]()
    for seat in range(len(names)):
        sides.setdefault(rules.team(seat), []).append(seat)
    judged = {rules.team(each.seat) for each in review.moves}
    charted = [seats for team, seats in sides.items() if team in judged]
    charted = charted[:1] if review.is_duel else charted
    room = max(console.width - _MARGIN - len(review.turning_points), _NARROWEST)
    chart = Chart(review.steps, room, not console.options.ascii_only)
    height = _TALL if len(charted) == 1 else _LOW
    labels = {0: _worth(rules, 1), height // 2: _worth(rules, 0.5), height - 1: _worth(rules, 0)}
    for seats in charted:
        who = " and ".join(names[seat] for seat in seats)
        yield Text(printable(f"The {_measure(rules)} of {who}, move by move:"), "bold")
        values = {n: v for n, each in review.graph.items() if (v := each[seats[0]]) is not None}
        for index, row in enumerate(chart.rows(values, height)):
            label = f"{labels.get(index, ''):>{_MARGIN - 2}} {'│' if chart.unicode else '|'}"
            yield Text.assemble((label, "dim"), row.rstrip())
    if review.turning_points:
        steps = [point.step + 1 for point in review.turning_points]
        yield Text(" " * _MARGIN + chart.numbers(steps), "bold")


def _ending(review: Review, names: list[str]) -> str:
    winners = " and ".join(names[seat] for seat in review.outcome.winners)
    ending = f"{winners} won" if winners else "the game ended"
    return sentence(f"After move {review.steps:,}, {ending}: {review.outcome.reason}")


def _verdict(point: Judgement, view: pegbox.View[Any], name: str) -> Iterator[str]:
    """A heading, and then sentences."""
    rules, scene, written = view.rules, view.scene(), view.written
    played, better = (words.described(scene, m.move, written) for m in (point.played, point.best))
    yield f"Move {point.step + 1}: {name} played {played}. Better was {better}."
    values = f"{_worth(rules, point.best.value)} to {_worth(rules, point.played.value)}"
    yield f"The {_measure(rules)} fell from {values}."
    if len(point.line) > 1 and not (view.is_sealing or rules.has_secrets):
        yield f"The better line: {' '.join(_written(view, point.line[:_LONGEST_LINE]))}"


def _written(view: pegbox.View[Any], line: tuple[str, ...]) -> Iterator[str]:
    rules, state = view.rules, view.state
    for text in line:
        move = rules.notation.parse(text)
        yield rules.write_move(state, move) if isinstance(rules, pegbox.OwnNotation) else text
        state = rules.play(state, move)


def _measure(rules: pegbox.Rules[Any]) -> str:
    return "expected payoff" if isinstance(rules, pegbox.Payoffs) else "chance to win"


def _worth(rules: pegbox.Rules[Any], value: float) -> str:
    """A value as a payoff, or as a percentage, of which only a proof gets 0 or 100."""
    if not isinstance(rules, pegbox.Payoffs):
        return f"{value if value in (0, 1) else min(max(value, 0.01), 0.99):.0%}"
    low, high = rules.payoff_range
    payoff = round(low + value * (high - low), 2)
    return f"{payoff:+g}" if payoff else "0"
