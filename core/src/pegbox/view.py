"""What one seat knows of a match. Renderers, bots and network clients get nothing else."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any, Generic

from attrs import Factory, frozen

from pegbox.board import Board
from pegbox.cells import each
from pegbox.chance import Chance
from pegbox.counts import Counts, occupied
from pegbox.moves import Move
from pegbox.own_notation import OwnNotation
from pegbox.payoffs import Payoffs, is_lost
from pegbox.rules import Rules, State
from pegbox.sealing import Simultaneous
from pegbox.search import random_move
from pegbox.turns import Outcome, Seat

if TYPE_CHECKING:
    from pegbox.scene import Scene

_names = lru_cache(maxsize=1 << 11)(Board.names)  # most colours stand where they stood before


@frozen
class Step:
    """One step of the history.

    Attributes:
        seat: who made it, or `CHANCE`.
        text: what the viewer saw of it.
        public: what a spectator saw of it.
        move: the move, or None if part of it is hidden from the viewer.
        written: the text for people to read, which differs only with an `OwnNotation`.
    """

    seat: Seat
    text: str
    public: str
    move: Move | None
    written: str = Factory(lambda step: step.text, takes_self=True)


@frozen
class View(Generic[State]):
    """A match as one seat sees it. At its end nothing is hidden, unless it `keeps_secrets`.

    Attributes:
        seat: the viewer, or None for a spectator.
        state: the state, without what the viewer cannot know.
        turn: the seat to move, or None when the match is over. Of several, it is the viewer.
        legal: the viewer's legal moves; none unless it is to move.
        path: the cells that the last step visited, in order.
        setup: the set-up that the match began from, if it had one and it is no secret.
        movers: the seats that may move now: `turn`, or those still to seal their moves.
        sealed: the moves that wait for the others'. Only the viewer's own can be read.
        payoffs: what the outcome is worth to each seat, once there is one.
    """

    rules: Rules[State]
    seat: Seat | None
    state: State
    turn: Seat | None
    legal: tuple[str, ...]
    history: tuple[Step, ...]
    outcome: Outcome | None
    path: tuple[str, ...] = ()
    setup: str | None = None
    movers: tuple[Seat, ...] = Factory(
        lambda view: () if view.turn is None else (view.turn,), takes_self=True
    )
    sealed: tuple[Step, ...] = ()
    payoffs: tuple[float, ...] | None = None

    @property
    def is_sealing(self) -> bool:
        """Whether several seats are choosing at the same time."""
        return len(self.movers) + len(self.sealed) > 1

    @property
    def is_lost(self) -> bool:
        """Whether the match has ended without a winner, and yet is no draw."""
        return self.outcome is not None and is_lost(self.rules, self.outcome, self.payoffs)

    @property
    def written(self) -> dict[str, str]:
        """The legal moves as people read them, by their texts."""
        if not isinstance(self.rules, OwnNotation) or self.is_sealing:
            return {text: text for text in self.legal}
        return {text: self.rules.write_move(self.state, move) for text, move in self.moves.items()}

    @property
    def as_setup(self) -> str | None:
        """The position as a set-up in the game's `OwnNotation`, if it writes one."""
        return self.rules.write_setup(self.state) if isinstance(self.rules, OwnNotation) else None

    @property
    def moves(self) -> dict[str, Move]:
        """The legal moves by their texts."""
        return {text: self.rules.notation.parse(text) for text in self.legal}

    @property
    def pieces(self) -> dict[str, str]:
        """The colour that the viewer sees on each occupied cell; of several, the last."""
        board = self.rules.board
        return {n: colour for colour, shown in self._shown for n in _names(board, occupied(shown))}

    @property
    def counts(self) -> dict[str, dict[str, int]]:
        """For each cell with a stack or a heap, how many it holds of each colour."""
        found: dict[str, dict[str, int]] = {}
        for colour, shown in self._shown:
            for cell in each(shown.cells if isinstance(shown, Counts) else 0):
                found.setdefault(self.rules.board.name(cell), {})[colour] = shown[cell]
        return found

    @property
    def dice(self) -> tuple[int, ...]:
        """The pips of the dice on the table."""
        return tuple(self.rules.shown_dice(self.state))

    @property
    def unseen(self) -> dict[str, int]:
        """For each colour that holds cards which the viewer does not see, how many."""
        numbers = self.rules.unseen_cards(self.state, self.seat)
        return {colour: n for colour, n in zip(self.rules.colours, numbers, strict=False) if n}

    @property
    def _shown(self) -> list[tuple[str, Any]]:
        return list(zip(self.rules.colours, self.rules.pieces(self.state, self.seat), strict=True))

    def imagine(self, chance: Chance) -> State:
        """A whole state that agrees with this view, drawn with `chance`.

        Without secrets it is the true state. If the viewer is to seal a move, the seats before
        it have chosen at random. Raises `RulesError` if the rules lack `imagine`.
        """
        rules, state = self.rules, self.rules.imagine(self, chance)
        for _ in rules.seats if self.is_sealing and self.legal else ():
            if rules.turn(state) != self.seat:
                state = rules.play(state, random_move(rules, state, chance))
        return state

    def scene(self, *, aid: bool = False) -> "Scene":
        """The game's picture of this view. The memory `aid` shows known backs of pieces."""
        from pegbox.registry import game_of  # games are built on views

        scene = game_of(self.rules).render(self)
        return scene if aid or self.outcome else scene.without_aid()

    def as_dict(self) -> dict[str, Any]:
        """The view as JSON data, as `pegbox show --json` prints it."""
        # These keys are there only while they have something to say.
        things = {"counts": self.counts, "dice": list(self.dice), "unseen": self.unseen}
        data: dict[str, Any] = {
            "game": self.rules.id,
            "options": self.rules.options,
            "seats": list(self.rules.seats),
            "seat": self.seat,
            "turn": self.turn,
            "step": len(self.history),
            "legal": list(self.legal),
            "pieces": self.pieces,
            **{key: value for key, value in things.items() if value},
            "history": self._steps_as_data(self.history),
            "outcome": self.outcome and self._outcome_as_data(self.outcome),
        }
        if isinstance(self.rules, Simultaneous):
            data |= {"movers": list(self.movers), "sealed": self._steps_as_data(self.sealed)}
        if isinstance(self.rules, OwnNotation):
            data |= {"written": self.written, "as_setup": self.as_setup}
        if self.rules.keeps_secrets is True:
            data["keeps_secrets"] = True
        return data

    def _steps_as_data(self, steps: tuple[Step, ...]) -> list[dict[str, object]]:
        data: list[dict[str, object]]
        data = [{"seat": step.seat, "text": step.text, "public": step.public} for step in steps]
        if isinstance(self.rules, OwnNotation):
            for entry, step in zip(data, steps, strict=True):
                entry["written"] = step.written
        return data

    def _outcome_as_data(self, outcome: Outcome) -> dict[str, object]:
        data: dict[str, object] = {
            "winners": list(outcome.winners),
            "scores": None if outcome.scores is None else list(outcome.scores),
            "reason": outcome.reason,
        }
        if isinstance(self.rules, Payoffs) and self.payoffs:
            data["payoffs"] = list(self.payoffs)
        if self.is_lost:
            data["lost"] = True
        return data

    def _repr_svg_(self) -> str:
        return self.scene().svg()
