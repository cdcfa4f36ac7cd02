"""A game and bots that misbehave. Each leaves a file in $UNRULY when it begins to hang."""

import ctypes
import os
import sys
from pathlib import Path
from types import SimpleNamespace

from attrs import frozen

import pegbox


def hang(name):
    Path(os.environ["UNRULY"], name).touch()
    while True:
        pass


def freeze(view):
    Path(os.environ["UNRULY"], "frozen").touch()
    ctypes.PyDLL(None).sleep(120)  # no other thread of this process runs meanwhile


@frozen
class Unruly(pegbox.Rules[pegbox.Position]):
    """Fill a row. The first three cells are traps."""

    board = pegbox.grid(6, 1)
    seats = ("red", "blue")

    def start(self, chance):
        return pegbox.Position()

    def moves(self, state):
        yield pegbox.Moves(pegbox.PLACE, targets=self.board.cells & ~state.occupied)

    def play(self, state, move):
        match self.board.name(move.target):
            case "a1":
                hang("rules")
            case "b1":
                raise KeyError("a secret")
            case "c1":
                sys.exit(1)
        return state.after(state.mine | move.target, state.theirs)

    def outcome(self, state):
        return pegbox.Outcome.draw("it is full") if state.occupied == self.board.cells else None


CHOICES = {
    "hanging": lambda view: hang("bot"),
    "freezing": freeze,
    "dying": lambda view: os._exit(1),
    "raising": lambda view: 1 / 0,
    "cheating": lambda view: "z99",
    "chatty": lambda view: print("thinking") or view.legal[0],
    "meek": lambda view: "resign",
}


class Bots:
    @pegbox.hookimpl
    def pegbox_bots(self):
        kinds = [
            pegbox.BotType(name, name, lambda _, choose=choose: SimpleNamespace(choose=choose))
            for name, choose in CHOICES.items()
        ]
        return [*kinds, pegbox.BotType("picky", "", kinds[-1].create, games=["gomoku"])]


pegbox.register(Bots())
