"""A node plays as a match does."""

import copy
import dataclasses
import pickle
import random
from fractions import Fraction

import attrs
import pytest

from pegbox import CHANCE, PASS, Engine, Match, Move, MoveError, OptionError, Rules, grid
from pegbox.search import fingerprint


def numbers(match):
    notation = match.rules.notation
    return [notation.number(notation.parse(text)) for text in match.legal()]


def play_alike(match, node, seed):
    chooser = random.Random(seed)
    for _ in range(300):
        assert node.actions() == numbers(match)
        assert (node.turn, node.outcome, node.payoffs) == (match.turn, match.outcome, match.payoffs)
        assert (node.state, node.key) == (match.state, fingerprint(match.state))
        if match.outcome:
            return
        choice = chooser.randrange(len(match.legal()))
        node.apply(node.actions()[choice])
        match.play(match.legal()[choice])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", ["noughts", "dice", "treasure"])
def test_it_deals_rolls_and_ends_as_the_match_with_its_seed(game, seed, request):
    rules = request.getfixturevalue(game)
    play_alike(match := Match(rules, seed), Engine(rules).start(seed), seed)
    assert match.outcome


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "draws",
    [
        {"repetition": "draw"},
        {"repetition": "forbidden"},
        {"repetition": "forbidden-but-for-passes"},
        {"turn_limit": 7},
    ],
)
def test_one_from_a_match_remembers_what_makes_a_draw(shuffle, draws, seed):
    match, chooser = Match(shuffle(**draws)), random.Random(seed)
    for _ in range(seed * 2):
        if not match.outcome:
            match.play(chooser.choice(match.legal()))
    play_alike(match, Engine(match.rules).node_of(match), seed)


@attrs.frozen
class Counted:
    seat: int
    steps: int = attrs.field(eq=False)


@dataclasses.dataclass(frozen=True)
class Noted:
    seat: int
    steps: int = dataclasses.field(compare=False)


class Coarse:
    def __init__(self, seat, steps):
        self.seat, self.steps = seat, steps

    def __eq__(self, other):
        return self.seat == other.seat

    def __hash__(self):
        return 0


@attrs.frozen
class Passing(Rules):
    board, seats, kinds = grid(2), ("red", "blue", "green"), (PASS,)
    make: type
    repetition: str

    def start(self, chance):
        return self.make(0, 0)

    def moves(self, state):
        yield Move(PASS)

    def play(self, state, move):
        return self.make((state.seat + 1) % 3, state.steps + 1)

    def outcome(self, state):
        return None


@pytest.mark.parametrize("repetition", ["draw", "forbidden"])
@pytest.mark.parametrize("make", [Counted, Noted, Coarse])
def test_positions_repeat_by_their_own_equality(make, repetition):
    engine = Engine(rules := Passing(make, repetition))
    match, node = Match(rules), engine.start()
    while not match.outcome:
        match.play("pass")
        node.apply(0)
        assert node.outcome == engine.node_of(match).outcome == match.outcome
        node = pickle.loads(pickle.dumps(node.clone()))


def test_a_view_is_no_match(noughts):
    with pytest.raises(OptionError, match="takes a Match"):
        Engine(noughts).node_of(Match(noughts).view(0))


@pytest.mark.parametrize("name", ["seed", "state"])
def test_a_match_is_no_start(noughts, name):
    with pytest.raises(OptionError, match="node_of"):
        Engine(noughts).start(**{name: Match(noughts)})


def test_one_from_a_resigned_match_is_over(noughts):
    (match := Match(noughts)).resign()
    play_alike(match, Engine(noughts).node_of(match).clone(), 0)


def test_a_match_of_other_rules_is_refused(shuffle):
    with pytest.raises(OptionError, match="other rules"):
        Engine(shuffle(turn_limit=5)).node_of(Match(shuffle(turn_limit=6)))


@pytest.mark.parametrize("action", [0, -1, 9, 1 << 70, 1.0, "1", None, Fraction(1)])
def test_an_illegal_action_changes_nothing(noughts, action):
    node = Engine(noughts).start()
    node.apply(0)
    before = node.state
    with pytest.raises(MoveError, match=r"choose from 1, 2|a whole number"):
        node.apply(action)
    assert (node.state, node.actions()) == (before, list(range(1, 9)))


@pytest.mark.parametrize(
    "copied", [copy.copy, copy.deepcopy, lambda node: node.clone()], ids=["copy", "deep", "clone"]
)
def test_a_copy_goes_its_own_way_with_the_same_dice(dice, copied):
    node = Engine(dice).start(1)
    play_alike(Match(dice, 1), copied(node), 0)
    play_alike(Match(dice, 1), node, 0)
    with pytest.raises(MoveError, match="the game is over"):
        node.apply(0)


def test_a_clone_with_a_seed_rolls_other_dice(dice):
    root, ends = Engine(dice).start(1), set()
    for seed in range(8):
        node = root.clone(seed)
        assert node.state == root.state
        while actions := node.actions():
            node.apply(actions[0])
        ends.add(node.key)
    assert len(ends) > 1


def test_without_rolls_chance_is_a_seat_like_any_other(dice):
    node = Engine(dice).start(1, rolls=False)
    while node.turn != CHANCE:
        assert node.probabilities() == []
        node.apply(node.actions()[0])
    weights = {
        dice.notation.number(move): dice.weight(node.state, move) for move in dice.moves(node.state)
    }
    odds = {action: weight / sum(weights.values()) for action, weight in weights.items() if weight}
    assert dict(zip(node.actions(), node.probabilities(), strict=True)) == odds
    with pytest.raises(MoveError):
        node.apply(min(weights, key=weights.get))


def test_it_starts_at_any_state(noughts):
    state = attrs.evolve(Match(noughts).state, theirs=noughts.board.cell_at(4))
    assert Engine(noughts).start(state=state).actions() == [0, 1, 2, 3, 5, 6, 7, 8]


def test_a_used_engine_and_its_nodes_can_be_pickled(dice):
    engine = Engine(dice)
    played, node = engine.playouts(3), engine.start(5)
    engine, node = pickle.loads(pickle.dumps((engine, node)))
    assert engine.playouts(3) == played
    play_alike(Match(dice, 5), node, 0)


@pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy])
def test_a_copied_match_is_independent(shuffle, copied):
    match = Match(shuffle(repetition="forbidden"), seed=1)
    match.info["names"] = ["ann", "bob"]
    match.play(match.legal()[0])
    before = match.history, match.legal(), match.state
    twin = copied(match)
    twin.info["names"][0] = "cy"
    twin.undo()
    while not twin.outcome:
        twin.play(twin.legal()[-1])
    assert len(twin.history) > 1
    assert (match.history, match.legal(), match.state) == before
    assert match.info == {"names": ["ann", "bob"]}
