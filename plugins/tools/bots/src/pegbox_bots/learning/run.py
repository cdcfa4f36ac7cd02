"""One run of training: its stages, the file that lets it resume, and its reports."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from math import inf
from pathlib import Path
from time import perf_counter
from typing import Any

from attrs import evolve

from pegbox import RecordError, Rules
from pegbox_bots.learning.evaluator import Learned
from pegbox_bots.learning.subject import Subject
from pegbox_bots.learning.training import Goal, Trainer
from pegbox_bots.learning.trial import Score, Trial
from pegbox_bots.learning.untrained import untrained
from pegbox_bots.learning.weights import Effort, Header, WeightsFile, write_exactly, write_rounded

_REPORTS = 4
_TRIAL_SHARE = 0.1  # of the time, for the trials on the way
_LAST_TRIAL_SECONDS = 4.0
_SAVE_SECONDS = 2.0


class Run:
    """Carries on from `unfinished` if that exists. Making one waits for the compiler."""

    def __init__(self, rules: Rules[Any], subject: Subject, seed: int, out: Path) -> None:
        self._out, self.unfinished = out, out.with_name(f"{out.name}.unfinished")
        if self.unfinished.exists():
            self.effort, learned = self._resumed(rules, subject, seed)
        else:
            self.effort, learned = Effort(seed), untrained(rules, seed)
        self._subject, self._learned = subject, learned
        self._trainer, self._trial = Trainer(rules, learned), Trial(rules, learned)
        self._save()  # a bad folder shows before the work

    def train(
        self,
        goal: Goal,
        threads: int,
        on_stage: Callable[[float], None],
        on_report: Callable[[float, Score | None], None],
    ) -> None:
        """Train up to `goal`, and write the file. The callbacks get the share that is done."""
        credit = 0.0
        with ThreadPoolExecutor(threads) as pool:
            try:
                while (before := goal.share_done(self.effort)) < 1:
                    started = perf_counter()
                    self.effort = self._trainer.stage(self.effort, goal, pool)
                    done, paused = goal.share_done(self.effort), perf_counter()
                    credit += _TRIAL_SHARE * (paused - started)
                    on_stage(done)
                    if paused - self._saved >= _SAVE_SECONDS:
                        self._save()
                    if int(before * _REPORTS) < int(done * _REPORTS) < _REPORTS:
                        on_report(done, self._quick_trial(credit, goal))
                    credit -= (spent := perf_counter() - paused)
                    self.effort = evolve(self.effort, seconds=self.effort.seconds + spent)
            finally:
                self._trainer.stop[0] = 1
        write_rounded(self._out, self._header, self._learned.model)
        self.unfinished.unlink(missing_ok=True)

    def last_trial(self) -> Score:
        """How the model plays now, from a trial that is no longer than its training was."""
        return self._trial.play(min(self.effort.seconds, _LAST_TRIAL_SECONDS))

    def _quick_trial(self, credit: float, goal: Goal) -> Score | None:
        limit = _TRIAL_SHARE * goal.seconds if goal.seconds else inf
        try:
            return self._trial.play(credit, limit) if credit > 0 else None
        except TimeoutError:  # its games are so long that they would use up the time to train
            return None

    @property
    def _header(self) -> Header:
        return Header(self._subject, self.effort, self._learned.encoding.design)

    def _save(self) -> None:
        write_exactly(self.unfinished, self._header, self._learned.model)
        self._saved = perf_counter()

    def _resumed(self, rules: Rules[Any], subject: Subject, seed: int) -> tuple[Effort, Learned]:
        try:
            file = WeightsFile.read(self.unfinished)
            learned, effort = file.learned_for(rules), file.header.effort
            if (effort.seed, file.header.subject.options) != (seed, subject.options):
                raise RecordError(f"{file.path}: it is from a run with another seed or options")
        except RecordError as error:
            raise RecordError(f"{error}. Delete it to start afresh.") from None
        return effort, learned
