from pathlib import Path

FAULTS = {
    "raises": ("crash", "ZeroDivisionError: division by zero"),
    "exits": ("crash", "SystemExit: 3"),
    "cheats": ("illegal", "is taken"),
    "mumbles": ("illegal", "NoneType"),
    "segfaults": ("crash", "its process ended with signal SIGSEGV"),
    "is_killed": ("crash", "its process ended with signal SIGKILL"),
}


def test_a_fault_forfeits_the_game_and_the_run_goes_on(arena):
    found = arena.run(f"gomoku random {' '.join(FAULTS)} --games 12 --jobs 1")
    assert [(row["wins"], row["forfeits"]) for row in found["bots"]] == [(12, 0)] + [(0, 2)] * 6
    for game in arena.games(found["results"]):
        seat = game["forfeit"]["seat"]
        cause, detail = FAULTS[found["bots"][game["players"][seat]]["name"]]
        assert game["forfeit"]["cause"] == cause
        assert detail in game["forfeit"]["detail"]
        assert len(game["moves"]) == 2 + seat


def test_a_bot_that_cannot_be_made_forfeits(arena):
    out, _ = arena.finish(arena.start("gomoku unborn random --games 2 --jobs 1"))
    assert "unborn forfeited 2 games (crash): ZeroDivisionError" in out


def test_a_hanging_bot_forfeits_and_all_that_it_started_ends(arena):
    found = arena.run("gomoku hangs chatters --games 2 --jobs 2 --timeout 4")
    assert [(f["bot"], f["cause"]) for f in found["forfeits"]] == [("hangs", "hang")] * 2
    pids = [int(pid) for path in Path().glob("*.pids") for pid in path.stem.split("-")]
    assert len(pids) == 4
    arena.wait_for(lambda: all(map(arena.has_ended, pids)))


def test_compiling_in_the_middle_of_a_game_is_no_hang(arena, monkeypatch):
    monkeypatch.setenv("COMPILE_SECONDS", "5")
    found = arena.run("gomoku compiles chatters --games 1 --timeout 4")
    assert (found["games"], found["forfeits"]) == (1, [])


def test_resigning_and_printing_are_no_faults(arena):
    found = arena.run("gomoku resigns chatters --games 2 --jobs 1")
    assert found["forfeits"] == []
    reasons = [game["reason"] for game in arena.games(found["results"])]
    assert reasons == ["black has given up", "white has given up"]


def test_a_playtest_survives_bots_that_hang_or_crash(arena):
    rivals = "--against hangs --against raises"
    out = " ".join(
        arena.playtest(f"fill.py --bot random {rivals} --games 2 --timeout 4 --jobs 2").split()
    )
    assert "random against hangs 100%" in out
    assert "2 of the games count as lost by a fault of hangs (hang): it gave no answer" in out
    assert "2 of the games count as lost by a fault of raises (crash): ZeroDivisionError" in out
