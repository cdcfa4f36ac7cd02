"""The class that a game's author fills in."""

import re
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from types import FunctionType
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Generic,
    Literal,
    TypeAlias,
    TypeVar,
    cast,
    get_args,
)

from pegbox.board import Board
from pegbox.cells import Cells, each
from pegbox.chance import Chance
from pegbox.errors import OptionError, RulesError
from pegbox.moves import PLACE, Kind, Move, Moves
from pegbox.notation import Notation, shared_notation
from pegbox.options import Value, options_of
from pegbox.position import Position
from pegbox.shapes import NO_BOARD
from pegbox.text import quoted
from pegbox.turns import Outcome, Seat

if TYPE_CHECKING:
    from pegbox.view import View

State = TypeVar("State")
Repetition: TypeAlias = Literal["forbidden", "forbidden-but-for-passes", "draw"]
"""What a repeated position does: see `Rules.repetition`."""

_DECLARATIONS: dict[str, tuple[type | tuple[type, ...], str]] = {
    "board": (Board, "pegbox.grid(8)"),
    "seats": ((tuple, list), '("red", "blue")'),
    "colours": ((tuple, list), '("red", "blue")'),
    "kinds": ((tuple, list), "(pegbox.PLACE,)"),
    "repetition": (str, '"draw"'),
    "turn_limit": (int, "200"),
}


class Rules(ABC, Generic[State]):
    """A game's rules: pure functions over a state that is never changed in place.

    Subclass it under `@attrs.frozen`, with the game's options as fields. Declare `board` and
    `seats`, and write `start`, `moves`, `play` and `outcome`; the rest has defaults. A declaration
    that depends on the options is a `functools.cached_property`.

    Attributes:
        id: the game's name in commands and files. By default `FoxAndGeese` is "fox-and-geese".
        board: the board, or a `deck`. A game that has neither leaves it out.
        seats: the seats' names, in playing order.
        kinds: every kind of move in the game.
        repetition: what a repeated `position` does. None: nothing. "draw": its third appearance
            is one. "forbidden": no move may bring it back. "forbidden-but-for-passes": only a
            pass may.
        turn_limit: this many turns in a row without `is_progress` are a draw, for `limit_reason`.
        keeps_secrets: whether `seen` and `seen_move` still apply once the game is over.
    """

    id: ClassVar[str]
    limit_reason = "the game has gone on too long"
    keeps_secrets = False

    if TYPE_CHECKING:  # read-only, so that a game may declare each as a value or as a property

        @property
        def board(self) -> Board: ...
        @property
        def seats(self) -> tuple[str, ...]: ...
        @property
        def kinds(self) -> tuple[Kind, ...]: ...
        @property
        def repetition(self) -> Repetition | None: ...
        @property
        def turn_limit(self) -> int | None: ...
    else:
        board, kinds, repetition, turn_limit = NO_BOARD, (PLACE,), None, None

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        if "id" not in vars(cls):
            cls.id = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", cls.__name__).lower()
        for name, (kind, example) in _DECLARATIONS.items():
            value, where = vars(cls).get(name), f"{cls.__name__}.{name}"
            if isinstance(value, FunctionType):
                raise RulesError(f"{where} is a method: put @functools.cached_property above it")
            if isinstance(value, str | int | set | dict) and not isinstance(value, kind):
                raise RulesError(f"{where} is {value!r}; declare it like {name} = {example}")
        repetition = vars(cls).get("repetition")
        if isinstance(repetition, str) and repetition not in get_args(Repetition):
            choices = ", ".join(f'"{choice}"' for choice in get_args(Repetition))
            raise RulesError(
                f"{cls.__name__}.repetition is {repetition!r}; choose {choices} or None"
            )

    # What every game writes

    @abstractmethod
    def start(self, chance: Chance) -> State:
        """The first state. A game that deals draws from `chance`."""

    @abstractmethod
    def moves(self, state: State) -> Iterable[Move | Moves]:
        """Yield the legal moves, in groups where possible. A finished game has none."""

    @abstractmethod
    def play(self, state: State, move: Move) -> State:
        """The state after a legal move."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None:
        """How the game ended, or None while it runs."""

    # Seats and pieces

    def turn(self, state: State) -> Seat:
        """The seat to move, or `CHANCE`. By default `state.seat`."""
        return state.seat  # type: ignore[attr-defined, no-any-return]

    def team(self, seat: Seat) -> int:
        """A number that partners share. By default everyone plays alone."""
        return seat

    def weight(self, state: State, move: Move) -> int:
        """How likely a move of the chance seat is, as a whole number. By default each has 1."""
        return 1

    @cached_property
    def colours(self) -> tuple[str, ...]:
        """The types of piece, as names or `PieceType`s. By default each seat has its own name."""
        return self.seats

    def pieces(self, state: State, seat: Seat | None) -> Sequence[Any]:
        """Where `seat` sees each of `colours`: `Cells` or `Counts`. By default `state.pieces`."""
        if not self.board.cells:
            return (0,) * len(self.colours)
        return state.pieces  # type: ignore[attr-defined, no-any-return]

    def shown_dice(self, state: State) -> Sequence[int]:
        """The pips of the dice that lie on the table. By default there are none."""
        return ()

    def unseen_cards(self, state: State, seat: Seat | None) -> Sequence[int]:
        """For each of `colours`, how many cards it holds besides those that `seat` sees."""
        return ()

    def arrange(self, pieces: tuple[Any, ...], seat: Seat) -> State:
        """The state for a set-up: what `pieces` is to give, and the seat to move.

        A game with `shown_dice` may take them too, as the keyword `dice`.
        The default serves games whose state is a plain `Position`. Raises `OptionError`.
        """
        if type(self.start(Chance())) is not Position:
            raise OptionError(f"{self.id} cannot start from a set-up: its rules have no `arrange`")
        return cast("State", Position.of(pieces, seat))

    # Draws, which the match applies

    def position(self, state: State) -> Hashable | None:
        """A hashable value that is equal for the states that `repetition` counts as the same.

        None exempts a state. By default it is the state itself.
        """
        return cast("Hashable", state)

    def is_progress(self, state: State, move: Move) -> bool:
        """Whether a move starts the count of `turn_limit` afresh."""
        return False

    # Words

    def explain(self, state: State, move: Move) -> str | None:
        """Why an illegal move is illegal, or None for a general message."""
        return None

    def read(self, state: State, text: str) -> Sequence[str]:
        """The steps that a typed text in lower case stands for. May raise `MoveError`."""
        return (text,)

    def path(self, state: State, move: Move) -> Sequence[Cells]:
        """The cells that a legal move visits, in order."""
        return [*each(move.source), *each(move.target)]

    def onward_hops(self, state: State, source: Cells, cell: Cells) -> Cells:
        """Where the piece from `source`, having come as far as `cell`, lands with one more hop.

        Where a chain of hops is one move, this lets a person make it hop by hop along any route.
        Without it, only the routes that `path` gives are offered.
        """
        return 0

    # Secrets

    def seen(self, state: State, seat: Seat | None) -> State:
        """The state without what `seat` cannot know; a spectator is None.

        Writing this declares that the game has secrets. `explain` and `read` then get the state
        as the mover sees it.
        """
        return state

    def seen_move(self, state: State, move: Move, seat: Seat | None) -> str:
        """In a game with secrets, what `seat` sees of another seat's move from `state`.

        It may tell what the move brings to light, as in "a3-a4 (scout attacks general)".
        """
        return "?"

    def imagine(self, view: "View[State]", chance: Chance) -> State:
        """A whole state, drawn at random from those that agree with all that `view` shows."""
        if self.has_secrets:
            raise RulesError(f"{self.id} has secrets, so bots need its rules to write `imagine`")
        return view.state

    # Derived from the declarations

    @cached_property
    def has_secrets(self) -> bool:
        """Whether the game writes `seen`."""
        return type(self).seen is not Rules.seen

    @cached_property
    def notation(self) -> Notation:
        """The texts and numbers of the game's moves."""
        return shared_notation(type(self), self.board, tuple(self.kinds))

    @property
    def options(self) -> dict[str, Value]:
        """The value of each option."""
        return {option.name: getattr(self, option.name) for option in options_of(type(self))}


def check_rules(rules: object, caller: str) -> None:
    """Raise a `TypeError` that names the cure, unless `caller` has been given rules."""
    if isinstance(rules, Rules):
        return
    kind = type(rules).__name__.lower()
    if isinstance(rules, type):
        given, cure = "their class", f"{rules.__name__}()"
    elif isinstance(rules, str):
        given, cure = "a game's name", f"pegbox.load({quoted(rules)})"
    elif isinstance(getattr(rules, "rules", None), Rules):
        given, cure = f"a {kind}", f"{kind}.rules"
    else:
        given, cure = f"a {kind}", f"pegbox.load({quoted(getattr(rules, 'id', 'go'))})"
    raise TypeError(f"{caller} takes rules, not {given}: write {caller}({cure})")
