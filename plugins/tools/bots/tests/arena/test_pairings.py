import itertools
from collections import Counter

import pytest
from attrs import frozen

import pegbox
from pegbox_bots.arena import Plan
from pegbox_bots.arena.plan import cycle_length, pairings


@frozen
class Seating:
    teams: tuple

    @property
    def seats(self):
        return self.teams

    def team(self, seat):
        return self.teams[seat]


def first_games(bots, teams, count=None, seed=0):
    plan, rules = Plan("any", ["random"] * bots, seed=seed), Seating(tuple(teams))
    return list(itertools.islice(pairings(plan, rules), count or cycle_length(plan, rules)))


@pytest.mark.parametrize(("bots", "seats"), list(itertools.product(range(1, 7), (1, 2, 3, 4, 6))))
def test_in_one_cycle_every_bot_has_every_seat_equally_often(bots, seats):
    games = first_games(bots, range(seats))
    sittings = Counter(place for game in games for place in enumerate(game.players))
    assert len(sittings) == bots * seats
    assert len(set(sittings.values())) == 1


def test_each_seed_is_played_from_both_sides():
    one, two, three, four = first_games(2, (0, 1), 4)
    assert (one.players, two.players) == ((0, 1), (1, 0))
    assert one.seed == two.seed != three.seed == four.seed


def test_every_pair_of_bots_meets():
    assert {game.players for game in first_games(3, (0, 1))} == set(
        itertools.permutations(range(3), 2)
    )


def test_partners_are_one_bot():
    assert [game.players for game in first_games(2, (5, 7, 5, 7))] == [(0, 1, 0, 1), (1, 0, 1, 0)]


def test_nobody_always_follows_the_same_bot():
    assert len({game.players for game in first_games(3, range(3), 60)}) == 6


def test_the_schedule_never_changes_since_results_files_rely_on_it():
    assert [(game.seed, game.players) for game in first_games(3, range(3), 4)] == [
        (403661052, (0, 2, 1)),
        (403661052, (2, 1, 0)),
        (403661052, (1, 0, 2)),
        (190160264, (0, 2, 1)),
    ]
    assert first_games(2, (0, 1), seed=1) != first_games(2, (0, 1), seed=2)


@pytest.mark.parametrize(
    "settings",
    [
        {"seconds": 0},
        {"seconds": float("nan")},
        {"iterations": -1},
        {"opening": -1},
        {"seed": 1 << 70},
        {"timeout": 0},
        {"timeout": float("inf")},
        {"seconds": 5, "timeout": 2},
    ],
)
def test_impossible_settings_are_refused(settings):
    with pytest.raises(pegbox.OptionError):
        Plan("gomoku", ["random"], **settings)
