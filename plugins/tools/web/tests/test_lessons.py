"""Lessons over HTTP."""

import attrs
import pytest

import pegbox

OPEN_ENDS = "games/gomoku/lessons/4"


def test_a_game_lists_its_lessons(api):
    assert api.get("games/gomoku").json()["lessons"] is True
    first, *others = api.get("games/gomoku/lessons").json()
    assert (first["title"], set(first), len(others)) == (
        "Five in a row",
        {"title", "say", "praise"},
        3,
    )


@pytest.mark.parametrize(
    ("moves", "verdict", "hint", "steps"),
    [
        ("", "open", "d4", [0]),
        ("d4", "open", "f4", [1, 2]),
        ("d4 f4", "achieved", None, [3]),
        ("a1", "missed", None, [1]),
    ],
)
def test_an_attempt_gives_what_followed_the_last_move(api, moves, verdict, hint, steps):
    answer = api.get(OPEN_ENDS, params={"moves": moves}).raise_for_status().json()
    assert (answer["verdict"], answer["hint"]) == (verdict, hint)
    assert [view["step"] for view in answer["views"]] == steps
    assert api.get("matches").json() == []


@pytest.mark.parametrize(("pin", "hint"), [("e3=BR", "claim:a3-e3"), ("e3=RB", None)])
def test_off_the_solution_a_hint_is_given_only_if_it_leads_to_the_goal(api, pin, hint):
    answer = api.get("games/gaya/lessons/5", params={"moves": pin}).json()
    assert (answer["verdict"], answer["hint"]) == ("open", hint)


def test_a_lesson_shows_no_more_than_its_seat_could_remember(api):
    [view] = api.get("games/gaya/lessons/2").json()["views"]
    backs = {piece["cell"]: piece["back"] for piece in view["scene"]["pieces"]}
    assert backs == {"a3": "red", "b3": None, "c3": "blue", "d3": None}


def test_the_pictures_are_a_position_a_move_and_the_result(api):
    pictures = api.get(f"{OPEN_ENDS}/pictures").json()
    assert [len(picture["drawing"]["pieces"]) for picture in pictures] == [6, 6, 9]


@pytest.mark.parametrize(
    ("path", "status", "reason"),
    [
        ("games/nothing/lessons", 404, "there is no game"),
        ("games/gomoku/lessons/0", 404, "there is no such lesson"),
        ("games/gomoku/lessons/5/pictures", 404, "there is no such lesson"),
        ("games/gomoku/lessons/one", 422, "number"),
        (f"{OPEN_ENDS}?moves=b4", 422, "b4 is taken"),
        (f"{OPEN_ENDS}?moves=a1+a2", 422, "the lesson is over before 'a2'"),
        (f"{OPEN_ENDS}?moves={'a1+' * 700}", 422, "at most 2000 characters"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_request_is_refused_with_its_cause(api, path, status, reason):
    answer = api.get(path)
    assert (answer.status_code, reason in answer.json()["detail"]) == (status, True)


@pytest.mark.parametrize(("lessons", "status"), [(None, 200), ("/secret/gone.toml", 500)])
def test_a_game_is_offered_whatever_its_lessons(api, lessons, status):
    pegbox.register(game := attrs.evolve(pegbox.game("gomoku"), lessons=lessons))
    try:
        answer = api.get("games/gomoku/lessons")
        assert (answer.status_code, "secret" in answer.text) == (status, False)
        assert api.get("games/gomoku").json()["lessons"] is bool(lessons)
    finally:
        pegbox.unregister(game)
