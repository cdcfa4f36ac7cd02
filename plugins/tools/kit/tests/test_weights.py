"""The check of the weights that a game ships."""

from attrs import frozen

import pegbox as pb
from pegbox_bots.learning.subject import Subject
from pegbox_bots.learning.untrained import untrained
from pegbox_bots.learning.weights import Effort, Header, write_rounded


@frozen
class Fill(pb.Rules):
    board, seats = pb.grid(2), ("red", "blue")

    def start(self, chance):
        return pb.Position()

    def moves(self, state):
        yield pb.Moves(pb.PLACE, targets=self.board.cells & ~state.occupied)

    def play(self, state, move):
        return state.after(state.mine | move.target, state.theirs)

    def outcome(self, state):
        return pb.Outcome.draw("full") if state.occupied == self.board.cells else None


def test_weights_must_be_there_and_fit_the_rules_of_today(failures, tmp_path):
    path, learned = tmp_path / "fill.weights", untrained(Fill(), seed=1)
    assert "fill.weights" in failures(Fill, weights=path)["weights"].problem

    header = Header(Subject.of(Fill()), Effort(1), learned.encoding.design)
    write_rounded(path, header, learned.model)
    assert not failures(Fill, weights=path)

    grown = type("Fill", (Fill,), {"board": pb.grid(3)})
    assert "train it again" in failures(grown, weights=path)["weights"].problem
