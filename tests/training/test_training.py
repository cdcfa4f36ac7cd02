"""Self-play in machine code."""

import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from attrs import evolve, frozen

import pegbox as pb
from pegbox_bots.learning.training import Goal, Trainer
from pegbox_bots.learning.untrained import untrained
from pegbox_bots.learning.weights import Effort, WeightsFile

PAIR = Path(__file__).parents[2] / "plugins/tools/bots/tests/bots/learning/samples/pair.py"
BOARD = pb.grid(3, 1)
ROLL = pb.Kind("roll:{1..3}")


@frozen
class Stakes:
    chips: pb.Counts
    seat: pb.Seat = 0
    steps: int = 0
    gains: tuple[int, ...] = (0, 0, 0)


@frozen
class Wheel(pb.Rules, pb.Payoffs):
    """Each of three seats stakes two chips. The wheel favours c1, and pays the chips there."""

    board, seats, kinds = BOARD, ("red", "green", "blue"), (pb.PLACE, ROLL)
    colours = (pb.PieceType("", "chip"),)
    payoff_range = (0, 2)

    def start(self, chance):
        return Stakes(pb.Counts())

    def turn(self, state):
        return pb.CHANCE if state.steps == 2 else state.seat % 3

    def pieces(self, state, seat):
        return (state.chips,)

    def moves(self, state):
        if state.steps == 2:
            for side in range(1, 4):
                yield pb.Move(ROLL, piece=side)
        elif state.seat < 3:
            yield pb.Moves(pb.PLACE, targets=BOARD.cells)

    def weight(self, state, move):
        return 6 if move.piece == 3 else 1

    def play(self, state, move):
        if move.kind == pb.PLACE:
            return evolve(state, chips=state.chips.plus(move.target), steps=state.steps + 1)
        gains = pb.replaced(state.gains, state.seat, state.chips[BOARD.cell_at(move.piece - 1)])
        return Stakes(pb.Counts(), state.seat + 1, 0, gains)

    def outcome(self, state):
        return pb.Outcome.by_score(state.gains, "all have spun") if state.seat == 3 else None


def trained(rules, games, threads):
    learned, effort, goal = untrained(rules, seed=1), Effort(seed=1), Goal(games, None)
    trainer = Trainer(rules, learned)
    with ThreadPoolExecutor(threads) as pool:
        while goal.share_done(effort) < 1:
            effort = trainer.stage(effort, goal, pool)
    assert effort.games == effort.finished == games
    return learned


def test_dice_counts_payoffs_three_seats_and_long_turns_are_learned_alike_on_any_threads():
    rules = Wheel()
    learned, again = (trained(rules, 20_000, threads) for threads in (1, 3))
    assert [part.tobytes() for part in learned.model.parts] == [
        part.tobytes() for part in again.model.parts
    ]
    evaluator, match = learned.evaluator(), pb.Match(rules, seed=1)
    while not match.outcome:
        view = match.view(match.turn)
        after = [rules.play(view.state, pb.Move(pb.PLACE, target=c)) for c in pb.each(BOARD.cells)]
        a1, b1, c1 = (evaluator.judge(rules, state, view.seat) for state in after)
        assert c1 > max(a1, b1) + 0.5
        match.play("c1")


def test_a_killed_run_carries_on_to_the_same_file(tmp_path):
    def command(out):
        words = f"train {PAIR} -o length=9 --games 150000 --seed 3 --json --out {out}"
        saving_often = "import pegbox_bots.learning.run as run; run._SAVE_SECONDS = 0"
        main = f"{saving_often}; from pegbox_cli.main import main; main()"
        return [sys.executable, "-c", main, *words.split()]

    def finish(out):
        return subprocess.run(command(out), capture_output=True, text=True, check=True, timeout=300)

    whole, killed = tmp_path / "whole", tmp_path / "killed"
    report = json.loads(finish(whole).stdout)
    assert (report["games"], report["trial"]["games"] > 0) == (150_000, True)

    unfinished = tmp_path / "killed.unfinished"
    with subprocess.Popen(command(killed), stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            if unfinished.exists() and WeightsFile.read(unfinished).header.effort.games:
                process.kill()
            time.sleep(0.005)
    assert not killed.exists()
    assert "Carrying on after" in finish(killed).stderr
    assert killed.read_bytes() == whole.read_bytes()
    assert not unfinished.exists()
