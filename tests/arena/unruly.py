"""A stranger's plugin, with bots that misbehave. The tests install it for their commands alone."""

import ctypes
import faulthandler
import os
import subprocess
import sys
import time
from pathlib import Path

import pegbox


class SlowCompiler(pegbox.Engine):
    name = "slow"

    def compile(self, function, *constants):
        delays = [float(os.environ["COMPILE_SECONDS"])]

        def run(*arguments):
            with pegbox.compiling():
                time.sleep(delays.pop() if delays else 0)
            return function(*constants, *arguments)

        return run


def raises(view):
    return 1 / 0


def exits(view):
    sys.exit(3)


def segfaults(view):
    faulthandler.disable()
    ctypes.string_at(0)


def is_killed(view):
    os.kill(os.getpid(), 9)


def hangs(view):
    helper = subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(600)"])
    Path(f"{os.getpid()}-{helper.pid}.pids").touch()
    time.sleep(600)


def cheats(view):
    return next(iter(view.pieces))


def mumbles(view):
    return None


def resigns(view):
    return "resign"


def chatters(view):
    print('{"error": "not from the referee"}', sys.stdin.read())
    return view.legal[0]


def compiles(view):
    return pegbox.engine(view.rules).compile(lambda: view.legal[0])()


class Unruly:
    """Plays properly, but for the third or fourth step of the game."""

    def __init__(self, act):
        self.act = act

    def choose(self, view):
        return self.act(view) if len(view.history) in (2, 3) else view.legal[0]


class Waiting:
    """Plays at random. While there is a file "gate" it lets only so many games begin."""

    def __init__(self, settings):
        self.choose = pegbox.bot("random", seed=settings.seed).choose
        Path(f"{settings.seed}.begun").touch()
        while Path("gate").exists() and len(list(Path().glob("*.begun"))) > 4:
            Path(f"{os.getpid()}.waiting").touch()
            time.sleep(0.05)


class Napping:
    """Notes its budget in the file that its argument names, and sleeps before it resigns."""

    def __init__(self, settings):
        if not Path(settings.argument).is_file():
            raise pegbox.RecordError(f"{settings.argument} is missing")
        budget = (settings.seconds, settings.iterations, settings.threads, settings.clock)
        Path(settings.argument).write_text(repr(budget))

    def choose(self, view):
        time.sleep(0.2)
        return "resign"


@pegbox.hookimpl
def pegbox_bots():
    acts = (
        raises,
        exits,
        segfaults,
        is_killed,
        hangs,
        cheats,
        mumbles,
        resigns,
        chatters,
        compiles,
    )
    return [
        *(pegbox.BotType(act.__name__, "", lambda _, act=act: Unruly(act)) for act in acts),
        pegbox.BotType("waits", "", Waiting),
        pegbox.BotType("naps", "", Napping, argument="FILE"),
        pegbox.BotType("unborn", "", raises),
    ]


@pegbox.hookimpl
def pegbox_engine(rules):
    return SlowCompiler(rules) if "COMPILE_SECONDS" in os.environ else None
