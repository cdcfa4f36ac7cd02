import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import pytest

import pegbox
from pegbox_web.bots.pool import BotPool
from pegbox_web.errors import RefusedError
from pegbox_web.settings import Limits, Settings
from pegbox_web.threads import supervised

UNRULY = str(Path(__file__).with_name("unruly.py"))


@pytest.fixture(autouse=True)
def _traces_go_to(tmp_path, monkeypatch):
    monkeypatch.setenv("UNRULY", str(tmp_path))


def wait_for(path):
    deadline = time.monotonic() + 90
    while not path.exists():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_alone_at_the_table_undo_takes_back_one_step(launch, tmp_path):
    source = Path(UNRULY).read_text().replace("seats =", 'seats = ("red",)\n    colours =')
    source = source.replace("state.after(", "pegbox.Position(")
    (tmp_path / "alone.py").write_text(source)
    table = launch(str(tmp_path / "alone.py")).start("unruly", ["human"]).play("d1 e1")
    assert table.undo(0).json()["step"] == 1


def test_failing_rules_spoil_only_their_own_move(launch, tmp_path):
    api = launch(UNRULY)
    table, other = api.start("unruly"), api.start("unruly")
    for trap in ("b1", "c1"):
        answer = table.move(0, trap, 0)
        assert answer.status_code == 500
        assert "secret" not in answer.text
    assert "KeyError: 'a secret'" in (tmp_path / "server.log").read_text()
    assert table.move(0, "d1", 0).status_code == 200

    with ThreadPoolExecutor() as pool:
        hung = pool.submit(table.move, 1, "a1", 1)
        wait_for(tmp_path / "rules")
        assert other.move(0, "e1", 0).status_code == 200
        assert not hung.done()
        api.process.kill()


def test_a_bot_is_offered_and_seated_only_in_its_own_games(launch):
    api = launch(UNRULY)
    menus = {game: list(api.get(f"games/{game}").json()["bots"]) for game in ("gomoku", "go")}
    assert {*menus["gomoku"]} - {*menus["go"]} == {"picky"}
    assert {*api.get("server").json()["bots"]} - {*menus["gomoku"]} == {"mcts"}
    api.start("gomoku", ["human", "picky"])
    refused = api.post("matches", json={"game": "go", "players": ["human", "picky"]})
    assert "the bot picky does not play go" in refused.text


def test_a_failing_bot_spoils_only_its_own_move(launch, tmp_path):
    api = launch(UNRULY)

    def first_move(bot):
        table = api.start(players=[bot, "human"])
        return table.wait_for(lambda view: view["turn"] != 0)

    for bot in ("raising", "cheating", "dying"):
        assert first_move(bot)["notice"].startswith(f"the bot {bot} failed")
    assert first_move("meek")["outcome"]["reason"] == "black has given up"

    hung = api.start(players=["hanging", "human"])
    wait_for(tmp_path / "bot")
    view = first_move("chatty")
    assert (view["pieces"], view["notice"]) == ({"a1": "black"}, None)
    assert hung.view()["step"] == 0


def test_a_bot_that_opens_against_a_person_does_not_queue_with_bots_alone(serve, monkeypatch):
    monkeypatch.setattr("pegbox_web.bots.turns._THINKING_AMONG_BOTS", 0)
    api = serve()
    made = api.post("matches", json={"game": "gomoku", "players": ["random", "human"]}).json()
    api.sit(made | {"invites": []}).wait_for(lambda view: view["step"] == 1)


def test_an_endless_loop_is_stopped_at_the_limit():
    stopped = Event()

    def spin():
        try:
            while True:
                pass
        finally:
            stopped.set()

    with pytest.raises(RefusedError, match=r"stopped at its limit of 0\.5 seconds"):
        asyncio.run(supervised(spin, 0.5))
    assert stopped.wait(60)


def test_a_quick_job_overtakes_any_number_of_hung_ones():
    async def overtake():
        released = Event()
        hung = [asyncio.create_task(supervised(released.wait, 90)) for _ in range(20)]
        await asyncio.sleep(0)  # they are first in line
        await supervised(released.set, 90)
        return await asyncio.gather(*hung)

    assert asyncio.run(overtake()) == [True] * 20


def test_a_bot_is_stopped_at_the_limit(tmp_path):
    async def ask():
        limits = Limits(bot_grace_seconds=0.3)
        pool = BotPool(Settings(database=tmp_path, sketches=(UNRULY,), limits=limits))
        move = await pool.choose("hanging", pegbox.Match(pegbox.load("gomoku")).view(0), 0.1)
        pool.close()
        return move

    assert asyncio.run(ask()) is None


def test_a_hung_bot_has_its_grace_once(tmp_path, monkeypatch):
    async def ask():
        pool, waits = BotPool(Settings(database=tmp_path)), []
        start = asyncio.get_running_loop().time()

        async def hang(owner, question, deadline):
            waits.append(deadline - start)
            raise TimeoutError

        monkeypatch.setattr(pool, "_ask", hang)
        assert await pool.choose("random", view, 1) is None
        return waits, asyncio.get_running_loop().time() - start

    view = pegbox.Match(pegbox.load("gomoku")).view(0)
    (shared, alone), taken = asyncio.run(ask())
    assert shared < alone
    assert 21 <= alone + 0.01 <= 21.02 + taken


def test_a_frozen_bot_holds_up_no_bot_of_another_package(tmp_path):
    async def ask():
        limits = Limits(bot_grace_seconds=100)
        pool = BotPool(Settings(database=tmp_path, sketches=(UNRULY,), limits=limits))
        view = pegbox.Match(pegbox.load("gomoku")).view(0)
        stuck = asyncio.create_task(pool.choose("freezing", view, None))
        await asyncio.to_thread(wait_for, tmp_path / "frozen")
        assert await pool.choose("random", view, None) in view.legal
        assert not stuck.done()
        stuck.cancel()
        pool.close()

    asyncio.run(ask())
