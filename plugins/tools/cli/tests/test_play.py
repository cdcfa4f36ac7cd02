import pytest

import pegbox
from pegbox_cli.playing.players import menu_bots, read_players

PEOPLE = ("--players", "human,human")
OTHELLO = ("reversi", "-o", "opening=othello")
RED_MUST_PASS = ["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1"]


@pytest.fixture
def played(run, rescued):
    """Gives the steps that a session leaves behind."""

    def played(*args, typed):
        run("play", *args, typed=typed)
        (match,) = rescued()
        return [step.text for step in match.history]

    return played


def test_a_person_starts_against_bots_that_do_not_wait_for_a_compiler(run, rescued, bots):
    run("play", "chinese-checkers", "-o", "players=3", "--seconds", "2", typed=["d1-e5"])
    (match,) = rescued()
    assert match.info["players"] == ["human", "medium", "medium"]
    assert [step.seat for step in match.history] == [0, 1, 2]
    assert {(b.settings.wait, b.settings.seconds, b.is_closed) for b in bots} == {(False, 2, True)}


def test_bots_alone_play_to_the_end_without_learning_the_seed(run, rescued, bots):
    shown = run("play", "reversi", "-o", "size=4", "--players", "strong,medium", "--seed", "7")
    assert "win" in shown.stdout.splitlines()[-1]
    assert not rescued()
    assert all(bot.settings.wait for bot in bots)
    assert len({7, None, *(bot.settings.seed for bot in bots)}) == 4


def test_the_players_named_set_their_number(run, rescued):
    run("play", "leapfrog", "--players", "Human, medium,human")
    assert rescued()[0].rules.options["players"] == 3


def test_an_option_may_depend_on_the_number_of_players_named(run, rescued):
    run("play", "chinese-checkers", "-o", "teams=true", "--players", "human,human,human,human")
    assert len(rescued()[0].rules.seats) == 4


def test_a_typo_asks_again(run, rescued):
    typed = ["a1", "hnit", "", "x" * 20_000, "\x1b[2J", "undo", "D3"]
    shown = run("play", *OTHELLO, *PEOPLE, typed=typed).stdout
    assert all(part in shown for part in ("a1 turns no", "Did you mean hint?", "no move to take"))
    assert "\x1b" not in shown
    assert [step.text for step in rescued()[0].history] == ["d3"]


def test_piped_input_may_come_from_any_editor(played):
    assert played("go", *PEOPLE, typed=b"\xef\xbb\xbfe5\r\n\xff\r\n  C3  ") == ["e5", "c3"]


def test_a_move_may_be_typed_with_spaces(played):
    assert played("halma", *PEOPLE, typed=["b2 d2", "g7 - e7"]) == ["b2-d2", "g7-e7"]


def test_moves_hint_rules_and_help_change_nothing(run, rescued):
    typed = ["moves", "c1", "moves d1", "hint", "rules", "help", "quit", "d1-e5"]
    shown = run("play", "chinese-checkers", typed=typed).stdout
    legal = rescued()[0].legal()
    assert f"Moves: {' '.join(legal)}\n" in shown
    assert "Type the whole move: c1-e5 c1-e7\n" in shown
    assert "Moves: d1-e5 d1-e6\n" in shown
    assert f"Hint: {legal[0]}\n" in shown
    assert all(part in shown for part in ("Options:", "give up"))
    assert not rescued()[0].history


def test_a_forced_pass_is_played_for_the_person(played):
    assert played(*OTHELLO, *PEOPLE, typed=RED_MUST_PASS) == [*RED_MUST_PASS, "pass"]


def test_undo_passes_over_a_forced_pass(played):
    assert played(*OTHELLO, *PEOPLE, typed=[*RED_MUST_PASS, "undo"]) == RED_MUST_PASS[:-1]


def test_undo_takes_back_the_bot_s_reply_too(played):
    assert played("gomoku", typed=["e5", "e6", "undo"]) == ["e5", "a1"]


def test_undo_takes_back_a_whole_turn(played):
    opening = ["a1", "b2", "d1", "b4"]
    assert played("morris", *PEOPLE, typed=[*opening, "g1", "xb2", "undo"]) == opening


def test_undo_takes_back_one_step_of_a_player_who_is_alone(played, sketch):
    alone = sketch(
        '("fox", "goose")', '("fox",)\n    colours = ("fox", "goose")\n    turn = lambda *_: 0'
    )
    assert played(alone, typed=["York", "Ely", "undo"]) == ["York"]


def test_undo_leaves_a_bot_s_first_move(played):
    assert played("gomoku", "--players", "medium,human", typed=["undo"]) == ["a1"]


def test_resigning_ends_the_match(run):
    assert "White wins" in run("play", "go", "--save", "m.json", typed=["resign"]).stdout
    assert pegbox.Match.load("m.json").resigned == 0


def test_a_bot_may_resign(run):
    assert "Black wins" in run("play", "go", "--players", "human,says:resign", typed=["e5"]).stdout


def test_a_failing_bot_does_not_lose_the_match(run, rescued, bots):
    result = run("play", "go", "--players", "human,says:e5", typed=["e5"], fails=True)
    assert "says:e5 chose 'e5'" in result.stderr
    assert len(rescued()[0].history) == 1
    assert bots[0].is_closed


def test_far_faces_are_shown_only_with_the_aid(run):
    command = ("play", "gaya", "-o", "first=0")
    forgetful = run(*command, typed=["d4=BR"]).stdout
    assert "d4=??" in forgetful
    assert "d4=BR" not in forgetful
    assert "Br" not in forgetful
    for helped in (run(*command, "--aid", typed=["d4=BR"]), run(*command, typed=["d4=BR", "aid"])):
        assert "d4=BR" in helped.stdout
        assert "Br" in helped.stdout


def test_a_hand_over_takes_no_line_of_piped_input(played):
    typed = ["d4=RB", "c3=BB", "", "flip:c3"]
    assert played("gaya", "-o", "first=0", *PEOPLE, typed=typed) == ["d4=RB", "c3=BB", "flip:c3"]


@pytest.mark.parametrize(
    ("listed", "arguments"),
    [
        ("human,says:katago -override-config a=1,b=2", ["katago -override-config a=1,b=2"]),
        ("says:x a=1,b=2,Human", ["x a=1,b=2"]),
        ("human,says:x 'a,human' \"b,strong\"", ["x 'a,human' \"b,strong\""]),
        ('human, "says:x,human"', ["x,human"]),
        ("human,says:Ann's,says:Bob's", ["Ann's", "Bob's"]),
    ],
)
def test_a_comma_may_belong_to_a_bots_argument(listed, arguments):
    players = read_players(listed)
    assert [name.partition(":")[2] for name in players if name != "human"] == arguments
    assert players.count("human") == 1


def test_a_slip_after_a_bots_argument_is_still_found():
    with pytest.raises(pegbox.NotFoundError, match="did you mean human"):
        read_players("says:x,humna")


def test_a_bot_is_offered_and_seated_only_in_its_own_games(run, offer):
    kinds = [
        pegbox.BotType("picky", "", print, games=["go"]),
        pegbox.BotType("baseline", "", print, in_menus=False),
    ]
    offer(type("Plugin", (), {"pegbox_bots": pegbox.hookimpl(lambda self: kinds)})())
    assert {*menu_bots(pegbox.load("go"))} - {*menu_bots(pegbox.load("gomoku"))} == {"picky"}
    assert "baseline" not in menu_bots(pegbox.load("go"))
    refusal = run("play", "gomoku", "--players", "human,picky", fails=True)
    assert "picky does not play gomoku, only go" in refusal.stderr
