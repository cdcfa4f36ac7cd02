from pathlib import Path

import pytest

from pegbox import RecordError, formats


@pytest.fixture(scope="session")
def read_all():
    def read_all(data, encoding=None, **options):
        data = data.encode() if isinstance(data, str) else data
        return list(formats.read(data, "f", options, encoding=encoding))

    return read_all


@pytest.fixture(scope="session")
def read(read_all):
    """The one game of a file. A bad one raises."""

    def read(data, **options):
        (game,) = read_all(data, **options)
        if isinstance(game, RecordError):
            raise game
        return game

    return read


@pytest.fixture(scope="session")
def sample(read):
    """The game of a file in `samples`."""
    return lambda name: read((Path(__file__).parent / "samples" / name).read_bytes())


@pytest.fixture(scope="session")
def write():
    def write(name, *matches):
        return next(form for form in formats.installed() if form.name == name).write(matches)

    return write


@pytest.fixture(scope="session")
def steps():
    return lambda match: " ".join(step.text for step in match.history)
