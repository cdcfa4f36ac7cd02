import pegbox as pb


def test_animals_follow_the_roads_to_free_places():
    match = pb.Match(pb.load("fox-hunt"))
    assert sorted(match.legal()) == ["barn-mill", "farm-pond", "inn-well"]


def test_a_cornered_fox_is_caught():
    rules = pb.load("fox-hunt")
    state = {"hounds": {"ford", "den", "inn"}, "fox": "wood", "seat": 1, "hours": 6}
    assert rules.outcome(state).winners == (0,)


def test_the_fox_wins_at_nightfall():
    match = pb.Match(pb.load("fox-hunt", hours=5))
    there_and_back = ["barn-mill", "den-wood", "mill-barn", "wood-den"]
    for move in (there_and_back * 3)[:10]:
        match.play(move)
    assert match.outcome.reason == "night has fallen"
