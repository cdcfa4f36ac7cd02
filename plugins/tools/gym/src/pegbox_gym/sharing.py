"""Whether threads share a step, and who gets which rows. Neither changes a result."""

from collections import deque
from statistics import median

_NUDGE = 0.01  # of an equal share
_LEAST_GAIN = 1.05  # anything less may be noise, and is not worth another core
_SAMPLES = 5  # steps that are timed each way
_WARM_UP = 8  # shared steps until a core that has slept is up to speed
_SHORTEST_SPELL, _LONGEST_SPELL = 16, 512  # steps between two trials


class Balance:
    """Gives the calling thread so many rows that it usually ends last.

    The others start late, as they have to wake up. Waiting for them would cost one more waking.
    """

    def __init__(self, threads: int) -> None:
        self._threads = threads
        self._own = 1.1  # in equal shares

    def ends(self, rows: int) -> list[int]:
        """Where each thread's rows end."""
        own, others = int(rows * self._own / self._threads), self._threads - 1
        return [own + (rows - own) * other // others for other in range(self._threads)]

    def note(self, has_to_wait: bool) -> None:
        """Learn from a step in which the calling thread has just finished its rows."""
        own = self._own + (2 * _NUDGE if has_to_wait else -_NUDGE)
        self._own = max(0.5, min(own, 1.8))


class Stopwatch:
    """Times steps, and now and then tries the other way: a small batch is faster on one thread.

    Attributes:
        shares: whether the threads are to share the next step.
    """

    def __init__(self) -> None:
        self.shares = True
        self._times: deque[float] = deque(maxlen=_SAMPLES)
        self._spell = _SHORTEST_SPELL
        self._left = 2 * _WARM_UP + _SAMPLES  # the first steps also make threads and arrays
        self._to_beat: float | None = None  # during a trial

    def note(self, seconds: float) -> None:
        """Learn from a step that took so long."""
        self._times.append(seconds * _LEAST_GAIN if self.shares else seconds)
        self._left -= 1
        if self._left:
            return
        if self._to_beat is None:
            self.shares, self._to_beat = not self.shares, median(self._times)
            # Even alone, the first step finds its rows in another core's cache.
            self._left = (_WARM_UP if self.shares else 1) + _SAMPLES
            return
        if median(self._times) < self._to_beat:
            self._spell = _SHORTEST_SPELL
        else:
            self.shares, self._spell = not self.shares, min(4 * self._spell, _LONGEST_SPELL)
        self._left, self._to_beat = self._spell, None
