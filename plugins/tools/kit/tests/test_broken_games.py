"""Each check catches a game that is broken on purpose, and no other check blames it."""

import itertools
from types import SimpleNamespace

import pytest
from attrs import evolve, frozen

import pegbox as pb

SWAP = pb.Kind("swap:{target}={a|b}")
ROLL = pb.Kind("roll:{1..2}")
TICKS = itertools.count()
MEMORY = {}


@frozen
class Noughts(pb.Rules[pb.Position]):
    board = pb.grid(3, diagonals=True)
    seats = ("red", "blue")

    def start(self, chance):
        return pb.Position()

    def moves(self, state):
        if not Noughts.outcome(self, state):
            yield pb.Moves(pb.PLACE, targets=self.board.cells & ~state.occupied)

    def play(self, state, move):
        return state.after(state.mine | move.target, state.theirs)

    def outcome(self, state):
        if self.board.has_line(state.theirs, 3):
            return pb.Outcome.win(1 - state.seat, "three in a row")
        return pb.Outcome.draw("full") if state.occupied == self.board.cells else None


class WinnerCountsFromOne(Noughts):
    def outcome(self, state):
        return (ended := super().outcome(state)) and evolve(ended, winners=[2])


class OneScore(Noughts):
    def outcome(self, state):
        return (ended := super().outcome(state)) and evolve(ended, scores=[1])


class TurnNeverWraps(Noughts):
    def turn(self, state):
        return state.occupied.bit_count()


class OutcomeIsASeat(Noughts):
    def outcome(self, state):
        return super().outcome(state) and state.seat


class SeatsIsAText(Noughts):
    seats = property(lambda self: "red")


class TeamIsForgotten(Noughts):
    def team(self, seat):
        return None


class StateWithoutASeat(Noughts):
    def start(self, chance):
        return ()

    def outcome(self, state):
        return None


class PlaysOnAfterAWin(Noughts):
    def moves(self, state):
        yield pb.Moves(pb.PLACE, targets=self.board.cells & ~state.occupied)


class ForgetsTheDraw(Noughts):
    def outcome(self, state):
        return None


class ListsTexts(Noughts):
    def moves(self, state):
        return ["a1"]


class ReturnsItsMoves(Noughts):
    def moves(self, state):
        return pb.Moves(pb.PLACE, targets=self.board.cells)


class GivesTargetsAsTheSource(Noughts):
    def moves(self, state):
        yield pb.Moves(pb.PLACE, self.board.cells)


class GivesNamesAsTargets(Noughts):
    def moves(self, state):
        yield pb.Moves(pb.PLACE, targets=["a1"])


class ReachesBeyondTheBoard(Noughts):
    def moves(self, state):
        yield pb.Moves(pb.PLACE, targets=~state.occupied)


class AsksInACircle(Noughts):
    def moves(self, state):
        return [] if self.outcome(state) else super().moves(state)

    def outcome(self, state):
        return None if self.moves(state) else pb.Outcome.draw("stuck")


class NeverEnds(Noughts):
    def play(self, state, move):
        return state.after(move.target, state.theirs)


class ChangesItsState(Noughts):
    def start(self, chance):
        return {"seat": 0, "taken": []}

    def turn(self, state):
        return state["seat"]

    def moves(self, state):
        yield pb.Moves(pb.PLACE, targets=self.board.cells & ~sum(set(state["taken"])))

    def play(self, state, move):
        after = {**state, "seat": 1 - state["seat"]}  # a shallow copy
        after["taken"].append(move.target)
        return after

    def outcome(self, state):
        return pb.Outcome.draw("full") if len(set(state["taken"])) == 9 else None


class DealsWithoutChance(Noughts):
    def start(self, chance):
        return pb.Position(seat=next(TICKS) % 2)


class PlaysWithoutChance(Noughts):
    def play(self, state, move):
        return evolve(super().play(state, move), seat=next(TICKS) % 2)


class ListsAMoveTwice(Noughts):
    def moves(self, state):
        yield from super().moves(state)
        yield from super().moves(state)


class WritesAComma(Noughts):
    kinds = (pb.Kind("put,{target}"),)

    def moves(self, state):
        return [evolve(group, kind=self.kinds[0]) for group in super().moves(state)]


class ForgetsAKind(Noughts):
    def moves(self, state):
        for group in super().moves(state):
            yield evolve(group, kind=pb.REMOVE)


class LosesPartOfAMove(Noughts):
    def moves(self, state):
        for group in super().moves(state):
            yield evolve(group, source=self.board.cell("a1"))


class CannotPlayTheMiddle(Noughts):
    def play(self, state, move):
        if move.target == self.board.cell("b2") and state.mine:
            return {}["middle"]
        return super().play(state, move)


class MisreadsAListedMove(Noughts):
    def read(self, state, text):
        return (text.replace("c", "d"),)


class AcceptsATakenCell(Noughts):
    def read(self, state, text):
        free = self.board.names(self.board.cells & ~state.occupied)
        return (text if text in free else free[0],)


class CannotExplain(Noughts):
    def explain(self, state, move):
        return self.board.name(move.source)


class LoadsTheDiceWrongly(Noughts):
    kinds = (pb.PLACE, ROLL)

    def start(self, chance):
        return pb.Position(seat=pb.CHANCE)

    def moves(self, state):
        return [pb.Move(ROLL, piece=1)] if state.seat == pb.CHANCE else super().moves(state)

    def weight(self, state, move):
        return 0

    def play(self, state, move):
        return pb.Position() if move.kind == ROLL else super().play(state, move)


@frozen
class AltersAnOption(Noughts):
    rounds: int = pb.option(1, (1, 2))

    def __attrs_post_init__(self):
        object.__setattr__(self, "rounds", 2 * self.rounds)


class CountsMovesInAGlobal(Noughts):
    def play(self, state, move):
        MEMORY["played"] = next(TICKS)
        return super().play(state, move)


class ShowsOneBareSet(Noughts):
    def pieces(self, state, seat):
        return state.occupied


class ShowsTooFewColours(Noughts):
    def pieces(self, state, seat):
        return (state.occupied,)


class TwoWaysToPlace(Noughts):
    kinds = (SWAP,)

    def moves(self, state):
        for group, piece in itertools.product(super().moves(state), (0, 1)):
            yield evolve(group, kind=SWAP, piece=piece)


class CellsInAHeap(Noughts):
    board = pb.graph({"a": (0, 0), "b": (0.1, 0), "c": (1, 0)}, ["a b c"])


def forgets_spectators(view):
    return pb.Scene.of(view, prompt=view.rules.seats[view.seat])


def marks_bits(view):
    return pb.Scene.of(view, marks=[pb.Mark(cell, "dot") for cell in pb.each(view.state.mine)])


def stacks_pieces(view):
    return pb.Scene.of(view, pieces=[pb.Piece("a1", colour) for colour in view.pieces.values()])


def drops_a_cell(view):
    scene = pb.Scene.of(view, style="squares", pieces=[])
    return evolve(scene, cells=scene.cells[1:], marks=())


def draws_from_a_global(view):
    return pb.Scene.of(view, prompt=str(MEMORY.get("played")))


def labels_all_alike(view):
    return pb.Scene.of(view, buttons=dict.fromkeys(view.legal, "Place"))


@pytest.mark.parametrize(
    ("rules", "check", "problem"),
    [
        (WinnerCountsFromOne, "seats", "the winners (2,)"),
        (OneScore, "seats", "the scores (1,)"),
        (TurnNeverWraps, "seats", "`turn` gives 2"),
        (OutcomeIsASeat, "seats", "`outcome` gives"),
        (SeatsIsAText, "seats", "`seats` is 'red'"),
        (TeamIsForgotten, "seats", "`team` gives [None, None]"),
        (StateWithoutASeat, "seats", "cannot tell who is to move"),
        (PlaysOnAfterAWin, "ending", "still lists moves"),
        (ForgetsTheDraw, "ending", "there is no move"),
        (ListsTexts, "ending", "`moves` gives 'a1'"),
        (ReturnsItsMoves, "ending", "`moves` returns Moves("),
        (GivesTargetsAsTheSource, "ending", "has a source"),
        (GivesNamesAsTargets, "ending", "holds ['a1']"),
        (ReachesBeyondTheBoard, "ending", "not on the board"),
        (AsksInACircle, "seats", "the calls of `moves` and `outcome` never end"),
        (NeverEnds, "ending", "lead back to the state"),
        (ChangesItsState, "purity", "changes the state"),
        (DealsWithoutChance, "purity", "different states for one seed"),
        (PlaysWithoutChance, "purity", "two different states"),
        (ListsAMoveTwice, "moves", "a1 is listed twice"),
        (WritesAComma, "moves", "falls apart in a list"),
        (ForgetsAKind, "moves", "do not declare"),
        (LosesPartOfAMove, "moves", "reads back as"),
        (CannotPlayTheMiddle, "moves", 'return {}["middle"]'),
        (MisreadsAListedMove, "moves", "is listed, but refused"),
        (AcceptsATakenCell, "moves", "is not listed, but it is accepted"),
        (CannotExplain, "moves", "' raises KeyError"),
        (LoadsTheDiceWrongly, "moves", "the weights [0]"),
        (AltersAnOption, "saving", "after saving and loading"),
        (ShowsOneBareSet, "drawing", "`pieces` gives 0"),
        (ShowsTooFewColours, "drawing", "`pieces` gives"),
        (CellsInAHeap, "clicking", "a and b are drawn on top of each other"),
    ],
)
def test_broken_rules_are_caught(failures, rules, check, problem):
    found = failures(rules)
    assert list(found) == [check]
    assert problem in found[check].problem


@pytest.mark.parametrize(
    ("rules", "render", "check", "problem"),
    [
        (Noughts, forgets_spectators, "drawing", "view.rules.seats[view.seat]"),
        (Noughts, marks_bits, "drawing", "names cells by their texts"),
        (Noughts, stacks_pieces, "drawing", "2 pieces on a1"),
        (Noughts, lambda view: None, "drawing", "gives NoneType"),
        (Noughts, lambda view: pb.Scene.of(view, style="hex"), "drawing", "no style 'hex'"),
        (Noughts, lambda v: pb.Scene.of(v, marks=[pb.Mark("a1", "win")]), "drawing", "mark 'win'"),
        (Noughts, drops_a_cell, "clicking", "a1 needs a click"),
        (TwoWaysToPlace, labels_all_alike, "clicking", "both buttons say 'Place'"),
        (CountsMovesInAGlobal, draws_from_a_global, "saving", "an undo, the picture"),
    ],
)
def test_broken_renderers_are_caught(failures, rules, render, check, problem):
    found = failures(rules, render)
    assert list(found) == [check]
    assert problem in found[check].problem


@pytest.mark.parametrize("rules", [Noughts, TwoWaysToPlace])
def test_sound_games_pass(failures, rules):
    assert failures(rules) == {}


def test_a_crash_in_a_comprehension_is_blamed_on_its_method(failures):
    class Crashes(Noughts):
        def pieces(self, state, seat):
            return tuple(state.pieces[colour] for colour in range(3))

    assert failures(Crashes)["drawing"].fix == "Stop `pieces` from raising this."


def test_a_misspelt_repetition_is_refused():
    with pytest.raises(pb.RulesError, match="repetition is 'drawn'"):
        type("Slip", (Noughts,), {"repetition": "drawn"})


@pytest.mark.parametrize("name", ["boardSize", "_size"])
def test_an_option_that_nobody_could_set_is_refused(name):
    with pytest.raises(pb.RulesError, match=f"Slip.{name} in lower case"):
        pb.Game(frozen(type("Slip", (Noughts,), {name: pb.option(False)})))


def test_a_missing_rules_page_is_caught(failures):
    assert "cannot be read" in failures(Noughts, page="nowhere.md")["drawing"].problem


@pytest.mark.parametrize(
    ("name", "method", "problem"),
    [
        ("score", lambda state, seat: None, "`score` gives None"),
        ("score", lambda state: 0, "takes 1 positional argument"),
        ("prior", lambda state, move: float("nan"), "`prior` gives nan"),
        ("urgent", lambda state: [pb.Move(pb.PLACE, target=1)], "`urgent` offers a1"),
        ("candidates", lambda state: [pb.Moves(pb.PLACE, targets=1)], "`candidates` offers a1"),
        ("rollout", lambda state, chance: "a1", "`rollout` gives 'a1'"),
    ],
)
def test_broken_advice_is_caught(failures, name, method, problem):
    found = failures(Noughts, advice=lambda rules: SimpleNamespace(**{name: method}))
    assert list(found) == ["advice"]
    assert problem in found["advice"].problem


def test_a_misspelt_method_of_the_advice_is_caught(failures):
    class Misspelt(pb.Advice):
        def __init__(self, rules):
            pass

        def candidate(self, state):
            return []

    found = failures(Noughts, advice=Misspelt)
    assert "candidate (did you mean candidates?)" in found["advice"].problem


def test_an_engine_that_plays_differently_is_caught(failures, monkeypatch):
    class LosesTheLastCell(Noughts):
        def play(self, state, move):
            return state.after((state.mine | move.target) & 0xFF, state.theirs)

    class NarrowEngine(pb.Engine):
        name = "narrow"

        def compile(self, function, rules):
            return super().compile(function, LosesTheLastCell())

    monkeypatch.setattr(pb, "engine", NarrowEngine)
    found = failures(Noughts)
    assert list(found) == ["engine"]
    assert (found["engine"].moves, found["engine"].problem) == (
        (),
        "compiled, c3 gives another state than in Python",
    )


def test_a_fault_under_one_option_is_found_and_named(failures):
    @frozen
    class BreaksAtTheLargestSize(Noughts):
        size: int = pb.option(3, pb.between(1, 50))
        fancy: bool = pb.option(False)

        def turn(self, state):
            return 7 if self.size == 50 else state.seat

    assert failures(BreaksAtTheLargestSize, games=6)["seats"].options["size"] == 50


def test_the_moves_are_as_few_as_can_show_the_fault(failures, monkeypatch):
    monkeypatch.setattr("pegbox_kit.checks.shrinking._EFFORT", 4000)

    class LargeBoard(PlaysOnAfterAWin):
        board = pb.grid(5, diagonals=True)

    assert len(failures(LargeBoard)["ending"].moves) == 5
