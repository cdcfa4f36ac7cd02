"""The texts and the fixed numbers of a game's moves, both derived from its kinds of move."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import TypeVar

from attrs import frozen

from pegbox.board import Board
from pegbox.cells import each
from pegbox.errors import MoveError, RulesError
from pegbox.moves import Kind, Move, Moves
from pegbox.text import fold, quoted

Text = TypeVar("Text", bound=str)

_SLOT = re.compile(r"\{([^{}]*)\}")
_RANGE = re.compile(r"(\d+)\.\.(\d+)")
_MOVE_NUMBER = re.compile(r"(?<![^\s,;])\d+(?:\.+|\))(?!\d)")
_MOST_REMEMBERED = 50_000  # entries in each cache of texts
_FEW_TARGETS = 8  # which are looked up all at once


@frozen
class _Form:
    """How one kind of move is written, and the block of numbers that it takes."""

    kind: Kind
    template: str
    words: tuple[str, ...]  # for each piece, from `lowest_piece` up
    lowest_piece: int
    sources: int  # how many values each part can take
    targets: int
    pieces: int
    first: int
    end: int
    has_source: bool
    has_target: bool


class Notation:
    """Turns moves into texts or numbers and back. A game's is `rules.notation`.

    Attributes:
        count: how many numbers there are. Every move of the game has one below it.

    Raises:
        RulesError: if a kind has a slot that `Kind` does not describe, or cannot be typed.
    """

    def __init__(self, board: Board, kinds: Iterable[Kind]) -> None:
        self._board = board
        self.count = 0
        self._by_kind: dict[Kind, _Form] = {}
        for kind in _distinct(list(dict.fromkeys(kinds)), "the kinds of move"):
            self._by_kind[kind] = _form(kind, len(board), self.count)
            self.count = self._by_kind[kind].end
        self._forms = tuple(self._by_kind.values())
        self._parsed: dict[str, Move] = {}
        self._texts: dict[tuple[Kind, int, int], dict[int, list[str]]] = {}
        self._remembered = 0
        # Many targets are looked up eight at a time, which is several times faster than singly.
        starts = range(0, board.cells.bit_length(), 8)
        self._windows = (*(0xFF << start for start in starts[:-1]), -1 << max(starts, default=0))

    def text(self, move: Move) -> str:
        """How a move is written. Raises `RulesError` if it fits none of the game's kinds."""
        form = self._by_kind.get(move.kind)
        if form is None:
            raise RulesError(f"the kind of move {move.kind!r} is missing from the rules' `kinds`")
        if not 0 <= move.piece - form.lowest_piece < form.pieces:
            raise RulesError(f"the kind of move {move.kind!r} has no piece {move.piece}")
        try:
            return form.template.format(
                source=self._board.name(move.source) if form.has_source or move.source else "",
                target=self._board.name(move.target) if form.has_target or move.target else "",
                piece=form.words[move.piece - form.lowest_piece],
            )
        except KeyError:
            raise RulesError(f"{move} needs one cell of the board in each slot") from None

    def texts(self, groups: Iterable[Move | Moves]) -> list[str]:
        """The text of every move in `groups`, in order."""
        if self._remembered > _MOST_REMEMBERED:
            self._texts, self._remembered = {}, 0
        found: list[str] = []
        for group in groups:
            key = (group.kind, group.source, group.piece)
            known = self._texts.get(key) or self._texts.setdefault(key, {})
            if isinstance(group, Move):
                found += known.get(group.target) or self._spell(group, group.target, known)
            elif (targets := group.targets).bit_count() <= _FEW_TARGETS:
                if targets:
                    found += known.get(targets) or self._spell(group, targets, known)
            else:
                for window in self._windows:
                    if part := targets & window:
                        found += known.get(part) or self._spell(group, part, known)
        return found

    def _spell(self, group: Move | Moves, targets: int, known: dict[int, list[str]]) -> list[str]:
        """The texts for some of a group's targets, which `known` then remembers."""
        if targets & ~self._board.cells:
            raise RulesError(f"a group of {group.kind!r} moves has targets off the board")
        if targets.bit_count() <= 1:
            texts = [self.text(Move(group.kind, group.source, targets, group.piece))]
        else:
            singles = (known.get(one) or self._spell(group, one, known) for one in each(targets))
            texts = [text for (text,) in singles]
        self._remembered += 1
        known[targets] = texts
        return texts

    def parse(self, text: str) -> Move:
        """The move that `text` spells, legal or not. Raises `MoveError` if it spells none."""
        if move := self._parsed.get(text):
            return move
        folded = fold(text)
        for form, pattern in self._patterns:
            if found := pattern.fullmatch(folded):
                slots = found.groupdict()
                words = [fold(word) for word in form.words]
                move = Move(
                    form.kind,
                    self._board.named(slots.get("source", "")),
                    self._board.named(slots.get("target", "")),
                    form.lowest_piece + words.index(slots.get("piece", "")),
                )
                if len(self._parsed) < _MOST_REMEMBERED and len(text) == len(folded):
                    self._parsed[text] = move
                return move
        raise MoveError(f"{quoted(text)} is not a move on this board")

    def split(self, text: str) -> list[str]:
        """The moves in a list as people write one, with numbers, commas or a title on top."""
        plain = _MOVE_NUMBER.sub(" ", fold(text)).replace(",", " ").replace(";", " ")
        lines = [words for line in plain.splitlines() if (words := line.split())]
        start = next((n for n, words in enumerate(lines) if self._opens_with_cell(words[0])), 0)
        return [word for words in lines[start:] for word in words]

    def _opens_with_cell(self, word: str) -> bool:
        """Whether a word looks like a move, so that a mistyped move is not taken for a title."""
        spelled = any(pattern.fullmatch(word) for _, pattern in self._patterns)
        return spelled or re.match(r"[a-z]{1,2}\d{1,2}(?!\d)", word) is not None

    @cached_property
    def _patterns(self) -> list[tuple[_Form, re.Pattern[str]]]:
        cells = self._board.names(self._board.cells)

        def pattern(form: _Form) -> re.Pattern[str]:
            parts = _SLOT.split(form.template)
            parts[::2] = [re.escape(fold(literal)) for literal in parts[::2]]
            for index in range(1, len(parts), 2):
                words = form.words if parts[index] == "piece" else cells
                choices = "|".join(re.escape(fold(word)) for word in words)
                parts[index] = f"(?P<{parts[index]}>{choices})"
            return re.compile("".join(parts))

        return [(form, pattern(form)) for form in self._forms]

    def number(self, move: Move) -> int:
        """A move's fixed number, below `count`. Raises `RulesError` for an undeclared kind."""
        for form in self._forms:
            if move.kind == form.kind:
                source = self._board.index(move.source) if form.has_source else 0
                target = self._board.index(move.target) if form.has_target else 0
                piece = move.piece - form.lowest_piece
                return form.first + (piece * form.sources + source) * form.targets + target
        raise RulesError("a kind of move is missing from the rules' `kinds`")

    def move(self, number: int) -> Move:
        """The move with this number, legal or not. Raises `MoveError` if no move has it."""
        for form in self._forms:
            if form.first <= number < form.end:
                offset = number - form.first
                row = offset // form.targets
                return Move(
                    form.kind,
                    self._board.cell_at(row % form.sources) if form.has_source else 0,
                    self._board.cell_at(offset % form.targets) if form.has_target else 0,
                    row // form.sources + form.lowest_piece,
                )
        raise MoveError("no move has that number")


def _distinct(texts: list[Text], what: str) -> list[Text]:
    """The texts, if a player can tell them apart by typing. Raises `RulesError`."""
    seen: dict[str, str] = {}
    for text in texts:
        if fold(text) in seen:
            raise RulesError(
                f"{what} {seen[fold(text)]!r} and {text!r} are typed alike, "
                "since a move may be in either letter case; give them different letters"
            )
        seen[fold(text)] = text
    return texts


def _form(kind: Kind, cells: int, first: int) -> _Form:
    slots = _SLOT.findall(kind)
    choices = [slot for slot in slots if slot not in ("source", "target")]
    if len(choices) > 1 or len(set(slots)) < len(slots) or len(kind.split()) != 1:
        raise RulesError(
            f"the kind of move {kind!r} may hold no spaces, and one each of "
            "{source}, {target} and a choice such as {a|b} or {1..6}"
        )
    if re.search("[{}]", _SLOT.sub("", kind)):
        raise RulesError(f"the kind of move {kind!r} has a brace without its partner")
    template, words, lowest = str(kind), [""], 0
    if choices:
        template = kind.replace(f"{{{choices[0]}}}", "{piece}")
        if (numbers := _RANGE.fullmatch(choices[0])) and int(numbers[1]) <= int(numbers[2]):
            lowest = int(numbers[1])
            words = [str(number) for number in range(lowest, int(numbers[2]) + 1)]
        elif "|" in choices[0]:
            words = _distinct(choices[0].split("|"), f"in the kind of move {kind!r}, the choices")
        else:
            raise RulesError(
                f"the kind of move {kind!r} has the unknown slot {{{choices[0]}}}; a slot is "
                "{source}, {target} or a choice such as {a|b} or {1..6}. "
                "For a third cell, make the turn two steps"
            )
    has_source, has_target = "source" in slots, "target" in slots
    sources, targets = cells if has_source else 1, cells if has_target else 1
    end = first + len(words) * sources * targets
    return _Form(
        kind,
        template,
        tuple(words),
        lowest,
        sources,
        targets,
        len(words),
        first,
        end,
        has_source,
        has_target,
    )
