"""Playing one game between bots, in this process."""

import contextlib
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import pegbox
from pegbox_bots.arena.compiling import CompilerWatch
from pegbox_bots.arena.plan import Pairing, Plan
from pegbox_bots.arena.result import Forfeit, Result

_SEEDS = 1 << 31
_LONGEST_DETAIL = 300
_OPENING_STREAM = 1 << 40  # far from the streams that a match takes for chance steps


class _ForfeitError(Exception):
    def __init__(self, seat: int, cause: str, detail: str) -> None:
        printable = "".join(c if c.isprintable() else " " for c in detail[:_LONGEST_DETAIL])
        self.forfeit = Forfeit(seat, cause, printable)


class Referee:
    """Plays one game. It cannot stop a hang, so it `tell`s each move and whose clock is running."""

    def __init__(
        self,
        plan: Plan,
        rules: pegbox.Rules[Any],
        pairing: Pairing,
        watch: CompilerWatch,
        tell: Callable[..., None],
    ) -> None:
        self._plan, self._rules, self._pairing = plan, rules, pairing
        self._watch, self._tell = watch, tell
        self._match = pegbox.Match(rules, seed=pairing.seed)
        self._moves: list[str] = []
        self._times: list[list[float]] = [[] for _ in rules.seats]

    def play(self, bots: contextlib.ExitStack) -> Result:
        """Play the game out. The bots are closed with `bots`."""
        self._open()
        try:
            seated = [self._create(seat, bots) for seat in range(len(self._rules.seats))]
            while (seat := self._match.turn) is not None and len(self._moves) < self._plan.limit:
                self._step(seat, seated[seat])
        except _ForfeitError as error:
            return self._result(error.forfeit)
        return self._result(None)

    def write_off(self, moves: Sequence[str], forfeit: Forfeit) -> Result:
        """The result of a game whose process had to be given up after `moves`."""
        self._moves = list(moves)
        return self._result(forfeit)

    def _open(self) -> None:
        """Play random steps that do not end the game, and pass only where there is no other."""
        match, chance = self._match, pegbox.Chance(self._pairing.seed, _OPENING_STREAM)
        for _ in range(self._plan.opening):
            choices = [text for text in match.legal() if text != pegbox.PASS] or match.legal()
            while choices:
                move = choices.pop(chance.below(len(choices)))
                match.play(move)
                if not match.outcome:
                    self._note(move)
                    break
                match.undo()

    def _create(self, seat: int, bots: contextlib.ExitStack) -> pegbox.Bot:
        plan, pairing = self._plan, self._pairing
        stream = pairing.number * len(pairing.players) + seat
        seed = pegbox.Chance(pairing.seed, -stream).below(_SEEDS)
        name = plan.bots[pairing.players[seat]]
        # A bot that is named wrongly is the user's slip, and stops the run.
        with self._clock(seat, excused=(pegbox.NotFoundError, pegbox.OptionError)):
            bot = pegbox.bot(name, seconds=plan.seconds, iterations=plan.iterations, seed=seed)
        bots.callback(_close, bot)
        return bot

    def _step(self, seat: int, bot: pegbox.Bot) -> None:
        view = self._match.view(seat)
        start = time.perf_counter() - self._watch.seconds
        with self._clock(seat):
            move: object = bot.choose(view)
        self._times[seat].append(time.perf_counter() - self._watch.seconds - start)
        if not isinstance(move, str):
            raise _ForfeitError(seat, "illegal", f"it answered {type(move).__name__}, not a text")
        if move == "resign" and move not in view.legal:
            self._match.resign(seat)
            return
        try:
            self._match.play(move)
        except pegbox.MoveError as error:
            raise _ForfeitError(seat, "illegal", f"{move[:40]!r} was refused: {error}") from None
        self._note(move)

    @contextlib.contextmanager
    def _clock(self, seat: int, excused: tuple[type[Exception], ...] = ()) -> Iterator[None]:
        """Whatever goes wrong in here is the fault of `seat`."""
        self._tell(clock=seat)
        try:
            yield
        except excused:
            raise
        except pegbox.MoveError as error:
            raise _ForfeitError(seat, "illegal", str(error)) from None
        except pegbox.PegboxError as error:
            raise _ForfeitError(seat, "crash", str(error)) from None
        except BaseException as error:
            raise _ForfeitError(seat, "crash", f"{type(error).__name__}: {error}") from None
        finally:
            self._tell(clock=None)

    def _note(self, move: str) -> None:
        self._moves.append(move)
        self._tell(move=move)

    def _result(self, forfeit: Forfeit | None) -> Result:
        rules, pairing = self._rules, self._pairing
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
        )


def _close(bot: pegbox.Bot) -> None:
    with contextlib.suppress(Exception):  # the game is decided, whatever happens here
        getattr(bot, "close", lambda: None)()
