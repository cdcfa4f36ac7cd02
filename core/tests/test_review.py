"""Reviews, by bots whose opinions are known exactly."""

import json
from functools import cache
from itertools import count

import attrs
import pytest

import pegbox
from pegbox import CHANCE, Analysis, Kind, Match, Move, MoveValue, Outcome, Rules
from pegbox.review import looks, review_match, reviewing
from pegbox.search import each_move

BID = Kind("bid{1..3}")
LOST_AT_ONCE = "b2 a2 a1 c3 c1 b1 a3"  # an edge is the wrong answer to the centre


@attrs.frozen
class Auction(Rules[tuple], pegbox.Simultaneous, pegbox.Payoffs):
    """One round of sealed bids, in which everybody is paid their bid."""

    players: int = 3

    kinds = (BID,)
    payoff_range = (1, 3)

    @property
    def seats(self):
        return tuple("abcdef"[: self.players])

    def start(self, chance):
        return ()

    def turn(self, state):
        return len(state) % self.players

    def moves(self, state):
        return [Move(BID, piece=bid) for bid in (1, 2, 3) if len(state) < self.players]

    def play(self, state, move):
        return (*state, move.piece)

    def outcome(self, state):
        return Outcome.by_score(state, "sold") if len(state) == self.players else None


@cache
def minimax(rules, state, seat):
    if outcome := rules.outcome(state):
        return float(seat in outcome.winners) if outcome.winners else 0.5
    values = [minimax(rules, rules.play(state, move), seat) for move in each_move(rules, state)]
    return (max if rules.turn(state) == seat else min)(values)


def exactly(view, move, settings=None):
    return minimax(view.rules, view.rules.play(view.state, view.moves[move]), view.seat)


@pytest.fixture
def review():
    """Reviews with a bot that gives `value(view, move, settings)`, and lists the views it `saw`."""

    def review(match, value=exactly, visits=10_000, **settings):
        class Bot:
            def __init__(self, settings):
                self.settings = settings

            def analyse(self, view):
                review.saw.append(view)
                moves = [MoveValue(m, value(view, m, self.settings), visits) for m in view.legal]
                moves.sort(key=lambda each: -each.value)
                return Analysis(moves[0].value, [moves[0].move], moves)

        class Plugin:
            @pegbox.hookimpl
            def pegbox_bots(self):
                return [pegbox.BotType("strong", "", Bot), pegbox.BotType("mute", "", repr)]

        review.saw = []
        pegbox.register(plugin := Plugin())
        try:
            return review_match(match, **({"iterations": 1} | settings))
        finally:
            pegbox.unregister(plugin)

    return review


def test_the_one_losing_move_is_the_one_turning_point(review, played, noughts):
    shares = []
    found = review(played(noughts, LOST_AT_ONCE), progress=shares.append)
    data = json.loads(json.dumps(found.as_dict()))
    [point] = data["turning_points"]
    assert (point["step"], point["seat"], point["move"], point["loss"]) == (1, 1, "a2", 0.5)
    assert point["best"] in ("a1", "a3", "c1", "c3")
    assert [each["chances"] for each in data["graph"]] == [[0.5, 0.5]] * 2 + [[1, 0]] * 6
    assert found.views[1].pieces == {"b2": "black"}
    assert (shares[0], shares[-1], sorted(shares)) == (0, 1, shares)


def test_a_search_that_favours_the_mover_makes_no_see_saw(review, played, noughts):
    found = review(played(noughts, "b2 a1 a2 c2 b1 b3 c1 a3 c3"), lambda *_: 0.7)
    assert [found.graph[step][0] for step in range(1, 10)] == pytest.approx([0.5] * 9)
    assert not found.turning_points


def test_what_a_second_look_does_not_confirm_is_no_mistake(review, played, noughts):
    def misled(view, move, settings):
        is_misled = settings.iterations == 1 and (len(view.history), move) == (0, "b2")
        return 0.1 if is_misled else exactly(view, move)

    found = review(played(noughts, LOST_AT_ONCE), misled)
    assert ([point.step for point in found.turning_points], found.moves[0].loss) == ([1], 0)


def test_a_second_look_finds_the_cause_of_a_later_fall(review, played, noughts):
    def short_sighted(view, move, settings):
        return 0.5 if settings.iterations == 1 and len(view.history) < 3 else exactly(view, move)

    [point] = review(played(noughts, LOST_AT_ONCE), short_sighted).turning_points
    assert point.played.move == "a2"


def test_a_difference_between_few_samples_is_no_mistake(review, played, noughts):
    def vaguely(view, move, settings):
        return 0.3 + 0.4 * exactly(view, move)

    match = played(noughts, LOST_AT_ONCE)
    assert not review(match, vaguely, visits=10).turning_points
    assert review(match, vaguely, visits=1000).turning_points


def test_bad_luck_is_no_mistake_and_partners_share_a_value(review, dice):
    def by_lead(view, move, settings):
        lead = sum(
            total * (-1) ** (seat - view.seat) for seat, total in enumerate(view.state.totals)
        )
        return min(max(0.5 + lead / 20, 0), 1)

    match = Match(dice, seed=1)
    while not match.outcome:
        match.play("go")
    found = review(match, by_lead)
    assert not found.turning_points
    assert len({chances[0] for chances in list(found.graph.values())[:-1]}) > 1
    assert all(chances[0] == chances[2] for chances in list(found.graph.values())[:-1])
    assert len(found.moves) == sum(step.seat != CHANCE for step in match.history)


def test_a_move_is_judged_without_the_secrets_that_the_end_shows(review, played, treasure):
    match = played(treasure, "hide:c1 done a1 b1 c1")
    review(match, lambda *_: 0.5)
    assert {(view.seat, view.state.treasure > 0) for view in review.saw if view.history} == {
        (0, True),
        (1, False),
    }
    found = review(match, lambda *_: 0.5, seat=1)
    assert {view.seat for view in review.saw} == {each.seat for each in found.moves} == {1}


@pytest.mark.parametrize("players", [1, 2, 6])
def test_sealed_moves_are_judged_unseen_and_every_seat_learns(review, played, players):
    match = played(Auction(players), " ".join(["bid2"] * players))
    found = review(match, lambda view, move, _: (int(move[-1]) - 1) / 2 * 0.9)
    assert {view.state for view in review.saw} == {()}
    assert all(step.move is None for view in review.saw for step in view.sealed)
    assert len(found.turning_points) == min(players, 5)
    assert {point.best.move for point in found.turning_points} == {"bid3"}
    assert (found.graph[players], found.as_dict()["payoff_range"]) == ((0.5,) * players, [1, 3])


def test_one_seats_review_tells_nothing_of_the_others(review, played):
    found = review(played(Auction(), "bid1 bid2 bid3"), lambda *_: 0.25, seat=1)
    assert found.graph == {1: (None, 0.25, None), 2: (None, 0.25, None), 3: (0, 0.5, 1)}


def test_a_set_up_and_a_resignation(review, played, noughts):
    match = played(noughts, "c3", setup="black=a1,b1 white=a2,b2 turn=black")
    match.resign(0)
    found = review(match)
    [point] = found.turning_points
    assert (point.best.move, point.loss, found.graph[1]) == ("c1", 1, (0, 1))


def test_a_game_is_over_by_its_moves_or_by_its_records_word(review, played, noughts):
    match = played(noughts, "b2 a2")
    with pytest.raises(pegbox.RecordError, match="only a finished game"):
        review(match)
    match.info["result"] = {"text": "B+T", "step": 2, "winners": [1]}
    assert review(match).graph[2] == (0, 1)
    match.info["result"] = {"text": "Void", "step": 2}
    assert review(match).graph[2] == (1, 0)


def test_a_game_without_a_move_has_only_its_result(review, noughts):
    (match := Match(noughts)).resign()
    assert review(match, iterations=None).graph == {0: (0, 1)}


def test_a_long_game_is_sampled_evenly_within_the_time(review, shuffle, monkeypatch):
    ticks, now = count(), [0]

    def slowly(view, move, settings):
        now[0] = next(ticks) / 10
        return 0.5

    for module in (looks, reviewing):
        monkeypatch.setattr(module, "monotonic", lambda: now[0])
    match = Match(shuffle())
    for _ in range(1000):
        match.play(match.legal()[0])
    match.resign()
    found = review(match, slowly, iterations=None, seconds=20)
    assert now[0] < 20
    assert found.skipped == 1000 - len(found.moves) > 800
    assert {each.step // 100 for each in found.moves} == set(range(10))


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ({"bot": "mute"}, "cannot analyse"),
        ({"bot": "nobody"}, "no bot"),
        ({"seat": 2}, "no seat"),
        ({"seconds": 1}, "either seconds or iterations"),
        ({"iterations": 0}, "above 0"),
    ],
)
def test_bad_settings_are_named(review, played, noughts, settings, problem):
    with pytest.raises(pegbox.PegboxError, match=problem):
        review(played(noughts, LOST_AT_ONCE), **settings)
