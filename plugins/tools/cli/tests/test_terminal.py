"""What needs a real process on a real terminal."""

import signal

import pytest

import pegbox

PEOPLE = ("--players", "human,human")
SECOND_PAGE, FIRST_PAGE, WIPE = "\x1b[?1049h", "\x1b[?1049l", "\x1b[2J\x1b[3J"


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_saves_the_match(terminal, rescued, name):
    number = getattr(signal, name)
    if name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN:
        pytest.skip("the tests run under nohup")
    session = terminal("play", "gomoku", *PEOPLE)
    session.until("black> ")
    session.type("e5\n")
    session.until("white> ")
    session.process.send_signal(number)
    assert FIRST_PAGE in session.until("To resume: ")
    assert session.process.wait() == 128 + number
    assert rescued()[0].view(0).pieces == {"e5": "black"}


def test_a_move_is_in_the_named_file_before_the_next_prompt(terminal):
    session = terminal("play", "gomoku", *PEOPLE, "--save", "m.json")
    session.until("black> ")
    session.type("e5\n")
    session.until("white> ")
    assert pegbox.Match.load("m.json").view(0).pieces == {"e5": "black"}


def test_a_hand_over_leaves_no_secret_behind(terminal):
    session = terminal("play", "gaya", "-o", "first=0", "--aid", *PEOPLE)
    assert SECOND_PAGE in session.until("player 1 is ready. ")
    session.type("\n")
    session.until("player 1> ")
    session.type("d4=RB\n")
    assert "in hand" in session.until("to hand over. ")
    session.type("\n")
    cover = session.until("player 2 is ready. ").rpartition(WIPE)
    assert cover[1]
    assert "d4" not in cover[2]
    assert "in hand" not in cover[2]
    session.type("\n")
    shown = session.until("player 2> ")
    assert "d4=?B" in shown
    session.type("\x10\n")  # the key that recalls the last line
    assert "d4=RB" not in shown + session.until("player 2> ")


def test_perft_shows_progress_and_stops_on_ctrl_c(terminal):
    session = terminal("perft", "go", "9")
    session.until("Counting")
    session.process.send_signal(signal.SIGINT)
    session.until("Stopped.")
    assert session.process.wait() == 130


@pytest.mark.parametrize("last_words", [["quit"], ["a1", "quit"]])
def test_a_terminal_never_erases_what_another_has_saved(terminal, run, rescued, last_words):
    command = ("play", "go", "--players", "human,human", "--save", "m.json")
    first = terminal(*command)
    first.until("black> ")
    first.type("e5\n")
    first.until("white> ")
    run(*command, typed=["c3", "d4"])
    first.type("".join(f"{line}\n" for line in last_words))
    assert "Another program has changed m.json" in first.until("To resume")
    first.process.wait()
    played = [[step.text for step in m.history] for m in (pegbox.Match.load("m.json"), *rescued())]
    assert played == [["e5", "c3", "d4"], ["e5", *last_words[:-1]]]
