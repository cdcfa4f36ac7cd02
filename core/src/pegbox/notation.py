"""The texts and the fixed numbers of a game's moves, both derived from its kinds of move."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache

from pegbox.board import Board
from pegbox.cells import each
from pegbox.errors import MoveError, RulesError
from pegbox.forms import SLOT, Form, Parts, distinct, form_of, parts_of
from pegbox.moves import Kind, Move, Moves
from pegbox.subsets import nth_subset, ways
from pegbox.text import fold, quoted

_MOVE_NUMBER = re.compile(r"(?<![^\s,;])\d+(?:\.+|\))(?!\d)")
_MOST_REMEMBERED = 50_000  # entries in each cache of texts
_FEW_TARGETS = 8  # which are looked up all at once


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
        self._by_kind: dict[Kind, Form] = {}
        for kind in distinct(list(dict.fromkeys(kinds)), "the kinds of move"):
            self._by_kind[kind] = form_of(kind, len(board), self.count)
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
        form, name = self._form(move), self._board.name
        try:
            targets = [name(cell) for cell in each(move.target)]
            source = name(move.source) if form.has_source or move.source else ""
            if len(targets) != form.target_slots and (form.target_slots or len(targets) > 1):
                raise KeyError(move.target)
        except KeyError:
            raise RulesError(f"{move} needs one cell of the board in each slot") from None
        return form.template.format(*form.words(move.piece), *targets, source=source)

    def words(self, move: Move) -> tuple[str, ...]:
        """The word in each choice slot of a move's text. Raises `RulesError`, as `text` does."""
        return self._form(move).words(move.piece)

    def _form(self, move: Move) -> Form:
        if move.kind not in self._by_kind:
            raise RulesError(f"the kind of move {move.kind!r} is missing from the rules' `kinds`")
        return self._by_kind[move.kind]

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
        if isinstance(group, Move) or targets.bit_count() <= 1:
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
                move = self._move_in(form, found)
                if move.target.bit_count() != form.target_slots:  # a cell is named twice
                    continue
                if len(self._parsed) < _MOST_REMEMBERED and len(text) == len(folded):
                    self._parsed[text] = move
                return move
        place = "on this board" if self._board.cells & ~self._board.cards else "of this game"
        raise MoveError(f"{quoted(text)} is not a move {place}")

    def _move_in(self, form: Form, found: re.Match[str]) -> Move:
        words = [found[f"slot{n}"] for n in range(len(form.choices) + form.target_slots)]
        combination = sum(
            list(map(fold, choice.words)).index(word) * choice.stride
            for choice, word in zip(form.choices, words, strict=False)
        )
        source = self._board.named(found["slotsource"]) if form.has_source else 0
        target = self._board.named(" ".join(words[len(form.choices) :]))
        return Move(form.kind, source, target, form.piece(combination))

    def split(self, text: str, *, keep_case: bool = False) -> list[str]:
        """The moves in a list as people write one, with numbers, commas or a title on top.

        They come in lower case, unless `keep_case` is true.
        """
        plain = _MOVE_NUMBER.sub(" ", text if keep_case else fold(text))
        plain = plain.replace(",", " ").replace(";", " ")
        lines = [words for line in plain.splitlines() if (words := line.split())]
        start = next((n for n, words in enumerate(lines) if self._opens_with_cell(words[0])), 0)
        return [word for words in lines[start:] for word in words]

    def _opens_with_cell(self, word: str) -> bool:
        """Whether a word looks like a move, so that a mistyped move is not taken for a title."""
        word = fold(word)
        spelled = any(pattern.fullmatch(word) for _, pattern in self._patterns)
        return spelled or re.match(r"[a-z]{1,2}\d{1,2}(?!\d)", word) is not None

    @cached_property
    def _patterns(self) -> list[tuple[Form, re.Pattern[str]]]:
        cells = tuple(self._board._by_name)  # with the other names of edges

        def pattern(form: Form) -> re.Pattern[str]:
            listed = {str(n): choice.words for n, choice in enumerate(form.choices)}
            parts = SLOT.split(form.template)
            parts[::2] = [re.escape(fold(literal)) for literal in parts[::2]]
            for index in range(1, len(parts), 2):
                words = listed.get(parts[index], cells)
                choices = "|".join(re.escape(fold(word)) for word in words)
                parts[index] = f"(?P<slot{parts[index]}>{choices})"
            return re.compile("".join(parts))

        return [(form, pattern(form)) for form in self._forms]

    def number(self, move: Move) -> int:
        """A move's fixed number, below `count`. Raises `RulesError` for an undeclared kind."""
        for form in self._forms:
            if move.kind == form.kind:
                source = self._board.index(move.source) if form.has_source else 0
                target = self._board.index(move.target) if form.target_slots == 1 else 0
                if form.target_slots > 1:
                    for taken, cell in enumerate(each(move.target)):
                        target += ways(self._board.index(cell), taken + 1)
                piece = form.combination(move.piece)
                return form.first + (piece * form.sources + source) * form.targets + target
        raise RulesError("a kind of move is missing from the rules' `kinds`")

    def move(self, number: int) -> Move:
        """The move with this number, legal or not. Raises `MoveError` if no move has it."""
        for form in self._forms:
            if form.first <= number < form.end:
                offset = number - form.first
                row, column = offset // form.targets, offset % form.targets
                target = self._board.cell_at(column) if form.target_slots == 1 else 0
                if form.target_slots > 1:
                    target = nth_subset(self._board.cells, form.target_slots, column)
                return Move(
                    form.kind,
                    self._board.cell_at(row % form.sources) if form.has_source else 0,
                    target,
                    form.piece(row // form.sources),
                )
        raise MoveError("no move has that number")

    def parts(self) -> Parts:
        """The `kind`, `source`, `target` and `choice` of each number, for a policy in factors."""
        return parts_of(self._forms)


@lru_cache(maxsize=64)
def shared_notation(game: type, board: Board, kinds: tuple[Kind, ...]) -> Notation:
    """One for all like rules of a `game`, so that a new match finds its texts spelled already."""
    return Notation(board, kinds)
