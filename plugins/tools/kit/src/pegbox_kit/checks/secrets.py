"""Nothing that a seat receives gives a secret away, and imagined worlds agree with the view.

A game says what is secret three times: in `seen`, in `seen_move` and in `imagine`. A leak shows
as a difference between them, or between two matches that differ only in a secret.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import chain
from typing import Any

from pegbox import CHANCE, Chance, Move, MoveError, Rules, Seat, View
from pegbox.sealing import is_sealed
from pegbox.search import NO_MOVE, each_move, random_move
from pegbox_kit.checks.flaws import FlawError, require
from pegbox_kit.checks.moving import unlisted
from pegbox_kit.checks.snapshots import snapshot
from pegbox_kit.checks.trials import Trial, sample

_MOVES_COMPARED = 60
_OPENING = 6
_DEALS_TRIED = 8
_WORLDS = 2
_WORLDS_FOR_A_GUESS = 64
_STEPS_IN_A_WORLD = 8
_DEALS_COUNTED, _FEW_DEALS, _RAREST_DEAL = 1000, 50, 5


def check_secrets(trial: Trial) -> None:
    if trial.match.outcome and trial.rules.keeps_secrets is not True:
        return
    for viewer in trial.viewers:
        for state in trial.latest:
            _check_next_steps(trial, state, viewer)
    # Each comparison costs a whole replay, so later in a match the viewers take turns.
    count = len(trial.viewers) if len(trial.moves) < _OPENING else 1
    for viewer in sample(trial.viewers, count, trial.chance()):
        for seed, moves in _lookalikes(trial, viewer):
            _compare_with(trial, seed, moves, viewer)


def _told(rules: Rules[Any], state: object, move: Move, viewer: Seat | None) -> tuple[str, str]:
    """A step in the viewer's history, which also holds what a spectator saw of it."""
    return rules.seen_move(state, move, viewer), rules.seen_move(state, move, None)


def _check_next_steps(trial: Trial, state: object, viewer: Seat | None) -> None:
    """Two steps by another seat look alike in the history just when they do in the state."""
    rules, who = trial.rules, trial.name(viewer)
    if rules.turn(state) == viewer:
        return
    # A sealed move is told, and seen, once the rest of its round has been played.
    later_seats = len(trial.match.movers) - 1 if is_sealed(rules, state) else 0
    by_state: dict[Hashable, tuple[str, Hashable, tuple[str, str]]] = {}
    by_words: dict[Hashable, tuple[str, Hashable]] = {}
    for move in _neighbours(trial, state):
        after = rules.play(state, move)
        for _ in range(later_seats):
            after = rules.play(after, next(each_move(rules, after)))
        if rules.outcome(after) and rules.keeps_secrets is not True:
            continue
        text, told = rules.notation.text(move), _told(rules, state, move, viewer)
        truth, shown = snapshot(after), snapshot(rules.seen(after, viewer))
        other, other_truth, other_told = by_state.setdefault(shown, (text, truth, told))
        require(
            told == other_told or truth == other_truth,
            f"`seen` hides from {who} whether {other} or {text} is played, but the history tells: "
            f"{' / '.join(dict.fromkeys(other_told))} against {' / '.join(dict.fromkeys(told))}",
            "Hide the difference in `seen_move`, from spectators too. If it is no secret, let "
            "`seen` keep it.",
        )
        # A round may decide who moves next, as in Hearts, and everyone sees that.
        leader = rules.turn(after) if is_sealed(rules, state) else None
        other, other_shown = by_words.setdefault((told, leader), (text, shown))
        require(
            shown == other_shown or type(rules).seen_move is Rules.seen_move,
            f"the history hides from {who} whether {other} or {text} is played, but `seen` tells",
            "Blank the difference in `seen`. If it is no secret, let `seen_move` show it.",
        )


def _neighbours(trial: Trial, state: object) -> list[Move]:
    """Some moves. Those that name the same cells stay together, as they most often look alike."""
    moves = sorted(trial.listed(state), key=lambda move: (move.source, move.target))
    first = trial.chance().below(max(len(moves), 1))
    return (moves[first:] + moves[:first])[:_MOVES_COMPARED]


def _lookalikes(trial: Trial, viewer: Seat | None) -> Iterator[tuple[int, list[str]]]:
    """The seed and moves of matches that may differ from this one only in a secret."""
    rules, chance = trial.rules, trial.chance()
    seen, dealt = trial.match.view(viewer).history, trial.states[0]
    has_hidden_dice = any(step.seat == CHANCE and step.move is None for step in seen)
    for _ in range(_DEALS_TRIED):
        start = rules.start(Chance(seed := chance.below(1 << 31)))
        looks_alike = snapshot(rules.seen(start, viewer)) == snapshot(rules.seen(dealt, viewer))
        if looks_alike and (has_hidden_dice or snapshot(start) != snapshot(dealt)):
            yield seed, trial.moves
            break
    played = [number for number, step in enumerate(seen) if step.seat != CHANCE]
    hidden = [index for index, number in enumerate(played) if seen[number].move is None]
    for index in sample(hidden, 1, chance):
        state, text = trial.states[played[index]], trial.moves[index]
        told = _told(rules, state, rules.notation.parse(text), viewer)
        alike = (m for m in trial.listed(state) if _told(rules, state, m, viewer) == told)
        others = [other for other in map(rules.notation.text, alike) if other != text]
        for other in sample(others, 1, chance):
            yield trial.seed, [*trial.moves[:index], other, *trial.moves[index + 1 :]]


def _compare_with(trial: Trial, seed: int, moves: list[str], viewer: Seat | None) -> None:
    other, texts = trial.again(moves, seed), unlisted(trial)
    if other.crash or other.match.outcome != trial.match.outcome:
        return
    if _shown(other, viewer) != _shown(trial, viewer):
        return
    if snapshot(other.states[-1]) == snapshot(trial.states[-1]):
        return
    # Each match is read straight after it is played, so that a secret kept in a global shows.
    theirs = _received(other, viewer, texts)
    ours = _received(trial.again(trial.moves), viewer, texts)
    instead = f"the seed {seed}" if seed != trial.seed else f"the moves {' '.join(moves)}"
    for part, fix in _FIXES.items():
        require(
            ours[part] == theirs[part],
            f"a secret shows in {part}: with {instead}, `seen` gives {trial.name(viewer)} the "
            f"same states, but this differs{_example(ours[part], theirs[part])}",
            fix,
        )


_FIXES = {
    "the history": "Let `seen_move` tell no more than `seen` shows after the step.",
    "the turn": "Let `seen` keep whatever decides who is to move.",
    "the legal moves": "List the same moves whatever the mover cannot know; let `play` judge them.",
    "an error": "Let `explain` and `read` use only the state that they are given.",
    "the scene": "Let the renderer use only the view that it is given.",
}


def _shown(trial: Trial, viewer: Seat | None) -> Hashable:
    return snapshot([trial.rules.seen(state, viewer) for state in trial.states])


def _received(trial: Trial, viewer: Seat | None, texts: list[str]) -> dict[str, list[object]]:
    view, errors = trial.match.view(viewer), []
    for text in texts if view.legal else ():
        try:
            trial.match.play(text)
        except MoveError as error:
            errors.append(str(error))
        else:
            trial.match.undo()
    return {
        "the history": [(step.text, step.public) for step in view.history],
        "the turn": [*(step.seat for step in view.history), view.turn],
        "the legal moves": list(view.legal),
        "an error": list(errors),
        "the scene": [trial.game.render(view)],
    }


def _example(ours: list[object], theirs: list[object]) -> str:
    pairs = zip(ours, theirs, strict=False)
    texts = ((a, b) for a, b in pairs if a != b and isinstance(a, str | tuple))
    return next((f": {a!r} against {b!r}" for a, b in texts), "")


def check_imagining(trial: Trial) -> None:
    rules, chance = trial.rules, trial.chance()
    if trial.match.outcome:
        return
    require(
        type(rules).imagine is not Rules.imagine,
        "the game has secrets, but no `imagine`",
        "Write `imagine(self, view, chance)`: bots think about the states that it gives.",
    )
    for seat in range(len(rules.seats)):
        view = trial.match.view(seat)
        worlds = [rules.imagine(view, chance) for _ in range(_WORLDS)]
        for world in worlds:
            _check_world(trial, view, world)
        if (shown := snapshot(view.state)) != snapshot(trial.match.state):
            more = (rules.imagine(view, chance) for _ in range(_WORLDS_FOR_A_GUESS))
            require(
                any(snapshot(world) != shown for world in chain(worlds, more)),
                "`imagine` leaves the secrets blank",
                "Fill in what `seen` took out, at random.",
            )
        if len(trial.states) == 1 and (deals := _every_deal(rules)):
            require(
                all(snapshot(rules.imagine(view, chance)) in deals for _ in range(_DEALS_TRIED)),
                f"`imagine` gives {trial.name(seat)} a state that `start` never deals",
                "If `seen` keeps a value that was worked out from a secret, blank that too. "
                "Then let `imagine` fill in both so that they fit.",
            )


def _check_world(trial: Trial, view: View[Any], world: object) -> None:
    rules, truth, who = trial.rules, trial.match.state, trial.name(view.seat)
    require(
        snapshot(rules.seen(world, view.seat)) == snapshot(view.state),
        f"`imagine` gives {who} a state that contradicts the view",
        "Let `imagine` change only what `seen` hides. If what it changed is a secret, `seen` is "
        "giving it away.",
    )
    require(
        snapshot(rules.seen(world, None)) == snapshot(rules.seen(truth, None)),
        f"a spectator sees something that is a secret from {who}",
        "Let `seen(state, None)` hide the secrets of every seat.",
    )
    require(
        rules.outcome(world) is None and rules.turn(world) == rules.turn(truth),
        f"`imagine` gives {who} a state where the game is over, or another seat is to move",
        "Draw again until the state agrees with all that has happened.",
    )
    if view.legal and _listed_for(trial, view, world) != _listed_for(trial, view, truth):
        raise FlawError(
            f"the legal moves of {who} differ in an imagined state", _FIXES["the legal moves"]
        )
    chance = trial.chance()
    for _ in range(_STEPS_IN_A_WORLD):  # a bot plays on from here, so nothing may raise
        if (move := random_move(rules, world, chance)) != NO_MOVE:
            world = rules.play(world, move)


def _listed_for(trial: Trial, view: View[Any], state: object) -> set[Move]:
    """The viewer's moves. In a round, the seats before it choose first."""
    rules = trial.rules
    for _ in rules.seats:
        if rules.turn(state) != view.seat:
            state = rules.play(state, next(each_move(rules, state)))
    return set(trial.listed(state))


def _every_deal(rules: Rules[Any]) -> set[Hashable]:
    """All the states that `start` can give, if they are few enough to be sure of; else none."""
    counts: Counter[Hashable] = Counter()
    for seed in range(_DEALS_COUNTED):
        counts[snapshot(rules.start(Chance(seed)))] += 1
        if len(counts) > _FEW_DEALS:
            return set()
    return set(counts) if min(counts.values()) >= _RAREST_DEAL else set()
