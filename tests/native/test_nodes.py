"""Nodes in machine code play as matches do."""

import pickle
import random

import attrs
import pytest

import pegbox
from pegbox import PLACE, Move, MoveError, Outcome

GAMES = [
    ("go", {"size": 5, "ko": "superko"}),
    ("morris", {}),  # with repetition and a turn limit
    ("gaya", {}),  # with a lot to draw, and secrets
]


@pytest.mark.parametrize(("game", "options"), GAMES, ids=[game for game, _ in GAMES])
def test_a_node_agrees_with_a_match_at_every_step(game, options):
    rules, chooser = pegbox.load(game, **options), random.Random(1)
    engine, notation = pegbox.engine(rules), rules.notation
    for seed in range(3):
        match = pegbox.Match(rules, seed)
        nodes = [engine.start(seed)]
        while legal := match.legal():
            if len(match.history) == 20:
                nodes += [engine.node_of(match), pickle.loads(pickle.dumps(nodes[0].clone()))]
            actions = [notation.number(notation.parse(text)) for text in legal]
            choice = chooser.randrange(len(legal))
            for node in nodes:
                assert (node.actions(), node.turn, node.state) == (actions, match.turn, match.state)
                node.apply(actions[choice])
            match.play(legal[choice])
        for node in nodes:
            assert (node.actions(), node.outcome, node.payoffs) == (
                [],
                match.outcome,
                match.payoffs,
            )
            assert node.key == pegbox.Engine(rules).start(state=match.state, rolls=False).key
            assert type(node._stepper.perform) is type(len)  # it has never left machine code


def test_only_legal_whole_numbers_are_actions():
    numpy = pytest.importorskip("numpy")
    node = pegbox.engine(pegbox.load("morris")).start()
    node.apply(numpy.uint8(0))
    before = node.key
    for action in (0, -1, 10**6, 1 << 64, 1.0, numpy.float64(1), numpy.array([1, 2]), "1"):
        with pytest.raises(MoveError):
            node.apply(action)
    assert (node.key, node.actions()) == (before, list(range(1, 24)))


@attrs.frozen
class Heap:
    grains: int = 1
    steps: int = 0
    seat: int = 0


@attrs.frozen
class Doubling(pegbox.Rules[Heap]):
    """Its number outgrows a word only after the steps that a trial or a layout looks at."""

    board, seats, repetition = pegbox.grid(1), ("red",), "draw"

    def start(self, chance):
        return Heap()

    def moves(self, state):
        if state.steps < 600:
            yield Move(PLACE, target=self.board.cells)

    def play(self, state, move):
        return Heap(state.grains * (2 if state.steps >= 500 else 1), state.steps + 1)

    def outcome(self, state):
        return None if state.steps < 600 else Outcome.win(0, "the heap is full")


def test_a_node_goes_on_in_python_when_a_number_outgrows_its_word(caplog):
    engine = pegbox.engine(Doubling())
    node = engine.start()
    assert engine.name == "native"
    while actions := node.actions():
        node.apply(actions[0])
    assert node.state == Heap(2**100, 600)
    assert engine.obstacle.is_overflow
    assert caplog.text.count("goes on in Python") == 1


def test_a_huge_action_is_refused_without_a_word_from_the_compiler(caplog):
    node = pegbox.engine(pegbox.load("gaya")).start(1)
    with pytest.raises(MoveError):
        node.apply(1 << 200)
    assert not caplog.records
