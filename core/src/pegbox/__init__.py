"""Board games in plain Python: the core that games, bots and front ends plug into."""

from pegbox.advice import Advice, Forecast
from pegbox.analysis import Analysis, MoveValue
from pegbox.board import Board, Line
from pegbox.cells import Cells, each, nth
from pegbox.chance import Chance
from pegbox.colours import PieceType, piece_types
from pegbox.compilers import CompileError, Obstacle, compiling, watch_compiling
from pegbox.counts import Counts
from pegbox.engines import Engine, Playouts
from pegbox.errors import (
    MoveError,
    NotFoundError,
    OptionError,
    PegboxError,
    RecordError,
    RulesError,
)
from pegbox.joining import side_by_side
from pegbox.lineup import Lineup
from pegbox.match import RESIGN, Match
from pegbox.moves import DONE, PASS, PLACE, REMOVE, SLIDE, Kind, Move, Moves, choices
from pegbox.nodes.node import Node
from pegbox.notation import Notation
from pegbox.offers import Bot, BotSettings, BotType, Command, Game, hookimpl
from pegbox.options import Between, Option, Value, between, option
from pegbox.own_notation import OwnNotation
from pegbox.packing.fields import Field
from pegbox.packing.layout import Layout
from pegbox.payoffs import Payoffs
from pegbox.pieces import Piece, Tray
from pegbox.places import Area, Label, Place, Style
from pegbox.position import Position
from pegbox.rays import SLANTING, STRAIGHT
from pegbox.registry import (
    bot,
    bot_type,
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
from pegbox.scene import Hand, Mark, Scene, Score, Zone
from pegbox.sealing import Simultaneous
from pegbox.setups import arranged
from pegbox.shapes import deck, graph, grid, morris, star
from pegbox.spots import Spot
from pegbox.subsets import subsets
from pegbox.turns import CHANCE, Outcome, Seat, next_seat, replaced
from pegbox.view import Step, View

__all__ = [
    "CHANCE",
    "DONE",
    "PASS",
    "PLACE",
    "REMOVE",
    "RESIGN",
    "SLANTING",
    "SLIDE",
    "STRAIGHT",
    "Advice",
    "Analysis",
    "Area",
    "Between",
    "Board",
    "Bot",
    "BotSettings",
    "BotType",
    "Cells",
    "Chance",
    "Command",
    "CompileError",
    "Counts",
    "Engine",
    "Field",
    "Forecast",
    "Game",
    "Hand",
    "Kind",
    "Label",
    "Layout",
    "Line",
    "Lineup",
    "Mark",
    "Match",
    "Move",
    "MoveError",
    "MoveValue",
    "Moves",
    "Node",
    "NotFoundError",
    "Notation",
    "Obstacle",
    "Option",
    "OptionError",
    "Outcome",
    "OwnNotation",
    "Payoffs",
    "PegboxError",
    "Piece",
    "PieceType",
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
    "Simultaneous",
    "Spot",
    "Step",
    "Style",
    "Tray",
    "Value",
    "View",
    "Zone",
    "arranged",
    "between",
    "bot",
    "bot_type",
    "bots",
    "choices",
    "commands",
    "compiling",
    "deck",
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
    "piece_types",
    "register",
    "replaced",
    "side_by_side",
    "star",
    "subsets",
    "unregister",
    "watch_compiling",
]
