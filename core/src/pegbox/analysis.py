"""What a bot makes of a position: the result of its `analyse(view)`."""

from attrs import field, frozen


@frozen
class MoveValue:
    """What a bot makes of one legal move.

    Attributes:
        move: its text, one of `view.legal`.
        value: the mover's chance to win after it, from 0 to 1. A draw counts as its share. With
            `Payoffs` it is the expected payoff, where 0 is the lowest and 1 the highest.
        visits: the work behind the value, such as rollouts or positions searched.
    """

    move: str
    value: float
    visits: int


@frozen
class Analysis:
    """What a bot makes of a position, from the view of the seat to move.

    Attributes:
        win_chance: the `value` of the best move.
        line: the steps that the bot expects, from the best move on. It ends before any step that
            the viewer cannot foresee: one of chance, or one that rests on a secret.
        moves: every legal move, best first.
    """

    win_chance: float
    line: tuple[str, ...] = field(converter=tuple[str, ...])
    moves: tuple[MoveValue, ...] = field(converter=tuple[MoveValue, ...])
