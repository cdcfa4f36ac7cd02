"""The smallest games that need each way of picking a move. None of them is worth playing."""

from attrs import evolve, frozen

import pegbox as pb

SEATS = ("white", "black")
SHAPES = {
    "pawn": '<circle cx="5" cy="5" r="2.5"/>',
    "queen": '<path d="M1 9V1L3 5L5 1L7 5L9 1V9Z"/>',
    "rook": '<rect x="2" y="2" width="6" height="7" onclick="window.hacked = 1"/>',
}
HOSTILE = '<script>window.hacked = 1</script><image href="x.png" onerror="window.hacked = 1"/>'
HEAD = '<svg viewBox="0 0 10 10" fill="currentColor" onload="window.hacked = 1">'
ART = {kind: f"{HEAD}{shape}{HOSTILE}</svg>" for kind, shape in SHAPES.items()}


@frozen
class State:
    pieces: tuple
    step: int = 0
    seat: pb.Seat = 0


class Small(pb.Rules[State]):
    """Two seats take turns, and it is a draw after the `last_step`."""

    seats, last_step = SEATS, 5

    def after(self, state, *pieces):
        return State(pieces or state.pieces, state.step + 1, (state.seat + 1) % len(self.seats))

    def moves(self, state):
        return () if self.outcome(state) else self.offered(state)

    def play(self, state, move):
        return self.after(state)

    def outcome(self, state):
        return pb.Outcome((), "time is up") if state.step == self.last_step else None


@frozen
class Crowning(Small, pb.OwnNotation):
    board, last_step = pb.grid(4, chequered=True), 2
    colours = pb.piece_types(SEATS, {"pawn": "P", "queen": "Q", "rook": "R"})
    kinds = (pb.Kind("{source}-{target}={Q|R}"),)

    def start(self, chance):
        return State((self.board.cell("b3"), 0, 0, self.board.cell("d2"), 0, 0))

    def offered(self, state):
        pawn = state.pieces[3 * state.seat]
        ahead = self.board.step(pawn, ("up", "down")[state.seat])
        return [pb.Moves(self.kinds[0], pawn, ahead, kind) for kind in range(2)]

    def play(self, state, move):
        pieces = pb.replaced(state.pieces, 3 * state.seat, 0)
        return self.after(state, *pb.replaced(pieces, 3 * state.seat + 1 + move.piece, move.target))

    def write_move(self, state, move):
        return self.board.name(move.target) + "QR"[move.piece]

    def write_setup(self, state):
        return f"step {state.step}"


@frozen
class Lines(Small):
    board = pb.grid(5, edges="all")
    kinds = (pb.PLACE,)

    def start(self, chance):
        return State((0, 0))

    def offered(self, state):
        yield pb.Moves(pb.PLACE, targets=self.board.edges & ~sum(state.pieces))

    def play(self, state, move):
        mine = state.pieces[state.seat] | move.target
        return self.after(state, *pb.replaced(state.pieces, state.seat, mine))


@frozen
class Probes(Lines):
    def seen(self, state, seat):
        return state

    def seen_move(self, state, move, seat):
        return self.notation.text(move) + " (a hit)" * (state.step == 0)

    def imagine(self, view, chance):
        return view.state


@frozen
class Walls(Small):
    board = pb.grid(9, edges="inner")
    colours = (*SEATS, pb.PieceType("brown", "wall", letter="#", length=2))
    kinds = (pb.SLIDE, pb.PLACE)

    def start(self, chance):
        return State((self.board.cell("e1"), self.board.cell("e9"), self.board.named("b4n f6e")))

    def offered(self, state):
        pawn, walls = state.pieces[state.seat], state.pieces[2]
        yield pb.Moves(pb.SLIDE, pawn, self.board.through(pawn, walls))
        yield pb.Moves(pb.PLACE, targets=self.board.edges & ~walls)

    def play(self, state, move):
        index = state.seat if move.source else 2
        cells = state.pieces[index] ^ move.source ^ move.target
        return self.after(state, *pb.replaced(state.pieces, index, cells))


@frozen
class Sowing(Small):
    board = pb.graph(
        {name: pb.Area("pit", 1.1 * (1 + n % 3), 1.2 * (n < 3)) for n, name in enumerate("abcdef")}
        | {"store": pb.Area("pit", 4.4, 0.6, dy=0.6)}
    )
    colours = (pb.PieceType("", "seed", shape="seed"),)
    kinds = (pb.PLACE,)

    def start(self, chance):
        return State((self.board.counted("a:4 b:1 c:13 d:4 e:7 store:20"),))

    def offered(self, state):
        yield pb.Moves(pb.PLACE, targets=state.pieces[0].cells & ~self.board.cell("store"))

    def play(self, state, move):
        [seeds] = state.pieces
        store = self.board.cell("store")
        return self.after(state, seeds.moved(move.target, store, seeds[move.target]))


@frozen
class Spikes(Small):
    board = pb.graph(
        {str(n + 1): pb.Area("spike", 11 - n, 8.7, dy=-2.5) for n in range(12)}
        | {str(n + 13): pb.Area("spike", n, 2.5, dy=2.5) for n in range(12)}
        | {"off": pb.Area("slot", 12.2, 8.7, dy=-2.5)}
    )
    kinds = (pb.SLIDE,)

    def start(self, chance):
        return State((self.board.counted("6:5 8:3 13:7"), self.board.counted("19:5 12:2")))

    def shown_dice(self, state):
        return 3, 5

    def offered(self, state):
        for source in pb.each(state.pieces[state.seat].cells):
            yield pb.Moves(pb.SLIDE, source, source >> 3 | source >> 5)

    def play(self, state, move):
        mine = state.pieces[state.seat].moved(move.source, move.target)
        return self.after(state, *pb.replaced(state.pieces, state.seat, mine))


@frozen
class Cards(Small, pb.Simultaneous):
    """All choose three cards at once, and then play one each."""

    board = pb.deck()
    seats, last_step = ("south", "west", "north", "east"), 8
    kinds = (pb.PLACE, pb.Kind("give:{target}+{target}+{target}"))

    def start(self, chance):
        cards = list(pb.each(self.board.cells))
        return State(tuple(sum(cards[seat::4]) for seat in range(4)))

    def is_sealed(self, state):
        return state.step < 4

    def pieces(self, state, seat):
        return tuple(hand * (owner == seat) for owner, hand in enumerate(state.pieces))

    def unseen_cards(self, state, seat):
        return [hand.bit_count() * (owner != seat) for owner, hand in enumerate(state.pieces)]

    def offered(self, state):
        hand = state.pieces[state.seat]
        if self.is_sealed(state):
            return [pb.Move(self.kinds[1], target=three) for three in pb.subsets(hand, 3)]
        return [pb.Moves(pb.PLACE, targets=hand & self.board.row(self.board.cell("2C")))]

    def play(self, state, move):
        hand = state.pieces[state.seat] & ~(0 if self.is_sealed(state) else move.target)
        return self.after(state, *pb.replaced(state.pieces, state.seat, hand))


@frozen
class Drops(Small):
    """Drop a piece from the hand on one board, or mark two cells of the other."""

    board = pb.side_by_side({"town": pb.grid(3), "sea": pb.grid(3)})
    kinds = (pb.Kind("{P|L}*{target}"), pb.Kind("net:{target}+{target}"))

    def start(self, chance):
        return State((0, 0))

    def offered(self, state):
        yield pb.Moves(self.kinds[0], targets=self.board.part("town"), piece=0)
        yield pb.Moves(self.kinds[0], targets=self.board.named("town:a1 town:b1"), piece=1)
        yield from (
            pb.Move(self.kinds[1], target=two) for two in pb.subsets(self.board.part("sea"), 2)
        )


def show_hands(view):
    def hand(seat):
        pieces = (pb.Piece.of(name, SEATS[seat], count) for name, count in [("P", 2), ("L", 1)])
        return pb.Tray(seat, "hand", [evolve(piece, text=piece.cell) for piece in pieces])

    return pb.Scene.of(view, trays=[hand(0), hand(1)])


@frozen
class Bids(Small):
    kinds = (pb.Kind("bid:{1..7}{clubs|hearts|spades}"), pb.Kind("fold"))

    def start(self, chance):
        return State(())

    def offered(self, state):
        yield pb.Move(self.kinds[1])
        for level in range(1, 8):
            yield from (pb.Move(self.kinds[0], piece=pb.choices(level, suit)) for suit in range(3))


@frozen
class Patience(Small):
    """Keep any two of the dice, and lose."""

    seats = ("you",)
    kinds = (pb.Kind("keep:{1..6}{1..6}"),)
    keeps_secrets = True

    def start(self, chance):
        return State(())

    def offered(self, state):
        return [pb.Move(self.kinds[0], piece=pb.choices(*two)) for two in [(2, 2), (2, 6)]]

    def outcome(self, state):
        return pb.Outcome.loss("no luck") if state.step else None


def show_dice(view):
    return pb.Scene.of(
        view, trays=[pb.Tray(None, "dice", [pb.Piece.die(n, str(n)) for n in (2, 6, 2)])]
    )


pb.register(pb.Game(Crowning, lambda view: pb.Scene.of(view, art=ART)))
pb.register(pb.Game(Drops, show_hands))
pb.register(pb.Game(Patience, show_dice))
for rules in (Lines, Probes, Walls, Sowing, Spikes, Cards, Bids):
    pb.register(pb.Game(rules))
