"""Rules that cannot run as machine code still run, and `pegbox bench` says why."""

import json
import sys
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

import pegbox
from pegbox_native.bench import bench

PLACED = "placed = state.theirs.bit_count()"
WITH_A_LIST = (PLACED, "placed = len([cell for cell in range(8) if state.theirs >> cell & 1])")
OVERFLOWING = (PLACED, "placed = state.theirs.bit_count() * 2**62 * 5 // 5 // 2**62")


@pytest.fixture
def run_bench(write_game, monkeypatch):
    """Runs `pegbox bench` on an edited Counting; gives the file and what was printed."""
    monkeypatch.setattr(pegbox, "register", lambda game: None)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def run(edits, *arguments):
        path = write_game(*edits)
        result = CliRunner().invoke(bench, [str(path), "--seconds", "0.01", *arguments])
        assert result.exit_code == 0, result.output
        return path, result.output

    return run


@pytest.mark.parametrize(
    ("edit", "reason"),
    [(WITH_A_LIST, "cannot make a list"), (OVERFLOWING, "a number outgrows its machine word")],
)
def test_rules_that_do_not_compile_or_overflow_run_in_python(counting, edit, reason):
    rules = counting(edit)()
    engine = pegbox.engine(rules)
    assert engine.name == "python"
    assert reason in engine.obstacle.reason
    assert engine.playouts(20, seed=3) == pegbox.Engine(rules).playouts(20, seed=3)
    assert engine.perft(6) == 0


def with_state(field, played="state.after(state.mine | move.target, state.theirs)"):
    return [
        ("BONUS = 0", f"BONUS = 0\n@frozen\nclass State(Position):\n    {field}"),
        ("return Position()", "return State()"),
        ("state.after(state.mine | move.target, state.theirs)", played),
    ]


GROWING = "State(state.theirs, state.mine | move.target, 1 - state.seat, (*state.log, 1))"
PLAIN_CLASS = "type('Plain', (), dict(theirs=255, occupied=255, seat=0))()"


@pytest.mark.parametrize(
    ("edits", "reason", "line"),
    [
        (with_state("seen: frozenset = frozenset()"), "cannot hold a frozenset", "seen: frozenset"),
        (with_state("log: tuple = ()", GROWING), "tuples of different lengths", "return State(s"),
        ([("Position()", PLAIN_CLASS)], "cannot hold a Plain", "def start("),
        ([(PLACED, "placed = 1 // state.seat")], "raised ZeroDivisionError", "placed = 1 //"),
    ],
    ids=["field", "growing", "class", "error"],
)
def test_a_fault_of_the_state_names_a_line_of_the_author(counting, edits, reason, line):
    said, source = str(pegbox.engine(counting(*edits)()).obstacle).splitlines()
    assert reason in said
    assert source.strip().startswith(line)


def test_a_fault_in_the_rules_reaches_the_caller_as_in_python(counting):
    engine = pegbox.engine(counting((PLACED, "placed = state.missing"))())
    with pytest.raises(AttributeError, match="missing"):
        engine.playouts(1)


def test_a_file_that_has_changed_since_its_import_is_not_compiled(write_game):
    path = write_game()
    rules = __import__(path.stem).Counting()
    write_game((">= self.goal", "> self.goal"), path=path)
    engine = pegbox.engine(rules)
    assert "has changed since it was imported" in engine.obstacle.reason
    assert engine.playouts(1).steps == 5


def test_bench_names_the_line_that_does_not_compile(run_bench):
    path, printed = run_bench([WITH_A_LIST])
    line = path.read_text().splitlines().index(f"        {WITH_A_LIST[1]}") + 1
    assert f"{path}, line {line}: machine code cannot make a list\n    {WITH_A_LIST[1]}" in printed


def test_bench_blames_the_authors_line_for_what_fails_inside_the_core(run_bench):
    call = "placed = len(self.board.names(state.theirs))"
    _, printed = run_bench([(PLACED, call)], "--json")
    assert json.loads(printed)["obstacle"].endswith(call)


def test_bench_names_the_line_that_keeps_a_search_in_python(run_bench, monkeypatch):
    def score(rules, state):
        return len(sorted((state.seat, 2)))

    def choose(view):
        return pegbox.engine(view.rules).compile(score, view.rules)(view.state)

    monkeypatch.setattr(pegbox, "bot", lambda name, **_: SimpleNamespace(choose=choose))
    _, printed = run_bench([])
    assert "the bots search in Python" in printed
    assert "`sorted` has no machine code\n    return len(sorted(" in printed


@pytest.mark.parametrize("seconds", ["0", "nan", "inf"])
def test_bench_refuses_a_time_that_is_none(write_game, monkeypatch, seconds):
    monkeypatch.setattr(pegbox, "register", lambda game: None)
    result = CliRunner().invoke(bench, [str(write_game()), "--seconds", seconds])
    assert (result.exit_code, "--seconds" in result.output) == (2, True)


def test_bench_times_both_engines(run_bench, monkeypatch):
    monkeypatch.setattr(pegbox, "bot", lambda name, **_: pegbox.game("no bot is installed"))
    figures = json.loads(run_bench([], "--json", "-o", "goal=2")[1])
    assert figures["obstacle"] is figures["search_obstacle"] is None
    for name in ("python", "native"):
        assert figures[name]["steps"] == pytest.approx(3 * figures[name]["games"])
