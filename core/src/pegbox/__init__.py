"""Board games in plain Python: the core that games, bots and front ends plug into."""

from pegbox.advice import Advice, Forecast
from pegbox.board import Board
from pegbox.cells import Cells, each, nth
from pegbox.chance import Chance
from pegbox.compilers import CompileError, Obstacle, compiling, watch_compiling
from pegbox.engines import Engine
from pegbox.errors import (
    MoveError,
    NotFoundError,
    OptionError,
    PegboxError,
    RecordError,
    RulesError,
)
from pegbox.match import RESIGN, Match
from pegbox.moves import DONE, PASS, PLACE, REMOVE, SLIDE, Kind, Move, Moves
from pegbox.offers import Bot, BotSettings, BotType, Command, Game, hookimpl
from pegbox.options import Option, between, option
from pegbox.position import Position
from pegbox.registry import (
    bot,
    bots,
    commands,
    engine,
    game,
    game_of,
    games,
    load,
    register,
    unregister,
)
from pegbox.rules import Rules
from pegbox.scene import Hand, Mark, Piece, Scene, Score, Zone
from pegbox.shapes import graph, grid, morris, star
from pegbox.turns import CHANCE, Outcome, Seat, next_seat, replaced
from pegbox.view import Step, View

__all__ = [
    "CHANCE",
    "DONE",
    "PASS",
    "PLACE",
    "REMOVE",
    "RESIGN",
    "SLIDE",
    "Advice",
    "Board",
    "Bot",
    "BotSettings",
    "BotType",
    "Cells",
    "Chance",
    "Command",
    "CompileError",
    "Engine",
    "Forecast",
    "Game",
    "Hand",
    "Kind",
    "Mark",
    "Match",
    "Move",
    "MoveError",
    "Moves",
    "NotFoundError",
    "Obstacle",
    "Option",
    "OptionError",
    "Outcome",
    "PegboxError",
    "Piece",
    "Position",
    "RecordError",
    "Rules",
    "RulesError",
    "Scene",
    "Score",
    "Seat",
    "Step",
    "View",
    "Zone",
    "between",
    "bot",
    "bots",
    "commands",
    "compiling",
    "each",
    "engine",
    "game",
    "game_of",
    "games",
    "graph",
    "grid",
    "hookimpl",
    "load",
    "morris",
    "next_seat",
    "nth",
    "option",
    "register",
    "replaced",
    "star",
    "unregister",
    "watch_compiling",
]
