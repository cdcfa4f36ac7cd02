"""Playing one game between bots. This runs in a worker process, which `pool` supervises."""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

import pegbox
from pegbox.text import quoted
from pegbox_bots.arena.fixture import ArenaError, Fixture
from pegbox_bots.arena.points import counted_payoffs
from pegbox_bots.arena.result import Forfeit, Result
from pegbox_cli import find_game
from pegbox_process import current_job

_LONGEST_DETAIL = 300
# A bot that is named wrongly, or given the wrong file or game, is the user's slip: the run stops.
_SLIPS = (pegbox.NotFoundError, pegbox.OptionError, pegbox.RecordError)

_find_game = cache(find_game)


def play(fixture: Fixture, moves: Sequence[str] = (), forfeit: Forfeit | None = None) -> None:
    """A worker's job: play the game out, or write it off as lost by `forfeit` after `moves`.

    It reports each "move", whose "clock" is running, whether it is "compiling", and the "result".
    That comes before the bots are closed, since they may hang there too. Raises `ArenaError`.
    """
    job = current_job()
    try:
        rules = _rules(fixture.plan.game, **fixture.plan.options)
        referee = _Referee(fixture, rules, lambda *event: job.report(event), moves)
        with pegbox.watch_compiling(referee.stopwatch.pause), contextlib.ExitStack() as bots:
            result = referee.result(forfeit or referee.play(bots))
            job.report(("result", fixture.sum_up(result, rules)))
    except pegbox.PegboxError as error:
        raise ArenaError(str(error)) from None
    except Exception as error:
        raise ArenaError(fixture.explain(error)) from None


@cache
def _rules(game: str, /, **options: object) -> pegbox.Rules[Any]:
    return _find_game(game).load(**options)


class _ForfeitError(Exception):
    def __init__(self, seat: int, cause: str, detail: str) -> None:
        printable = "".join(c if c.isprintable() else " " for c in detail[:_LONGEST_DETAIL])
        self.forfeit = Forfeit(seat, cause, printable)


class _Stopwatch:
    """Wall or CPU time, without the stretches in which any thread waits for a compiler."""

    def __init__(self, clock: str, report: Callable[[str, object], None]) -> None:
        self._now = time.process_time if clock == "cpu" else time.perf_counter
        self._report, self._lock = report, threading.RLock()
        self._waiting = 0
        self._counted, self._since = 0.0, self._now()

    def read(self) -> float:
        with self._lock:
            return self._counted + (0 if self._waiting else self._now() - self._since)

    def pause(self, begins: bool) -> None:
        with self._lock:
            self._counted, self._since = self.read(), self._now()
            self._waiting += 1 if begins else -1
            self._report("compiling", self._waiting > 0)


class _Referee:
    def __init__(
        self,
        fixture: Fixture,
        rules: pegbox.Rules[Any],
        report: Callable[[str, object], None],
        moves: Sequence[str],
    ) -> None:
        self.stopwatch = _Stopwatch(fixture.plan.clock, report)
        self._fixture, self._rules, self._report = fixture, rules, report
        self._match = pegbox.Match(rules, seed=fixture.pairing.seed)
        self._moves = list(moves)
        self._times: list[list[float]] = [[] for _ in rules.seats]

    def play(self, bots: contextlib.ExitStack) -> Forfeit | None:
        """Play until the game ends or a seat forfeits. The bots are closed with `bots`."""
        for move in self._fixture.open(self._match):
            self._note(move)
        limit = self._fixture.plan.limit
        try:
            seated = [self._create(seat, bots) for seat in range(len(self._rules.seats))]
            while (seat := self._match.turn) is not None and len(self._moves) < limit:
                self._step(seat, seated[seat])
        except _ForfeitError as error:
            return error.forfeit
        return None

    def _create(self, seat: int, bots: contextlib.ExitStack) -> pegbox.Bot:
        plan, seed = self._fixture.plan, self._fixture.bot_seed(seat)
        place = self._fixture.pairing.players[seat]
        with self._clock(seat):
            pegbox.bot_type(plan.bots[place]).check(self._rules)
            bot = pegbox.bot(plan.bots[place], seed=seed, clock=plan.clock, **plan.budget(place))
        bots.callback(_close, bot)
        return bot

    def _step(self, seat: int, bot: pegbox.Bot) -> None:
        view = self._match.view(seat)
        with self._clock(seat):
            start = self.stopwatch.read()
            move: object = bot.choose(view)
            self._times[seat].append(self.stopwatch.read() - start)
        if not isinstance(move, str):
            raise _ForfeitError(seat, "illegal", f"it answered {type(move).__name__}, not a text")
        try:
            self._match.play_or_resign(move)
        except pegbox.MoveError as error:
            raise _ForfeitError(seat, "illegal", f"{quoted(move)} was refused: {error}") from None
        if self._match.resigned is None:
            self._note(move)

    @contextlib.contextmanager
    def _clock(self, seat: int) -> Iterator[None]:
        """Whatever goes wrong in here is the fault of `seat`, but for the user's slips."""
        self._report("clock", seat)
        try:
            yield
        except _SLIPS:
            raise
        except pegbox.MoveError as error:
            raise _ForfeitError(seat, "illegal", str(error)) from None
        except pegbox.PegboxError as error:
            raise _ForfeitError(seat, "crash", str(error)) from None
        except BaseException as error:
            if self._fixture.is_fatal(error, self._rules):
                raise
            raise _ForfeitError(seat, "crash", f"{type(error).__name__}: {error}") from None
        finally:
            self._report("clock", None)

    def _note(self, move: str) -> None:
        self._moves.append(move)
        self._report("move", move)

    def result(self, forfeit: Forfeit | None) -> Result:
        rules, pairing = self._rules, self._fixture.pairing
        outcome = self._match.outcome or pegbox.Outcome.draw(
            f"the game was stopped after {len(self._moves):,} steps"
        )
        if forfeit:
            losers = rules.team(forfeit.seat)
            winners = [seat for seat in range(len(rules.seats)) if rules.team(seat) != losers]
            reason = f"{rules.seats[forfeit.seat]} forfeits: {forfeit.detail}"
            outcome = pegbox.Outcome(winners, reason)
        return Result(
            pairing.number,
            pairing.seed,
            pairing.players,
            outcome.winners,
            outcome.scores,
            outcome.reason,
            forfeit,
            tuple(round(sum(times) / max(len(times), 1), 6) for times in self._times),
            tuple(self._moves),
            counted_payoffs(self._match, outcome),
        )


def _close(bot: pegbox.Bot) -> None:
    with contextlib.suppress(Exception):  # the game is decided, whatever happens here
        getattr(bot, "close", lambda: None)()
