"""Games that the bots have never met: dict states, dice, teams, secrets and long turns."""

from functools import cache, cached_property

import pytest
from attrs import frozen

from pegbox import CHANCE, Kind, Match, Move, Outcome, Payoffs, Rules, Simultaneous, grid
from pegbox.search import each_move

TAKE, BET, ROLL = Kind("take:{1..3}"), Kind("bet:{low|high}"), Kind("roll:{low|high}")


class Boardless(Rules):
    board = grid(1)
    seats = ("first", "second")

    def turn(self, state):
        return state["seat"]


@frozen
class Nim(Boardless):
    """Whoever takes the last match wins. With `again`, taking three earns another step."""

    heap: int
    players: int = 2
    again: bool = False
    kinds = (TAKE,)

    @cached_property
    def seats(self):
        return tuple("abcd"[: self.players])

    def team(self, seat):
        return seat % 2

    def start(self, chance):
        return {"heap": self.heap, "seat": 0, "last": None}

    def moves(self, state):
        return [Move(TAKE, piece=count) for count in (1, 2, 3) if count <= state["heap"]]

    def play(self, state, move):
        seat = state["seat"]
        following = seat if self.again and move.piece == 3 else (seat + 1) % self.players
        return {"heap": state["heap"] - move.piece, "seat": following, "last": seat}

    def outcome(self, state):
        if state["heap"]:
            return None
        return Outcome(range(state["last"] % 2, self.players, 2), "the last match")


@frozen
class Wager(Boardless):
    """Bet on a die that falls on the `likely` side three times in four."""

    likely: int
    kinds = (BET, ROLL)

    def start(self, chance):
        return {"seat": 0}

    def moves(self, state):
        if "roll" not in state:
            yield from (Move(ROLL if "bet" in state else BET, piece=side) for side in (0, 1))

    def weight(self, state, move):
        return 3 if move.piece == self.likely else 1

    def play(self, state, move):
        return state | {"seat": CHANCE, "bet" if move.kind == BET else "roll": move.piece}

    def outcome(self, state):
        if "roll" in state:
            return Outcome.win(int(state["roll"] != state["bet"]), "the die")
        return None


@frozen
class Hidden(Wager):
    """The same bet, on a die that lies under a cup and has fallen on the unlikely side."""

    def start(self, chance):
        return {"seat": 0, "cup": 1 - self.likely}

    def play(self, state, move):
        return state | {"bet": move.piece, "roll": state["cup"]}

    def seen(self, state, seat):
        return state | {"cup": None}

    def imagine(self, view, chance):
        return view.state | {"cup": self.likely if chance.below(4) else 1 - self.likely}


@frozen
class Clueless:
    rules: Rules

    def score(self, state, seat):
        return 0


def winning_moves(rules):
    """By plain minimax."""

    @cache
    def winner(items):
        state = dict(items)
        if outcome := rules.outcome(state):
            return rules.team(outcome.winners[0])
        team = rules.team(state["seat"])
        return team if any(wins(state, move) for move in each_move(rules, state)) else 1 - team

    def wins(state, move):
        return winner(tuple(rules.play(state, move).items())) == rules.team(state["seat"])

    start = rules.start(None)
    return {rules.notation.text(move) for move in each_move(rules, start) if wins(start, move)}


@pytest.mark.parametrize("advice", [None, Clueless])
@pytest.mark.parametrize("variant", [{}, {"again": True}, {"players": 4}])
def test_both_searches_solve_small_games(choose, register, advice, variant):
    register(Nim(1), advice)
    solved = 0
    for heap in range(2, 12):
        if best := winning_moves(rules := Nim(heap, **variant)):
            assert choose(Match(rules), iterations=3000) in best
            solved += 1
    assert solved >= 6


def test_a_solved_game_ends_the_search_early(choose):
    assert choose(Match(Nim(7)), seconds=86_400) == "take:3"


@pytest.mark.parametrize("advice", [None, Clueless])
@pytest.mark.parametrize(("likely", "bet"), [(0, "bet:low"), (1, "bet:high")])
def test_dice_count_by_their_weights(choose, register, advice, likely, bet):
    assert choose(Match(register(Wager(likely), advice)), iterations=300) == bet


@pytest.mark.parametrize(("likely", "bet"), [(0, "bet:low"), (1, "bet:high")])
def test_a_secret_is_guessed_and_never_peeked_at(choose, likely, bet):
    assert choose(Match(Hidden(likely)), iterations=300) == bet


@pytest.mark.parametrize("level", ["random", "easy", "medium", "strong"])
@pytest.mark.parametrize("rules", [Nim(15), Nim(15, 4, again=True), Wager(0), Hidden(0)])
def test_every_level_plays_to_the_end(choose, rules, level):
    match = Match(rules, seed=1)
    while not match.outcome:
        match.play(choose(match, level, iterations=20))
    assert match.outcome.winners


def test_an_error_in_advice_reaches_the_caller(choose, register):
    class Broken(Clueless):
        def score(self, state, seat):
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        choose(Match(register(Nim(20), Broken)), iterations=10)
    assert choose(Match(Nim(7)), "mcts", iterations=1000) == "take:3"  # it asks for no advice


@pytest.mark.parametrize("level", ["easy", "medium", "strong"])
def test_rules_that_cannot_be_hashed_are_played_too(choose, level):
    class Loose(Nim):
        __hash__ = None

    assert choose(Match(Loose(3)), level, iterations=50) == "take:3"


@pytest.mark.parametrize(("likely", "bet"), [(0, "bet:low"), (1, "bet:high")])
def test_a_seat_that_plays_alone_prefers_a_win_to_a_draw(choose, likely, bet):
    class Patience(Wager):
        seats = ("first",)

        def outcome(self, state):
            outcome = super().outcome(state)
            return outcome and Outcome({0} & set(outcome.winners), "the die has fallen")

    bets = {choose(Match(Patience(likely)), iterations=200, seed=seed) for seed in range(6)}
    assert bets == {bet}


@pytest.mark.parametrize("advice", [None, Clueless])
@pytest.mark.parametrize("variant", [{}, {"again": True}])
def test_an_analysis_proves_every_move_of_a_small_game(analyse, register, advice, variant):
    register(Nim(1), advice)
    for heap in range(1, 10):
        match = Match(rules := Nim(heap, **variant))
        analysis, wins = analyse(match, iterations=3000), winning_moves(rules)
        assert {m.move: m.value for m in analysis.moves} == {m: m in wins for m in match.legal()}
        for move in analysis.line:
            match.play(move)
        assert match.outcome.winners == ((0,) if wins else (1,))


@pytest.mark.parametrize("advice", [None, Clueless])
def test_an_analysis_weighs_dice_and_foresees_none(analyse, register, advice):
    analysis = analyse(Match(register(Wager(1), advice)), iterations=1000)
    assert analysis.line == ("bet:high",)
    assert [m.value for m in analysis.moves] == pytest.approx([0.75, 0.25], abs=0.08)


def test_an_analysis_tells_no_secret(analyse):
    analysis = analyse(Match(Hidden(1)), iterations=1000)
    assert analysis.line == ("bet:high",)
    assert [m.value for m in analysis.moves] == pytest.approx([0.75, 0.25], abs=0.1)


def test_an_analysis_knows_nothing_of_a_sealed_move(analyse):
    class Sealed(Nim, Simultaneous):
        pass

    found = set()
    for move in ("take:1", "take:3"):
        match = Match(Sealed(9))
        match.play(move)
        found.add(analyse(match, iterations=100))
    assert [len(analysis.line) for analysis in found] == [1]


@pytest.mark.parametrize("advice", [None, Clueless])
def test_an_analysis_scales_payoffs_to_their_range(analyse, register, advice):
    class Prize(Nim, Payoffs):
        payoff_range = (-4, 4)

        def outcome(self, state):
            prize = {5: None, 4: -4, 3: 0, 2: 3}[state["heap"]]
            return None if prize is None else Outcome.by_score((prize, -prize), "a prize")

    analysis = analyse(Match(register(Prize(5), advice)), iterations=400)
    assert [m.value for m in analysis.moves] == [0.875, 0.5, 0]


def test_a_score_that_is_below_zero_for_all_says_nothing_about_the_winner(analyse, register):
    class Racing(Clueless):
        def score(self, state, seat):
            return -50 * state["heap"]

        def prior(self, state, move):
            return 0

    for players in (2, 4):
        rules = register(Nim(90, players), Racing)
        assert analyse(Match(rules), iterations=5).win_chance == pytest.approx(0.5, abs=0.01)
