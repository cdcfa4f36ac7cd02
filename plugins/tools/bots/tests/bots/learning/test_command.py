"""What `pegbox train` refuses. Training itself needs the compiler, and is tested with it."""

import pytest
from click.testing import CliRunner

import pegbox
from pegbox_bots.learning.command import train
from pegbox_bots.locks import reserved

SKETCH = """
from dataclasses import make_dataclass
import pegbox as pb
from attrs import frozen

Record = make_dataclass("Record", [], frozen=True)

@frozen
class State:
    seat: int = 0

class Tiny(pb.Rules{base}):
    board, seats = pb.grid(1), ("red", "blue")
    def start(self, chance): return {start}
    def turn(self, state): return 0
    def moves(self, state): return [pb.Move(pb.PLACE, target=self.board.cells)]
    def play(self, state, move): return state
    def outcome(self, state): return None
    {more}
"""


@pytest.fixture
def refusal(samples, monkeypatch):
    def refusal(words):
        before = {path: path.read_bytes() for path in samples.glob("*.*")}
        result = CliRunner().invoke(train, words.split())
        assert result.exit_code
        assert {path: path.read_bytes() for path in samples.glob("*.*")} == before
        return f"{result.exception} {result.output}"

    monkeypatch.chdir(samples)
    registered, register = [], pegbox.register
    monkeypatch.setattr(pegbox, "register", lambda game: (registered.append(game), register(game)))
    yield refusal
    for game in registered:
        pegbox.unregister(game)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("pair.py --out new.weights", "needs machine code, and so the plugin pegbox-native"),
        ("pair.py --out pair.py", "pair.py: it holds something other than weights"),
        ("pair.py --out .", "cannot write it"),
        ("pair.py --out new.weights --seconds nan", "seconds must be a number above 0"),
        ("pair.py --out new.weights --any lenght", "did you mean length?"),
        ("pair.py --out new.weights --any length", "with length 3 there are other cells"),
        ("pair.py --out nowhere/new.weights", "nowhere/new.weights: cannot write it"),
        ("pair.py --out version-1.weights --seed 2", "another seed or options. Delete it"),
        ("morris --out version-1.weights --seed 1", "it is for 'pair', not for morris. Delete it"),
    ],
)
def test_a_mistake_is_named_and_changes_no_file(refusal, words, cause):
    assert cause in refusal(words)


@pytest.mark.parametrize(
    ("base", "start", "more", "cause"),
    [
        ("", "State()", "def seen(self, state, seat): return state", "it has secrets"),
        (", pb.Simultaneous", "State()", "def movers(self, state): return (0, 1)", "same time"),
        ("", "{'seat': 0}", "", "dict"),
        ("", "Record()", "", "Record, which is not made by attrs' @frozen"),
    ],
)
def test_it_says_what_it_cannot_learn(refusal, samples, base, start, more, cause):
    (samples / "tiny.py").write_text(SKETCH.format(base=base, start=start, more=more))
    message = refusal("tiny.py --out new.weights")
    assert "tiny cannot be learned" in message
    assert cause in message


def test_a_second_run_to_one_file_is_refused(refusal, samples):
    with reserved(samples / "new.weights"):
        assert "new.weights: another run is writing to it" in refusal("pair.py --out new.weights")
    assert not list(samples.glob("*.lock"))
