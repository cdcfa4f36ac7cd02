"""The check of the engine, against the real compiler."""

OVERFLOWING = """
from attrs import frozen
import pegbox as pb

@frozen
class State(pb.Position):
    grains: int = 1

@frozen
class Grains(pb.Rules[State]):
    board = pb.grid(3)
    seats = ("red", "blue")

    def start(self, chance):
        return State()

    def moves(self, state):
        yield pb.Moves(pb.PLACE, targets=self.board.cells & ~state.occupied)

    def play(self, state, move):
        return State(state.theirs, state.mine | move.target, 1 - state.seat, state.grains * 1000)

    def outcome(self, state):
        return pb.Outcome.draw("full") if state.occupied == self.board.cells else None
"""


def test_a_number_that_outgrows_a_machine_word_is_caught(author):
    del author.variables["PEGBOX_DISABLE"]
    (author.folder / "grains.py").write_text(OVERFLOWING)
    output = author.run("pegbox check grains.py --only engine --games 1", status=1)
    assert "grains.py, line 21: a number outgrows its machine word" in " ".join(output.split())
    assert "state.grains * 1000" in output
