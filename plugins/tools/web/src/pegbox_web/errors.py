"""Why a request gets no for an answer."""

from http import HTTPStatus

from pegbox import PegboxError


class RefusedError(PegboxError):
    """A request cannot be met. The text is for the client to read."""

    def __init__(self, status: HTTPStatus, reason: str) -> None:
        super().__init__(reason)
        self.status = status


class DatabaseError(RefusedError):
    """The database is full, or cannot be reached. Trying again later may work."""

    def __init__(self) -> None:
        super().__init__(HTTPStatus.SERVICE_UNAVAILABLE, "the database cannot be used just now")


class ServeError(PegboxError):
    """The server cannot start."""
