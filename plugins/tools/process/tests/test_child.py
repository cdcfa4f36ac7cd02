import sys

import pytest

from pegbox_process import Child, describe_exit

PATIENCE = 120


def python(program):
    return Child([sys.executable, "-S", "-c", program])


def test_lines_go_both_ways_until_the_program_ends():
    child = python("print(input().upper(), end=''); raise SystemExit(3)")
    child.send("hello")
    assert child.receive(PATIENCE) == "HELLO"
    for _ in range(2):
        with pytest.raises(EOFError):
            child.receive(PATIENCE)
    child.send("too late")
    assert describe_exit(child.close()) == "exit status 3"


def test_a_program_that_neither_reads_nor_writes_holds_nothing_up():
    child = python("import time; time.sleep(600)")
    child.send("x" * 1_000_000)
    with pytest.raises(TimeoutError):
        child.receive(0.01)
    assert child.close() != 0


def test_a_missing_program_is_an_os_error(tmp_path):
    with pytest.raises(FileNotFoundError):
        Child([str(tmp_path / "missing")])
