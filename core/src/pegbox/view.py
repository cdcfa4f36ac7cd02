"""What one seat knows of a match. Renderers, bots and network clients get nothing else."""

from typing import TYPE_CHECKING, Any, Generic

from attrs import frozen

from pegbox.cells import each
from pegbox.chance import Chance
from pegbox.counts import Counts, occupied
from pegbox.moves import Move
from pegbox.rules import Rules, State
from pegbox.turns import Outcome, Seat

if TYPE_CHECKING:
    from pegbox.scene import Scene


@frozen
class Step:
    """One step of the history.

    Attributes:
        seat: who made it, or `CHANCE`.
        text: what the viewer saw of it.
        public: what a spectator saw of it.
        move: the move, or None if part of it is hidden from the viewer.
    """

    seat: Seat
    text: str
    public: str
    move: Move | None


@frozen
class View(Generic[State]):
    """A match as one seat sees it. When the match is over, nothing is hidden any more.

    Attributes:
        seat: the viewer, or None for a spectator.
        state: the state, without what the viewer cannot know.
        turn: the seat to move, or None when the match is over.
        legal: the viewer's legal moves; none unless it is to move.
        path: the cells that the last step visited, in order.
        setup: the set-up that the match began from, if it had one and it is no secret.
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

    @property
    def moves(self) -> dict[str, Move]:
        """The legal moves by their texts."""
        return {text: self.rules.notation.parse(text) for text in self.legal}

    @property
    def pieces(self) -> dict[str, str]:
        """The colour that the viewer sees on each occupied cell; of several, the last."""
        names = self.rules.board.names
        return {name: colour for colour, shown in self._shown for name in names(occupied(shown))}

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

        Without secrets it is the true state. Raises `RulesError` if the rules lack `imagine`.
        """
        return self.rules.imagine(self, chance)

    def scene(self, *, aid: bool = False) -> "Scene":
        """The game's picture of this view. The memory `aid` shows known backs of pieces."""
        from pegbox.registry import game_of  # games are built on views

        scene = game_of(self.rules).render(self)
        return scene if aid or self.outcome else scene.without_aid()

    def as_dict(self) -> dict[str, Any]:
        """The view as JSON data, as `pegbox show --json` prints it."""
        outcome = self.outcome and {
            "winners": list(self.outcome.winners),
            "scores": None if self.outcome.scores is None else list(self.outcome.scores),
            "reason": self.outcome.reason,
        }
        # These keys are there only while they have something to say.
        things = {"counts": self.counts, "dice": list(self.dice), "unseen": self.unseen}
        return {
            "game": self.rules.id,
            "options": self.rules.options,
            "seats": list(self.rules.seats),
            "seat": self.seat,
            "turn": self.turn,
            "step": len(self.history),
            "legal": list(self.legal),
            "pieces": self.pieces,
            **{key: value for key, value in things.items() if value},
            "history": [{"seat": s.seat, "text": s.text, "public": s.public} for s in self.history],
            "outcome": outcome,
        }

    def _repr_svg_(self) -> str:
        return self.scene().svg()
