import runpy
import shutil
from pathlib import Path

import pytest

SAMPLES = Path(__file__).with_name("samples")


@pytest.fixture(scope="session")
def pair():
    """The class of the rules that the samples are for."""
    return runpy.run_path(str(SAMPLES / "pair.py"))["Pair"]


@pytest.fixture
def samples(tmp_path):
    return shutil.copytree(SAMPLES, tmp_path / "samples")


@pytest.fixture
def weights(samples):
    return samples / "version-1.weights"
