import math
import random

import pytest

import pegbox
from pegbox_bots.arena import Forfeit, Plan, Result
from pegbox_bots.arena.points import points
from pegbox_bots.arena.ratings import elo_ratings, score_interval
from pegbox_bots.arena.report import print_standings
from pegbox_bots.arena.standings import Standings


def standings_of(bots, games):
    standings = Standings(Plan("gomoku", bots), pegbox.load("gomoku"))
    for number, (players, winners, *forfeit) in enumerate(games, 1):
        fault = forfeit[0] if forfeit else None
        standings.add(Result(number, 0, players, winners, None, "", fault, (0.5, 0.5), ()))
    return standings.as_dict()


def test_the_score_has_wilsons_interval():
    assert score_interval(8, 10) == pytest.approx((0.4902, 0.9433), abs=1e-4)
    assert score_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_three_wins_in_four_are_191_elo():
    (high, margin), (low, _) = elo_ratings(2, {(0, 1): [30_000, 10_000]})
    assert high == pytest.approx(-low)
    assert high - low == pytest.approx(400 * math.log10(3), abs=0.1)
    assert 2 * margin == pytest.approx(1.96 * 173.72 / math.sqrt(40_000 * 3 / 16), abs=0.01)


def test_clean_sweeps_have_finite_ratings_in_order():
    sweeps = {(a, b): [100_000, 0] for a in range(4) for b in range(a + 1, 4)}
    ratings = [rating for rating, _ in elo_ratings(4, sweeps)]
    assert ratings == sorted(ratings, reverse=True)
    assert ratings[0] < 5000


@pytest.mark.parametrize("tables", [[(0, 1), (1, 2), (0, 2)], [(0, 1, 2)], [(0, 1, 2, 0, 1, 2)]])
def test_the_interval_holds_the_true_rating_95_times_in_100(tables):
    truth, luck, held = (150, -50, -100), random.Random(1), 0
    for _ in range(200):
        points = {}
        for table in tables:
            chances = [10 ** (truth[bot] / 400) for bot in table]
            winners = luck.choices(range(len(table)), chances, k=60)
            points[table] = [winners.count(side) for side in range(len(table))]
        found = zip(elo_ratings(3, points), truth, strict=True)
        held += sum(abs(rating - true) <= margin for (rating, margin), true in found)
    assert 0.92 < held / 600 < 0.98


def test_wins_draws_and_forfeits_go_to_the_bot_and_not_to_the_seat():
    hang = Forfeit(0, "hang", "it gave no answer")
    games = [((0, 1), (0,)), ((1, 0), (1,), hang), ((0, 1), ()), ((1, 0), (0,))]
    found = standings_of(["easy", "easy"], games)
    keys = ("name", "wins", "draws", "losses", "forfeits", "score")
    assert [tuple(bot[key] for key in keys) for bot in found["bots"]] == [
        ("easy #1", 2, 1, 1, 0, 0.625),
        ("easy #2", 1, 1, 2, 1, 0.375),
    ]
    assert found["seats"] == [{"name": "black", "wins": 2}, {"name": "white", "wins": 1}]
    assert [(f["game"], f["bot"], f["cause"]) for f in found["forfeits"]] == [
        (2, "easy #2", "hang")
    ]


def test_the_table_keeps_names_as_text_and_warns_of_repeated_games(capsys):
    print_standings(standings_of(["[red]:smile:", "b", "unplayed"], [((0, 1), (0,))] * 2))
    shown = capsys.readouterr().out
    assert shown.splitlines()[1].split()[:5] == ["[red]:smile:", "2", "0", "0", "100.0%"]
    assert "Only 1 of them differ" in shown


def test_a_side_that_plays_alone_scores_a_point_only_by_winning():
    hang = Forfeit(0, "hang", "")
    alone = type("Alone", (type(pegbox.load("gomoku")),), {"seats": ("black",)})()
    standings = Standings(Plan("gomoku", ["a", "b", "c"]), alone)
    for bot, (winners, forfeit) in enumerate([((0,), None), ((), None), ((), hang)]):
        standings.add(Result(bot + 1, 0, (bot,), winners, None, "", forfeit, (0.5,), ()))
    rows = standings.as_dict()["bots"]
    assert [(row["score"], row["losses"]) for row in rows] == [(1, 0), (0, 1), (0, 1)]


def test_partners_share_their_points():
    class Pairs(type(pegbox.load("gomoku"))):
        seats = tuple("abcdef")

        def team(self, seat):
            return seat % 3

    assert points(Pairs(), pegbox.Outcome((0, 3), "home"), None) == {0: 1, 1: 0, 2: 0}
    assert points(Pairs(), pegbox.Outcome.draw("stuck"), None)[2] == 1 / 3
