"""Board games in plain Python: the core that games, bots and front ends plug into."""

from pegbox.advice import Advice, Forecast
from pegbox.board import Board, Label, Line, Place
from pegbox.cells import Cells, each, nth
from pegbox.chance import Chance
from pegbox.compilers import CompileError, Obstacle, compiling, watch_compiling
from pegbox.engines import Engine, Playouts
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
from pegbox.notation import Notation
from pegbox.offers import Bot, BotSettings, BotType, Command, Game, hookimpl
from pegbox.options import Between, Option, Value, between, option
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
from pegbox.rules import Repetition, Rules
from pegbox.scene import Hand, Mark, Piece, Scene, Score, Spot, Style, Zone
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
    "Between",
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
    "Label",
    "Line",
    "Mark",
    "Match",
    "Move",
    "MoveError",
    "Moves",
    "NotFoundError",
    "Notation",
    "Obstacle",
    "Option",
    "OptionError",
    "Outcome",
    "PegboxError",
    "Piece",
    "Place",
    "Playouts",
    "Position",
    "RecordError",
    "Repetition",
    "Rules",
    "RulesError",
    "Scene",
    "Score",
    "Seat",
    "Spot",
    "Step",
    "Style",
    "Value",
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
