"""Slices of NumPy's float32 arrays give NumPy's numbers, to the last bit."""

import numpy as np
import pytest

from pegbox import CompileError


def layer(weights, hidden, row, scale):
    hidden[:64] += weights[row, :64] * scale
    hidden[64:72] = 1 - hidden[60:68] / 3
    hidden[1:9] -= hidden[:8]
    hidden[120:128] = 0
    active = hidden[:128] * (hidden[:128] > weights[0, 0])
    return (active * weights[row][:128]).sum(), hidden[:24].sum(), hidden[8:16][-1]


def test_arithmetic_on_slices_is_numpys(engine):
    compiled, random = engine.compile(layer, strict=True), np.random.default_rng(1)
    for _ in range(50):
        weights, ours = (random.standard_normal(shape, "f4") for shape in [(3, 128), 128])
        theirs, scale = ours.copy(), random.normal()
        found = compiled(weights, ours, -2, scale)
        assert repr(found) == repr(layer(weights, theirs, -2, scale))
        assert ours.tobytes() == theirs.tobytes()


def test_a_slice_beyond_the_end_is_an_error(engine):
    with pytest.raises(CompileError, match="beyond the end"):
        engine.compile(layer)(np.ones((3, 128), "f4"), np.ones(70, "f4"), 0, 1.0)


def through_a_name(numbers):
    part = numbers[0, :8]
    part += 1


def whole(numbers):
    numbers[0, :8] = (numbers * 2)[0, :8]


def of_columns(numbers):
    numbers[:1, 0] = 5


def stretched(numbers):
    numbers[0, :8] = numbers[0, :8] + numbers[1, :1]


def of_bools(numbers):
    numbers[0, :8] = (numbers[0, :8] > 0) + (numbers[0, :8] > 0)


def in_doubles(numbers):
    numbers[0, :8] = numbers[0, :8] * np.float64(0.1)


@pytest.mark.parametrize(
    "function", [through_a_name, whole, of_columns, stretched, of_bools, in_doubles]
)
def test_other_uses_of_whole_arrays_run_in_python(engine, function):
    ours, theirs = (np.arange(16, dtype="f4").reshape(2, 8) for _ in range(2))
    compiled = engine.compile(function)
    compiled(ours)
    function(theirs)
    assert engine.obstacle_of(compiled) is not None
    assert ours.tobytes() == theirs.tobytes()
