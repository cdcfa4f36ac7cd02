import copy
import pickle

import numpy as np
import pytest
from attrs import evolve, frozen

import pegbox
import pegbox_gym
from pegbox import MoveError, NotFoundError, OptionError


def plane(env, agent, name):
    return env.observe(agent)["observation"][..., env.planes.index(name)]


def endings(env):
    found = {}
    for agent in env.agent_iter():
        found[agent] = env.last()[1:4]
        env.step(None)
    return found


def test_options_set_the_spaces():
    env = pegbox_gym.env("go", size=7, compiled=False)
    assert env.possible_agents == ["player_0", "player_1"]
    assert env.action_space("player_0").n == 2 * 49 + 3  # place or mark; pass, accept and resume
    assert env.observation_space("player_0")["observation"].shape == (7, 7, len(env.planes))


def test_planes_go_round_the_table_from_the_viewer(after):
    env = after("a9 j1 e5", "go")
    assert np.argwhere(plane(env, "player_1", "pieces of seat +0")).tolist() == [[0, 8]]
    assert np.argwhere(plane(env, "player_1", "pieces of seat +1")).tolist() == [[4, 4], [8, 0]]
    assert plane(env, "player_0", "pieces of seat +0").sum() == 2
    assert plane(env, "player_0", "seat +1 is to move").all()
    assert plane(env, "player_1", "viewer is seat 1").all()


def test_the_rest_of_the_state_has_planes_too(after):
    env = after("b1", "go", setup="black=a2 white=a1 turn=black")
    assert (plane(env, "player_1", "state.prisoners[0]") == 1).all()


def test_a_board_that_is_no_grid_is_one_column(after):
    assert after("", "morris").observe("player_0")["observation"].shape[:2] == (24, 1)


def test_a_far_face_shows_only_to_the_seat_that_sees_it(after):
    red, blue = (after(f"a1={faces}", "gaya", first=0) for faces in ("RR", "BR"))
    same = [
        np.array_equal(red.observe(agent)["observation"], blue.observe(agent)["observation"])
        for agent in red.agents
    ]
    assert same == [False, True]


def test_only_the_seat_to_move_has_a_mask(after):
    env = after("e5", "go")
    assert [env.observe(agent)["action_mask"].sum() for agent in env.agents] == [0, 81]


@pytest.mark.parametrize(("ko", "may_retake"), [("simple", 1), ("superko", 0)])
def test_the_mask_leaves_out_a_forbidden_repetition(after, ko, may_retake):
    env = after("b1 pass pass resume", "go", "black=a1,b2,c1 white=a2 turn=white", ko=ko)
    assert env.last()[0]["action_mask"][env.action_of("a1")] == may_retake


def test_an_observation_is_the_callers_own(after):
    env = after("e5", "go")
    for array in env.last()[0].values():
        array[:] = 0
    assert all(array.any() for array in env.last()[0].values())


def test_the_winner_gets_one_and_the_loser_minus_one(after):
    env = after("e5 pass pass", "go", agree_dead=False)
    assert endings(env) == {"player_0": (1, True, False), "player_1": (-1, True, False)}
    with pytest.raises(MoveError, match="reset"):
        env.step(0)


def test_a_draw_gives_nothing(after):
    assert set(endings(after("pass pass", "go", agree_dead=False)).values()) == {(0, True, False)}


@pytest.mark.parametrize("most", [2, np.int64(2)])
def test_a_long_game_is_truncated(after, most):
    assert set(endings(after("a1 a2", "go", max_steps=most)).values()) == {(0, False, True)}


@pytest.mark.parametrize(
    ("action", "message"),
    [(40, "e5 is taken"), (-1, "from 0 to 164"), (165, "not 165"), (1.0, "1.0"), (None, "None")],
)
def test_a_bad_action_is_refused_and_changes_nothing(after, action, message):
    env = after("e5", "go")
    with pytest.raises(MoveError, match=message):
        env.step(action)
    assert (env.agent_selection, len(env.match.history)) == ("player_1", 1)


def test_one_seed_fixes_the_games_after_it_and_they_differ(after):
    def starters():
        env = after("", "gaya")
        return [env.reset() or env.agent_selection for _ in range(12)]

    assert starters() == starters()
    assert set(starters()) == {"player_0", "player_1"}


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: pegbox_gym.env("og"), NotFoundError, "no game 'og'"),
        (lambda: pegbox_gym.env("go", board_size=9), OptionError, "size"),
        (lambda: pegbox_gym.env("go", render_mode="x"), OptionError, "ansi"),
        (lambda: pegbox_gym.env("go", max_steps=0), OptionError, "above 0"),
        (lambda: pegbox_gym.env(pegbox.load("go"), size=9), OptionError, "already"),
        (lambda: pegbox_gym.env(pegbox.game("go")), OptionError, "id, or rules"),
        (lambda: pegbox_gym.env(pegbox.game("go").rules), OptionError, "id, or rules"),
        (lambda: pegbox_gym.env("go", compiled=False).step(0), MoveError, "reset"),
        (lambda: pegbox_gym.env("go", compiled=False).last(), MoveError, "reset"),
    ],
)
def test_a_mistake_is_named(make, error, message):
    with pytest.raises(error, match=message):
        make()


def test_text_shows_the_board(after):
    lines = after("a5 b5", "go", size=5, render_mode="ansi").render().splitlines()
    assert ["5", "B", "W", ".", ".", "."] in [line.split()[:6] for line in lines]
    assert lines[-1].startswith("Black to move")


def test_a_human_sees_each_step(after, capsys):
    after("a5 b5", "go", render_mode="human")
    assert capsys.readouterr().out.count(" to move") == 3


def test_rendering_keeps_secrets(after):
    red, blue = (after(f"a1={faces}", "gaya", first=0, render_mode="svg") for faces in ("RR", "BB"))
    assert red.render() == blue.render() != after("", "gaya", first=0, render_mode="svg").render()


def test_a_secret_number_may_be_hidden_as_none():
    @frozen
    class State(pegbox.Position):
        secret: int = 7

    @frozen
    class Guessing(pegbox.Rules[State]):
        board, seats = pegbox.grid(2), ("black", "white")

        def start(self, chance):
            return State()

        def moves(self, state):
            return [pegbox.Moves(pegbox.PLACE, targets=self.board.cells & ~state.occupied)]

        def play(self, state, move):
            return state.after(state.mine | move.target, state.theirs)

        def outcome(self, state):
            return pegbox.Outcome.draw("the board is full")

        def seen(self, state, seat):
            return state if seat == 0 else evolve(state, secret=None)

    env = pegbox_gym.env(Guessing())
    env.reset()
    assert [plane(env, agent, "state.secret").max() for agent in env.agents] == [7, 0]


def test_each_plane_has_its_own_bounds(after):
    env = after("a1", "morris")
    space = env.observation_space("player_0")["observation"]
    bounds = dict(zip(env.planes, zip(space.low[0, 0], space.high[0, 0], strict=True), strict=True))
    assert bounds["pieces of seat +0"] == bounds["state.removing"] == (0, 1)
    assert bounds["viewer is seat 1"] == (0, 1)
    assert bounds["state.my_hand"] == (-65536, 65536)
    scaled = (env.last()[0]["observation"] - space.low) / (space.high - space.low)
    assert scaled[..., :2].sum() == 1
    assert (
        scaled[0, 0, env.planes.index("state.my_hand")]
        > scaled[0, 0, env.planes.index("state.their_hand")]
    )


@pytest.mark.parametrize("compiled", [False, True])
def test_a_match_that_is_held_follows_the_game(after, compiled):
    env = after("e5", "go", compiled=compiled)
    match = env.match
    env.step(env.action_of("c3"))
    assert [step.text for step in match.history] == ["e5", "c3"]


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_by_itself(after, clone):
    env = after("e5", "go")
    other = clone(env)
    other.step(other.action_of("c3"))
    assert (len(env.match.history), len(other.match.history)) == (1, 2)
