"""What holds for every match of all eight games."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pegbox
from pegbox import Match, MoveError, RecordError

OPTIONS = {
    "chinese-checkers": [{}, {"players": 3}, {"players": 6, "teams": True}, {"sets": 2}],
    "gaya": [{}, {"size": 5}, {"first": 1, "size": 5}],
    "go": [{"size": 5}, {"size": 5, "ko": "superko", "supply": "strict"}, {"handicap": 3}],
    "gomoku": [{}, {"size": 5, "overline": False, "passing": True}],
    "halma": [{}, {"size": 10}],
    "leapfrog": [{}, {"size": 6, "players": 3}, {"size": 6, "forced": True, "scoring": "count"}],
    "morris": [{}, {"flying": True}],
    "reversi": [{}, {"size": 4}, {"opening": "othello", "size": 6}],
}
every_game = pytest.mark.parametrize("game", OPTIONS)
quick = settings(max_examples=20, deadline=None, derandomize=True, database=None)
seeds = st.integers(0, 2**32)


def play_on(match, steps, seed):
    """Play at random, and yield before each step."""
    chooser = random.Random(seed)
    for _ in range(steps):
        if match.outcome:
            return
        yield
        match.play(chooser.choice(match.legal()))


@st.composite
def matches(draw, game):
    match = Match(pegbox.load(game, **draw(st.sampled_from(OPTIONS[game]))), draw(seeds))
    list(play_on(match, draw(st.sampled_from([12, 0, 1, 5, 25, 50, 100])), draw(seeds)))
    return match


def everything(match):
    views = [match.view(seat) for seat in (*range(len(match.rules.seats)), None)]
    return match.state, match.turn, match.outcome, match.legal(), match.to_record(), views


def received(match, seat):
    view = match.view(seat)
    return view, view.as_dict(), view.scene(aid=True)


@every_game
@quick
@given(data=st.data(), steps=st.integers(1, 8), seed=seeds)
def test_undo_restores_everything(game, data, steps, seed):
    match = data.draw(matches(game))
    earlier = [everything(match) for _ in play_on(match, steps, seed)]
    latest = everything(match)
    while earlier:
        match.undo()
        assert everything(match) == earlier.pop()
    list(play_on(match, steps, seed))
    assert everything(match) == latest


@every_game
@quick
@given(data=st.data(), resigns=st.booleans(), seed=seeds)
def test_saving_and_loading_restores_everything(tmp_path_factory, game, data, resigns, seed):
    match, file = data.draw(matches(game)), tmp_path_factory.getbasetemp() / "property.json"
    if resigns and not match.outcome:
        match.resign()
    match.save(file)
    loaded = Match.load(file)
    assert everything(loaded) == everything(match)
    for either in (match, loaded):
        list(play_on(either, 5, seed))
    assert everything(loaded) == everything(match)


@every_game
@quick
@given(data=st.data(), noise=st.text(max_size=8), seed=seeds)
def test_a_refused_move_changes_nothing(game, data, noise, seed):
    match, chooser = data.draw(matches(game)), random.Random(seed)
    notation, legal, before = match.rules.notation, match.legal(), everything(match)
    texts = [notation.text(notation.move(chooser.randrange(notation.count))) for _ in range(10)]
    # Gaya takes the ends of a claim in either order, though it lists only one.
    texts = [text for text in texts if text not in legal and not text.startswith("claim:")]
    # A good first step must not stay behind when the rest of the typed turn is bad.
    texts += [f"{move}{tail}" for move in legal[:2] for tail in ("xz9", "-z9", f"x{move}")]
    for text in [*texts, f"{noise}?"]:
        with pytest.raises(MoveError):
            match.play(text)
    assert everything(match) == before


@every_game
@quick
@given(data=st.data(), seed=seeds)
def test_no_view_depends_on_the_seed(game, data, seed):
    match = data.draw(matches(game))
    twin = Match.from_record(json.loads(json.dumps(match.to_record())) | {"seed": seed})
    for seat in (*range(len(match.rules.seats)), None):
        assert received(twin, seat) == received(match, seat)


@settings(quick, max_examples=60)
@given(data=st.data(), seat=st.sampled_from([0, 1, None]))
def test_no_view_depends_on_a_face_that_its_seat_has_not_seen(data, seat):
    match = data.draw(matches("gaya"))
    if match.outcome:
        match.undo()  # the end reveals everything
    texts, movers = [step.text for step in match.history], [step.seat for step in match.history]
    for index, text in enumerate(texts):
        hole, _, faces = text.partition("=")
        if not faces or movers[index] == seat or (seat is not None and f"flip:{hole}" in texts):
            continue
        changed = f"{hole}={'B' if faces[0] == 'R' else 'R'}{faces[1]}"
        steps = [*texts[:index], changed, *texts[index + 1 :]]
        try:
            twin = Match.from_record(match.to_record() | {"steps": steps})
        except RecordError:
            continue  # the hand held no such pin, or the game would have ended
        if not twin.outcome:
            assert twin.state != match.state
            assert received(twin, seat) == received(match, seat)
