import importlib
import os
import sys
from itertools import count
from pathlib import Path

import pytest

import pegbox

COUNTING = Path(__file__).with_name("counting.py").read_text()
_numbers = count()


@pytest.fixture(scope="module", autouse=True)
def _own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PEGBOX_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.delenv("PEGBOX_DISABLE", raising=False)
        yield


@pytest.fixture(scope="session")
def write_game(tmp_path_factory):
    """Writes Counting to a file, with each `old` text of `edits` changed to its `new`."""
    folder = tmp_path_factory.mktemp("games")

    def write(*edits, path=None):
        path, source = path or folder / f"counting_{next(_numbers)}.py", COUNTING
        for old, new in edits:
            assert old in source
            source = source.replace(old, new)
        path.write_text(source)
        os.utime(path, (1e9, 1e9 + next(_numbers)))  # or Python may take old bytecode for it
        importlib.invalidate_caches()
        return path

    sys.path.append(str(folder))
    yield write
    sys.path.remove(str(folder))


@pytest.fixture(scope="session")
def counting(write_game):
    """Gives the class Counting, in a new module with these edits."""
    return lambda *edits: importlib.import_module(write_game(*edits).stem).Counting


@pytest.fixture(scope="module")
def engine(counting, _own_cache):
    found = pegbox.engine(counting()())
    assert found.name == "native", found.obstacle
    return found
