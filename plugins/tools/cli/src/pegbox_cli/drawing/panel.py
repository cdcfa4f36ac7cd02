"""What stands beside the board: seats, scores, hands, the latest turns and moves to choose from."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from attrs import frozen
from rich.console import Console
from rich.text import Text

import pegbox
from pegbox_cli.drawing import words
from pegbox_cli.drawing.theme import Theme
from pegbox_cli.streams import printable
from pegbox_cli.wording import spelled

_RECENT_TURNS = 6
_STEPS_OF_A_TURN = 4


@frozen
class Panel:
    """The facts of a view, in a column `width` wide."""

    view: pegbox.View[Any]
    scene: pegbox.Scene
    theme: Theme
    callings: Sequence[str]
    aid: bool
    is_record: bool
    width: int

    def lines(self, console: Console, rows: int) -> list[Text]:
        """The panel within `rows`, if leaving out gaps, older turns and details can do it."""

        def wrapped(texts: Iterator[Text]) -> list[Text]:
            return [part for text in texts for part in text.wrap(console, self.width)]

        title, recent = wrapped(self._title()), wrapped(self._recent())
        seats, moves = wrapped(self._seats(with_details=True)), wrapped(self._moves())
        if len(title + seats + recent[-2:] + moves) > rows:
            seats = wrapped(self._seats(with_details=False))
        spare = rows - len(title + seats + moves)
        gap = [Text()] if spare >= 3 + len(recent[-3:]) else []
        recent = recent[-max(spare - 3 * len(gap), 1) :]
        return title + [line for part in (seats, recent, moves) if part for line in gap + part]

    def _title(self) -> Iterator[Text]:
        game, values = pegbox.game_of(self.view.rules), self.view.rules.options
        changed = (option.name for option in game.options if values[option.name] != option.default)
        options = "".join(f" {name}={spelled(values[name])}" for name in changed)
        yield Text.assemble((printable(game.title), "bold"), (printable(options), "dim"))

    def _seats(self, with_details: bool) -> Iterator[Text]:
        for seat in range(len(self.view.rules.seats)):
            yield from self._seat(seat, with_details)
            hands = (hand for hand in self.scene.hands if hand.seat == seat)
            for label, group in groupby(hands, key=lambda hand: hand.label):
                held = (Text(f"{h.count} ") + self.theme.sample(h.colour, h.back) for h in group)
                yield Text.assemble((f"    {printable(label)}: ", "dim"), Text(" ").join(held))
        if key := ", ".join(self._key()):
            yield Text.assemble((printable(key), "dim"))

    def _seat(self, seat: pegbox.Seat, with_details: bool) -> Iterator[Text]:
        view, theme, name = self.view, self.theme, self.view.rules.seats[seat]
        has_won = view.outcome is not None and seat in view.outcome.winners
        is_lit = has_won or seat in view.movers
        pointer = theme.sign("★", "*") if has_won else theme.sign("▸", ">") if is_lit else " "
        line = Text(f"{pointer} ")
        if self.scene.cells and (
            name in view.rules.colours or (theme.painted and name in self.scene.colours)
        ):
            line.append_text(theme.sample(name)).append(" ")
        line.append(printable(name), "bold" if is_lit else "")

        scores = [score for score in self.scene.scores if score.seat == seat]
        if not self.scene.scores and view.outcome and view.outcome.scores:
            scores = [pegbox.Score(seat, view.outcome.scores[seat])]
        points = "".join(f"  {spelled(score.points)}" for score in scores)
        calling = printable(self.callings[seat]) if seat < len(self.callings) else ""
        details = (*(score.detail for score in scores), words.standing(view, seat))
        detail = printable(" ".join(details)).strip()
        below = []
        if calling and line.cell_len + len(f" ({calling}){points}") <= self.width:
            line.append(f" ({calling})", "dim")
        elif calling:
            below.append(calling)
        line.append(points, "bold")
        if detail and line.cell_len + len(detail) < self.width:
            line.append(f" {detail}", "dim")
        elif detail:
            below.insert(0, detail)
        yield line
        if with_details:
            yield from (Text.assemble((f"    {text}", "dim")) for text in below)

    def _key(self) -> Iterator[str]:
        """What the letters on the board mean, where the list of seats does not say."""
        pieces = self.scene.pieces
        edges = {spot.name for spot in self.scene.cells if spot.shape == "edge"}
        meanings: dict[str, dict[str, None]] = {}
        for piece in sorted(pieces, key=lambda piece: (piece.colour, piece.kind)):
            is_told = piece.colour in self.view.rules.seats and not piece.letter
            is_plain = piece.cell in edges or piece.shape in ("seed", "card", "die")
            if (face := self.theme.face(piece)).isascii() and not (is_told or is_plain):
                meanings.setdefault(piece.kind or piece.colour, {})[face] = None
        yield from (f"{'/'.join(sorted(faces))} {words}" for words, faces in meanings.items())
        if (owner := self._owner_of_capitals()) and not self.theme.painted:
            yield f"capitals are {owner}'s"
        if edges and not self.scene.lines:
            yield "a1n is the north side of a1"
        if any(piece.faded for piece in pieces):
            yield f"{'✕' if self.theme.painted else '{ }'} out of play"

    def _owner_of_capitals(self) -> str:
        """The owner of the pieces with capital letters, if another has the small ones."""
        types = [sort for sort in self.view.rules.colours if isinstance(sort, pegbox.PieceType)]
        owners = {sort.letter: sort.owner for sort in types if sort.letter}
        return next((owners[a] for a in owners if a.isupper() and a.lower() in owners), "")

    def _recent(self) -> Iterator[Text]:
        recent = [] if self.is_record else list(words.turns(self.view, self.aid))[-_RECENT_TURNS:]
        names = [words.seat_name(self.view.rules, seat) for seat, _ in recent]
        for index, (name, (_, steps)) in enumerate(zip(names, recent, strict=True), 1):
            if len(steps) > _STEPS_OF_A_TURN:
                steps = ["...", *steps[1 - _STEPS_OF_A_TURN :]]
            line = f"{name:{max(map(len, names))}}  {' '.join(steps)}"
            yield Text.assemble((printable(line), "" if index == len(recent) else "dim"))

    def _moves(self) -> Iterator[Text]:
        if self.view.legal and not self.is_record:
            heading, moves = words.examples(self.view, self.scene)
            yield Text.assemble((f"{heading}: ", "dim"), printable(", ".join(moves)))
