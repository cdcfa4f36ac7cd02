"""Good and bad moves in real games."""

from itertools import islice

import pytest

import pegbox
from pegbox import Match
from pegbox.search import each_move

FOUR = "black=b2,c2,d2,e2 white=a2,c5,d7,h8"
# Black holds the left of a 5x5 board and white the right; white's button on a3 is dead.
WALLS = "black=b1,b2,b3,b4,b5,c1,c2,c3,c4,c5 white=d1,d2,d3,d4,d5,e2,e4,a3 turn=black"


def play(match, moves):
    for move in moves.split():
        match.play(move)
    return match


@pytest.mark.parametrize("advised", [True, False])
@pytest.mark.parametrize("level", ["easy", "medium", "strong"])
def test_a_win_is_taken(choose, register, level, advised):
    rules = pegbox.load("gomoku") if advised else register(pegbox.load("gomoku"), None)
    assert choose(Match(rules, setup=f"{FOUR} turn=black"), level, iterations=5) == "f2"


@pytest.mark.parametrize("advised", [True, False])
def test_medium_stops_a_win(choose, register, advised):
    rules = pegbox.load("gomoku", size=6)
    setup = "black=b2,c2,d2,e2 white=a2,c5,d6,f4 turn=white"
    match = Match(rules if advised else register(rules, None), setup=setup)
    assert choose(match, "medium", iterations=200) == "f2"


def turns(rules, state):
    """The states in which the turn of the seat to move can end."""
    for move in each_move(rules, state):
        after = rules.play(state, move)
        goes_on = not rules.outcome(after) and rules.turn(after) == rules.turn(state)
        yield from turns(rules, after) if goes_on else [after]


def can_win(rules, state, seat):
    ends = [state] if rules.outcome(state) else turns(rules, state)
    return any(outcome and seat in outcome.winners for outcome in map(rules.outcome, ends))


def dangers(rules):
    """Random games, taken back to where some turns lose at once and others do not."""
    for seed in range(200):
        match, bot = Match(rules), pegbox.bot("random", seed=seed)
        while not match.outcome:
            match.play(bot.choose(match.view(match.turn)))
        for _ in range(4):
            match.undo()
            losses = [can_win(rules, end, 1 - match.turn) for end in turns(rules, match.state)]
            if any(losses) and not all(losses):
                yield match
                break


@pytest.mark.parametrize(("game", "options"), [("gomoku", {"size": 6}), ("morris", {})])
def test_medium_never_allows_a_win_that_it_could_stop(choose, game, options):
    rules = pegbox.load(game, **options)
    matches = list(islice(dangers(rules), 5))
    assert len(matches) == 5
    for match in matches:
        seat = match.turn
        while match.turn == seat:
            match.play(choose(match, "medium", iterations=200))
        assert not can_win(rules, match.state, 1 - seat)


def test_easy_can_overlook_a_threat(choose):
    match = Match(pegbox.load("gomoku"), setup=f"{FOUR} turn=white")
    blocks = sum(choose(match, "easy", seed=seed, iterations=9) == "f2" for seed in range(30))
    assert 5 <= blocks <= 25


def final_lead(rules, state):
    """For the seat to move, by plain minimax, with the empty squares going to the winner."""
    if leads := [-final_lead(rules, rules.play(state, move)) for move in each_move(rules, state)]:
        return max(leads)
    lead = state.mine.bit_count() - state.theirs.bit_count()
    return lead + (len(rules.board) - state.occupied.bit_count()) * ((lead > 0) - (lead < 0))


@pytest.mark.parametrize("seed", range(8))
def test_a_reversi_endgame_is_played_for_the_largest_margin(choose, seed):
    rules = pegbox.load("reversi", size=6)
    match, bot = Match(rules), pegbox.bot("random", seed=seed)
    while match.state.occupied.bit_count() < 29:
        match.play(bot.choose(match.view(match.turn)))
    best = final_lead(rules, match.state)
    match.play(choose(match, seconds=86_400))
    assert -final_lead(rules, match.state) == best


def shuffled_twice(setup):
    """White is to move, and can bring up a position for the third time with a1-d1."""
    match = Match(pegbox.load("morris"), setup=setup)
    return play(match, "g7-g4 d1-a1 g4-g7 a1-d1 g7-g4 d1-a1 g4-g7")


@pytest.mark.parametrize("level", ["easy", "medium", "strong"])
def test_a_bot_that_is_ahead_does_not_draw_by_repetition(choose, level):
    match = shuffled_twice("white=d1,b2,c3,e5,f6,b6 black=g7,a7,e3 turn=black")
    assert "a1-d1" not in {choose(match, level, seed=seed, iterations=20) for seed in range(8)}


def test_a_bot_that_is_behind_takes_the_draw(choose, analyse):
    match = shuffled_twice("white=d1,a7,e3 black=g7,b2,c3,e5,f6,b6 turn=black")
    analysis = analyse(match, iterations=20)
    assert (analysis.win_chance, analysis.line) == (0.5, (choose(match, iterations=20),))
    match.play(choose(match, iterations=20))
    assert match.outcome.winners == ()


@pytest.mark.parametrize("level", ["easy", "medium", "strong"])
def test_a_settled_game_of_go_is_passed_counted_and_accepted(choose, level):
    match = play(Match(pegbox.load("go", size=5), setup=WALLS), "pass pass")
    while not match.outcome:
        match.play(choose(match, level, iterations=30))
    assert [step.text for step in match.history[2:]] == ["dead:a3", "accept", "accept"]
    assert choose(Match(match.rules, setup=WALLS), level, iterations=30) == "pass"


def test_dead_buttons_are_captured_where_they_would_count(choose):
    match = Match(pegbox.load("go", size=5, agree_dead=False, komi=4.5), setup=WALLS)
    while not match.outcome:
        match.play(choose(match, iterations=30) if match.turn == 0 else "pass")
    assert "a3" not in match.view(0).pieces


def test_an_unfair_count_is_corrected_and_then_played_out(choose):
    match = play(Match(pegbox.load("go", size=5), setup=WALLS), "pass pass dead:a3 accept")
    answers = []
    while "resume" not in answers:
        if match.turn == 1:
            play(match, "dead:b1 accept")
        answers.append(choose(match, iterations=30))
        match.play(answers[-1])
    assert answers == ["dead:b1", "accept", "dead:b1", "accept", "resume"]


@pytest.mark.parametrize("number", [10**30, float("inf")])
def test_huge_scores_and_priors_do_not_overflow(choose, monkeypatch, number):
    advice = pegbox.game("gomoku").advice
    monkeypatch.setattr(advice, "score", lambda self, state, seat: number)
    monkeypatch.setattr(advice, "prior", lambda self, state, move: -number, raising=False)
    match = Match(pegbox.load("gomoku"), setup="black=e5 white=e4 turn=black")
    assert choose(match, iterations=5) in match.legal()


def test_a_search_that_overflows_is_done_again_in_python(choose, monkeypatch):
    class Overflowing(pegbox.Engine):
        def compile(self, function, *constants):
            def run(search, state, depth, ply):
                if depth and not self.obstacle:
                    raise pegbox.CompileError(pegbox.Obstacle("a number is too large"))
                return function(*constants, search, state, depth, ply)

            return run

    monkeypatch.setattr(pegbox, "engine", lambda rules, wait: Overflowing(rules))
    match = Match(pegbox.load("gomoku"), setup="black=e5 white=e4 turn=black")
    assert choose(match, iterations=5) in match.legal()
