import shlex
import subprocess
import sys
from types import SimpleNamespace

import pytest

from pegbox import text


def test_a_command_has_the_quotes_that_all_shells_share():
    words = ["pegbox", "play", "Ann's game.json", "--moves", "a1 b2", ""]
    assert text.command_line(words) == 'pegbox play "Ann\'s game.json" --moves "a1 b2" ""'


@pytest.mark.parametrize("word", ["$HOME", "a`b`", 'say "a"', "a\\", "a\\\\b", "a\\b", "a!", "*"])
def test_sh_reads_any_word_back(monkeypatch, word):
    monkeypatch.setattr(text, "os", SimpleNamespace(name="posix"))
    line = text.command_line([word])
    assert shlex.split(line) == [word]
    assert line[0] == "'" or not set(word) & set("$`!")


@pytest.mark.parametrize(
    ("word", "written"),
    [
        ("C:\\games\\go.json", "C:\\games\\go.json"),
        ("C:\\my games\\", '"C:\\my games\\\\"'),
        ("a&b$", '"a&b$"'),
        ('say "a"', '"say ""a"""'),
    ],
)
def test_windows_never_gets_single_quotes(monkeypatch, word, written):
    monkeypatch.setattr(text, "os", SimpleNamespace(name="nt"))
    assert text.command_line([word]) == written


def test_a_stream_that_a_plugin_keeps_is_the_output_again(capsys):
    before = sys.stdout
    with text.printing_aside():
        kept = sys.stdout
        print("Hello!", flush=True)
        assert kept.buffer is before.buffer
    print("an answer", file=kept)
    assert (sys.stdout, capsys.readouterr()) == (before, ("an answer\n", "Hello!\n"))


NOISY = """
import ctypes, os, sys
from pegbox.text import printing_aside

print("before")
with printing_aside():
    os.write(1, b"descriptor ")
    sys.stdout.buffer.write(b"buffer ")
    os.system("echo child")
    ctypes.CDLL(None).puts(b"library")
print("after")
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it calls the C library of POSIX")
def test_no_way_of_printing_reaches_the_output():
    done = subprocess.run([sys.executable, "-c", NOISY], capture_output=True, text=True, check=True)
    assert done.stdout == "before\nafter\n"
    assert set(done.stderr.split()) == {"descriptor", "buffer", "child", "library"}
