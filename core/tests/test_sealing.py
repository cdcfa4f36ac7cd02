import copy

import attrs
import pytest

from pegbox import (
    Chance,
    Engine,
    Kind,
    Match,
    Move,
    MoveError,
    Outcome,
    RecordError,
    Rules,
    RulesError,
    Simultaneous,
    grid,
    replaced,
)

BID, NOD = Kind("bid{1..3}"), Kind("nod")


@attrs.frozen
class Table:
    bids: tuple[int, ...] = (0, 0, 0)
    steps: int = 0
    pieces = (0, 0, 0)

    @property
    def seat(self):
        return self.steps % 3


@attrs.frozen
class Auction(Rules[Table], Simultaneous):
    """Two rounds of bids, of which the last seat may not bid 1, and then the first seat nods."""

    board = grid(1)
    seats = ("ann", "bob", "cy")
    kinds = (BID, NOD)

    def start(self, chance):
        return Table()

    def is_sealed(self, state):
        return state.steps < 6

    def moves(self, state):
        if state.steps < 6:
            yield from (Move(BID, piece=bid) for bid in range(2 if state.seat == 2 else 1, 4))
        elif state.steps == 6:
            yield Move(NOD)

    def play(self, state, move):
        bids = replaced(state.bids, state.seat, state.bids[state.seat] + move.piece)
        return Table(bids, state.steps + 1)

    def outcome(self, state):
        return Outcome.by_score(state.bids, "the highest bids") if state.steps > 6 else None


def after(*moves):
    match = Match(Auction(), seed=1)
    for seat, text in moves:
        match.play(text, seat)
    return match


ROUND = ((2, "bid3"), (0, "bid1"), (1, "bid2"))


def test_every_seat_may_move_at_once_with_its_own_moves():
    match = after()
    assert match.movers == (0, 1, 2)
    assert [len(match.view(seat).legal) for seat in range(3)] == [3, 3, 2]
    assert [match.view(seat).turn for seat in (0, 1, 2, None)] == [0, 1, 2, 0]


@pytest.mark.parametrize("viewer", [1, 2, None])
def test_a_sealed_move_leaves_no_trace_in_the_others_views(viewer):
    low, high = after((0, "bid1")).view(viewer), after((0, "bid3")).view(viewer)
    assert low == high
    assert low.as_dict()["sealed"] == [{"seat": 0, "text": "?", "public": "?"}]
    assert (low.as_dict()["step"], low.as_dict()["movers"]) == (0, [1, 2])


def test_a_seat_sees_its_own_sealed_move_and_waits():
    match = after((1, "bid2"))
    view = match.view(1)
    assert (view.sealed[0].text, view.legal) == ("bid2", ())
    assert view.scene().prompt == "Waiting for ann and cy."
    with pytest.raises(MoveError, match="bob has already chosen"):
        match.play("bid1", 1)
    with pytest.raises(MoveError, match="choose from bid2, bid3"):
        match.play("bid1", 2)


def test_the_last_move_shows_the_round_in_the_rules_order():
    match = after(*ROUND)
    assert [(step.seat, step.text) for step in match.view(None).history] == sorted(ROUND)
    assert (match.state.bids, match.movers, match.sealed) == ((1, 2, 3), (0, 1, 2), {})


def test_without_seats_the_moves_go_round_the_table():
    match = after(*[(None, "bid2")] * 6)
    assert (match.movers, match.view(0).is_sealing) == ((0,), False)
    with pytest.raises(MoveError, match="cy is not to move"):
        match.play("nod", 2)


def test_undo_takes_back_the_moves_in_the_order_in_which_they_came():
    match = after(*ROUND, *ROUND)
    for count in reversed(range(6)):
        match.undo()
        assert match.to_record() == after(*(ROUND * 2)[:count]).to_record()


def test_a_turn_goes_alone_while_it_is_sealed_and_with_its_round_once_it_is_shown():
    match = after(*ROUND, *ROUND[:2])
    match.undo_turn(2)
    assert (len(match.history), match.sealed) == (3, {0: "bid1"})
    match.undo_turn(2)
    assert (len(match.history), match.sealed) == (0, {})


def test_an_open_turn_after_a_round_goes_alone():
    match = after(*ROUND, *ROUND, (0, "nod"))
    match.undo_turn(0)
    assert match.legal() == ["nod"]


def test_sealed_moves_are_saved_and_stay_sealed():
    match = after(*ROUND, ROUND[0])
    again = Match.from_record(match.to_record(), Auction())
    assert [again.view(seat) for seat in range(3)] == [match.view(seat) for seat in range(3)]


@pytest.mark.parametrize(
    "sealed", [[1], [{"seat": 9, "move": "bid1"}], [{"seat": 0, "move": "nod"}], "bid1"]
)
def test_wrong_sealed_moves_in_a_file_are_refused(sealed):
    with pytest.raises(RecordError):
        Match.from_record(after().to_record() | {"sealed": sealed}, Auction())


def test_a_bot_imagines_the_moves_before_its_own():
    view = after((0, "bid3")).view(1)
    worlds = {view.imagine(Chance(seed)) for seed in range(30)}
    assert worlds == {Table((bid, 0, 0), 1) for bid in (1, 2, 3)}


def test_moves_that_depend_on_a_sealed_one_are_the_authors_mistake():
    class Peeking(Auction):
        def moves(self, state):
            yield from (m for m in super().moves(state) if m.piece > state.bids[0])

    match = Match(Peeking())
    match.play("bid2")
    match.play("bid2")
    with pytest.raises(RulesError, match="depend on a sealed move"):
        match.play("bid3")
    assert (match.history, match.movers) == ((), (2,))


def test_a_copied_match_has_its_own_sealed_moves():
    match = Match(Auction())
    match.play(match.legal(2)[0], 2)
    twin = copy.copy(match)
    while twin.sealed:
        twin.play(twin.legal()[0])
    assert (len(twin.history), match.history, match.movers) == (3, (), (0, 1))


def test_a_node_takes_a_round_in_the_order_of_the_rules():
    match = Match(Auction())
    match.play(match.legal(2)[0], 2)
    match.play(match.legal(0)[-1], 0)
    node = Engine(match.rules).node_of(match)
    assert (node.turn, node.state) == (match.turn, Table((3, 0, 0), 1))
