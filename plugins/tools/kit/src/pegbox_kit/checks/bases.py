"""What `Payoffs`, `OwnNotation` and `Simultaneous` promise. Other games pass at once."""

from numbers import Real

from pegbox import CHANCE, Chance, Move, MoveError, OptionError, OwnNotation, Payoffs, Seat
from pegbox.sealing import is_sealed, sealed_seats_after
from pegbox_kit.checks.flaws import FlawError, require
from pegbox_kit.checks.trials import Trial, sample

_MOVES_READ = 3
_ROUNDS_TRIED = 4


def check_payoffs(trial: Trial, state: object) -> None:
    """In a finished state, each seat's payoff lies in the range."""
    rules = trial.rules
    if not isinstance(rules, Payoffs):
        return
    ends = getattr(rules, "payoff_range", None)
    is_pair = isinstance(ends, tuple) and len(ends) == 2 and all(isinstance(e, Real) for e in ends)
    require(
        ends and is_pair and ends[0] < ends[1],
        f"`payoff_range` is {ends!r}",
        "Declare the lowest and the highest payoff, as in `payoff_range = (-3, 3)`.",
    )
    lowest, highest = rules.payoff_range
    for seat in range(len(rules.seats)) if rules.outcome(state) else ():
        payoff = rules.payoff(state, seat)
        require(
            isinstance(payoff, int | float) and lowest <= payoff <= highest,
            f"the payoff of {trial.name(seat)} is {payoff!r}, not from {lowest} to {highest}",
            "Return a number from `payoff`, and let `payoff_range` hold every one.",
        )


def check_own_notation(trial: Trial) -> None:
    """What the game writes, it reads back."""
    rules, true_state = trial.rules, trial.states[-1]
    if not isinstance(rules, OwnNotation) or (seat := rules.turn(true_state)) == CHANCE:
        return
    state, written = rules.seen(true_state, seat), dict[str, Move]()
    for move in trial.listed(true_state):
        text, plain = rules.write_move(state, move), rules.notation.text(move)
        require(
            isinstance(text, str) and rules.notation.split(text, keep_case=True) == [text],
            f"{plain} is written {text!r}, which falls apart in a list of moves",
            "Let `write_move` give one word, without commas and semicolons.",
        )
        other = rules.notation.text(written.setdefault(text, move))
        require(
            other == plain,
            f"{other} and {plain} are both written {text!r}",
            "Let `write_move` tell each legal move from the others.",
        )
    for text in sample(list(written), _MOVES_READ, trial.chance()):
        try:
            played = trial.steps_for(text)
        except MoveError as error:
            played = [f"nothing ({error})"]
        require(
            played == [rules.notation.text(written[text])],
            f"{rules.notation.text(written[text])} is written {text!r}, "
            f"but typing that plays {' '.join(played)}",
            "Let `read_move` read all that `write_move` writes.",
        )
    if not rules.has_secrets and (setup := rules.write_setup(state)) is not None:
        _check_setup(trial, rules, state, setup)


def _check_setup(trial: Trial, rules: OwnNotation, state: object, setup: str) -> None:
    fix = "Let `write_setup` write all that decides the moves, and `read_setup` read it."
    try:
        again = rules.read_setup(setup)
    except OptionError as error:
        raise FlawError(f"the set-up {setup!r} is refused: {error}", fix) from None
    require(
        again is not None
        and rules.write_setup(again) == setup
        and set(trial.listed(again)) == set(trial.listed(state)),
        f"the set-up {setup!r} reads back as another position",
        fix,
    )


def check_round(trial: Trial, state: object) -> None:
    """Who chooses in a round, and among which moves, does not depend on what is chosen."""
    if not is_sealed(trial.rules, state):
        return
    chance = trial.chance()
    first, *others = (_choices(trial, state, chance) for _ in range(_ROUNDS_TRIED))
    for other in others:
        require(
            list(other) == list(first),
            "which seats choose in this round depends on a sealed move",
            "Let every seat of a round choose before any choice takes effect.",
        )
        for seat, moves in other.items():
            require(
                moves == first[seat],
                f"the moves of {trial.name(seat)} depend on a move that is still sealed",
                "Keep each choice in the state, and carry them all out after the last.",
            )


def _choices(trial: Trial, state: object, chance: Chance) -> dict[Seat, set[Move]]:
    """The moves of each seat in one random round."""
    rules, found, seats = trial.rules, {}, 0
    while moves := trial.listed(state):
        found[rules.turn(state)] = set(moves)
        before, state = state, rules.play(state, moves[chance.below(len(moves))])
        if not (seats := sealed_seats_after(rules, seats, before, state)):
            break
    return found
