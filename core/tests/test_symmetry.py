import attrs
import pytest

import pegbox
from pegbox import CHANCE, PLACE, SLIDE, Kind, Move, Moves, Outcome, Position, Rules, each
from pegbox.symmetry import symmetries


def filling(board, wins, first=""):
    """Two seats fill `board`, the first owning `first`, until one `wins(pieces, seat)`."""

    class Filling(Rules[Position]):
        seats = ("black", "white")

        def start(self, chance):
            return Position(board.named(first))

        def moves(self, state):
            if not self.outcome(state):
                yield Moves(PLACE, targets=board.cells & ~state.occupied)

        def play(self, state, move):
            return state.after(state.mine | move.target, state.theirs)

        def outcome(self, state):
            if wins(state.theirs, 1 - state.seat):
                return Outcome.win(1 - state.seat, "won")
            return Outcome.draw("full") if state.occupied == board.cells else None

    Filling.board = board
    return Filling()


def lining_up(board, length=3, first=""):
    return filling(board, lambda pieces, seat: board.has_line(pieces, length), first)


def landings(rules, name):
    board = rules.board
    return sorted(board.name(each.image(board.cell(name))) for each in symmetries(rules))


PENTAGON = {"a": (0, -1), "b": (0.95, -0.31), "c": (0.59, 0.81), "d": (-0.59, 0.81)}
PENTAGON["e"] = (-0.95, -0.31)
CROOKED = {"a": (0, 0), "b": (1, 0.4), "c": (3, 0.1), "d": (4, 2)}


@pytest.mark.parametrize(
    ("rules", "count"),
    [
        (lining_up(pegbox.grid(4, 3)), 4),
        (lining_up(pegbox.grid(4, without="a1")), 2),
        (lining_up(pegbox.grid(4), first="a2"), 8),
        (lining_up(pegbox.morris()), 16),
        (lining_up(pegbox.graph(PENTAGON, ["a b", "b c", "c d", "d e", "e a"], edges=True), 2), 10),
        (lining_up(pegbox.graph(CROOKED, ["a b c d"]), 2), 2),
        (lining_up(pegbox.deck("1234", "ABC")), 6),
    ],
    ids=["oblong", "gap", "lopsided start", "inside out", "pentagon", "crooked", "suits"],
)
def test_a_board_has_its_symmetries_with_the_identity_first(rules, count):
    found = symmetries(rules)
    assert len({each.cells for each in found}) == len(found) == count
    assert found[0].cells == tuple(range(len(rules.board)))
    assert all(sorted(each.actions) == list(range(rules.notation.count)) for each in found)


def test_hex_keeps_only_the_half_turn_since_its_mirrors_swap_the_seats():
    board = pegbox.grid(4, hexagonal=True)
    ways = [board.rows("right"), board.rows("down-right")]

    def joins(pieces, seat):
        return board.chain(sum(ways[seat][0]), pieces) & sum(ways[seat][-1])

    assert landings(filling(board, joins), "a2") == ["a2", "d3"]


def test_boards_side_by_side_turn_together():
    board = pegbox.side_by_side({"x": pegbox.grid(2, 3), "y": pegbox.grid(2, 3)})
    rules = filling(board, lambda pieces, seat: board.carry(pieces, "x", "y") & pieces)
    assert landings(rules, "x:a1") == [f"{b}:{c}" for b in "xy" for c in ("a1", "a3", "b1", "b3")]


class Pawns(Rules[Position]):
    board, seats, kinds = pegbox.grid(3, 4), ("white", "black"), (SLIDE,)

    def start(self, chance):
        return Position(self.board.named("a1 b1 c1"), self.board.named("a4 b4 c4"))

    def moves(self, state):
        for pawn in each(state.mine):
            ahead = self.board.step(pawn, ("up", "down")[state.seat])
            yield Moves(SLIDE, pawn, ahead & ~state.occupied)

    def play(self, state, move):
        return state.after(state.mine ^ move.source ^ move.target, state.theirs)

    def outcome(self, state):
        stuck = not any(group.size for group in self.moves(state))
        return Outcome.win(1 - state.seat, "stuck") if stuck else None


def test_pawns_have_no_flip_from_top_to_bottom():
    assert landings(Pawns(), "a1") == ["a1", "c1"]


def test_a_start_is_not_turned_away_from_a_goal_that_random_play_never_reaches():
    board = pegbox.grid(6)
    goal = sum(board.rows("right")[0] + board.rows("right")[1] + board.rows("right")[2])
    assert landings(filling(board, lambda pieces, seat: pieces == goal, "a2"), "a1") == ["a1"]


def test_a_loaded_lot_breaks_a_symmetry():
    class Lot(type(lining_up(pegbox.grid(3)))):
        def turn(self, state):
            return state.seat if state.occupied else CHANCE

        def weight(self, state, move):
            return 2 if move.target == self.board.cell("a1") else 1

    assert landings(Lot(), "a2") == ["a2", "b1"]


Cards = pegbox.Cells  # an alias, in an annotation that is a string


@attrs.frozen
class Hand:
    cards: "Cards"
    seat: int = 0


class Discarding(Rules[Hand]):
    """Lay down a dealt hand in pairs, naming any card each time. Keep the ace of A to win."""

    board, seats = pegbox.deck("12", "ABC"), ("player",)
    kinds = (Kind("{target}+{target}:" + board.slot),)

    def start(self, chance):
        return Hand(chance.pick(self.board.cells, 5))

    def moves(self, state):
        for pair in pegbox.subsets(state.cards, 2):
            for card in each(pair):
                yield Move(self.kinds[0], target=pair, piece=self.board.index(card))

    def play(self, state, move):
        return Hand(state.cards ^ move.target)

    def outcome(self, state):
        if state.cards.bit_count() > 1:
            return None
        return (
            Outcome.win(0, "kept") if state.cards == self.board.cell("1A") else Outcome.loss("no")
        )


def test_a_deal_is_turned_with_its_sets_of_cards_and_the_cards_that_moves_name():
    rules = Discarding()
    _, swap = symmetries(rules)
    number = rules.notation.number(rules.notation.parse("1A+2B:2B"))
    assert rules.notation.text(rules.notation.move(swap.actions[number])) == "1A+2C:2C"


def test_a_game_without_a_board_has_the_identity(dice):
    class Boardless(type(dice)):
        board = Rules.board

    [only] = symmetries(Boardless())
    assert (only.cells, only.actions) == ((), (0, 1, 2, 3, 4))


def test_actions_follow_moves_and_have_distinct_parts():
    board = pegbox.grid(2)
    kinds = (PLACE, pegbox.PASS, Kind("{source}-{target}={q|r}"), Kind("{target}&{target}"))
    rules = type("Many", (type(lining_up(board, 2)),), {"kinds": kinds})()
    notation, parts = rules.notation, rules.notation.parts()
    for symmetry in symmetries(rules):
        moves = map(notation.move, range(notation.count))
        assert symmetry.actions == tuple(notation.number(symmetry.move(move)) for move in moves)
    rows = list(zip(*parts, strict=True))
    assert len(set(rows)) == notation.count
    found = [rows[notation.number(notation.parse(text))] for text in ("b1", "pass", "b2-a1=r")]
    b1, b2, a1 = (board.index(board.cell(name)) for name in ("b1", "b2", "a1"))
    assert found == [(0, -1, b1, 0), (1, -1, -1, 0), (2, b2, a1, 1)]
