"""Counting what is in use, to refuse at once whatever would be one too many."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from math import inf

from pegbox_web.errors import RefusedError


def check_limit(used: float, most: float, whose: str, what: str) -> None:
    """Raises a 429 `RefusedError` if there is no room for one more."""
    if used >= most:
        reason = f"{whose} reached the limit of {most:,.0f} {what}"
        raise RefusedError(HTTPStatus.TOO_MANY_REQUESTS, reason)


class Quota:
    """How many of one thing a server allows at once, and how many of them one holder may have."""

    def __init__(self, what: str, most: float, most_each: float = inf) -> None:
        self.used = 0
        self._what, self._most, self._most_each = what, most, most_each
        self._held: Counter[str] = Counter()

    @contextmanager
    def take(self, holder: str = "") -> Iterator[None]:
        """Holds one place. Raises a 429 `RefusedError` if there is none."""
        check_limit(self._held[holder], self._most_each, "you have", self._what)
        check_limit(self.used, self._most, "the server has", self._what)
        self.used += 1
        self._held[holder] += 1
        try:
            yield
        finally:
            self.used -= 1
            self._held[holder] -= 1
            if not self._held[holder]:
                del self._held[holder]
