import json
import signal
from pathlib import Path

import pegbox
from pegbox_bots.arena import Plan, play_games


def test_a_seed_gives_the_same_games_on_any_number_of_cores(arena):
    run = "leapfrog -o size=6 -o players=3 random medium --iterations 2 --games 4 --opening 3"
    arena.run(f"{run} --jobs 1 --results one")
    arena.run(f"{run} --jobs 2 --results two")
    games = arena.games("one")
    assert games == arena.games("two")
    assert games[0]["moves"][:3] == games[1]["moves"][:3] != games[2]["moves"][:3]


def test_a_killed_run_loses_nothing_and_leaves_no_process(arena):
    run = "gomoku waits random --games 10 --jobs 2"
    Path("gate").touch()
    process = arena.start(run)
    arena.wait_for(lambda: len(arena.waiting_referees()) == 2)
    (path,) = Path().glob("arena-gomoku-*.jsonl")
    process.kill()
    arena.wait_for(lambda: all(map(arena.has_ended, arena.waiting_referees())))
    kept = path.read_bytes()
    assert kept.count(b"\n") > 1
    path.write_bytes(kept + b'{"number": 9, "se')

    Path("gate").unlink()
    assert arena.run(run)["games"] == 10
    assert path.read_bytes().startswith(kept)
    arena.run(f"{run} --results unbroken")
    assert arena.games(path) == arena.games("unbroken")


def test_ctrl_c_prints_the_standings_so_far_and_forfeits_nobody(arena):
    Path("gate").touch()
    process = arena.start("gomoku waits random --jobs 1 --results run")
    arena.wait_for(arena.waiting_referees)
    process.send_signal(signal.SIGINT)
    out, err = arena.finish(process, status=130)
    assert "4 games of gomoku" in out
    assert "The same command carries on" in err
    assert [game["forfeit"] for game in arena.games("run")] == [None] * 4
    assert all(map(arena.has_ended, arena.waiting_referees()))


def test_a_sketch_plays_and_an_edit_makes_another_run(arena):
    run = "fill.py random random --jobs 1 --results run"
    assert arena.run(f"{run} --games 2")["games"] == 2
    assert arena.run(f"{run} --games 5")["games"] == 5
    assert arena.run(f"{run} --games 3")["games"] == 3
    assert [game["number"] for game in arena.games("run")] == [1, 2, 3, 4, 5]
    sketch = Path("fill.py")
    sketch.write_text(sketch.read_text().replace("& 1)", "/ 0)"))
    assert "another run, with sketch" in arena.refuse(run)
    assert "own code failed: ZeroDivisionError" in arena.refuse("fill.py random random --jobs 1")


def test_each_bot_has_its_own_budget_and_file_and_sleep_is_no_cpu_time(arena):
    budgets = "--seconds 0.05,- --iterations -,7 --threads 2 --clock cpu"
    run = f"fill.py naps:a naps:b {budgets} --games 2 --jobs 1"
    Path("a").touch()
    assert "b is missing" in arena.refuse(run)
    Path("b").touch()
    bots = arena.run(run)["bots"]
    assert Path("a").read_text() == "(0.05, None, 2, 'cpu')"
    assert Path("b").read_text() == "(None, 7, 2, 'cpu')"
    assert [bot["name"] for bot in bots] == ["naps:a (seconds=0.05)", "naps:b (iterations=7)"]
    assert all(bot["seconds_per_step"] < 0.2 for bot in bots)


def test_partners_forfeit_together_and_win_together(arena):
    found = arena.run(
        "chinese-checkers -o players=4 -o teams=true raises random --games 2 --jobs 1"
    )
    assert [game["winners"] for game in arena.games(found["results"])] == [[1, 3], [0, 2]]
    assert [(bot["wins"], bot["score"]) for bot in found["bots"]] == [(0, 0), (2, 1)]


def test_a_mistyped_bot_stops_the_run_and_leaves_no_file(arena):
    assert "did you mean random?" in arena.refuse("gomoku random randon --jobs 1")
    assert "at least two bots" in arena.refuse("gomoku random")
    assert not list(Path().glob("arena-*"))


def test_from_python_results_replay_with_chance_and_stop_at_the_limit(arena):
    rules = pegbox.load("gaya")
    for result in play_games(Plan("gaya", ["random"], opening=2), 3, jobs=1):
        assert result.replay(rules).outcome.winners == result.winners
    (cut,) = play_games(Plan("halma", ["random"], limit=7), 1)
    assert (len(cut.moves), cut.winners) == (7, ())


def test_escape_codes_of_a_game_or_a_results_file_are_spelled_out(arena):
    sketch, title = Path("fill.py"), "\x1b]0;title\x07"
    sketch.write_text(
        sketch.read_text().replace('"black"', repr(title)).replace('"a1"', repr(title))
    )
    run = "fill.py raises random --games 2 --jobs 1 --results run"
    arena.run(run)
    results = Path("run")
    results.write_text(results.read_text().replace('"crash"', json.dumps(title)))
    shown = [arena.finish(arena.start(run))[0], arena.playtest("fill.py --games 2 --jobs 1")]
    sketch.write_text(sketch.read_text().replace("return Position()", f"raise OSError({title!r})"))
    shown.append(arena.finish(arena.start("fill.py", command="check"), status=1)[0])
    for text in shown:
        assert "\\x1b]0;title" in text
        assert not {"\x1b", "\x07"} & set(text)
