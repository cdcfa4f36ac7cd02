"""The `pegbox` command, and the pieces that other plugins' commands share with it."""

from pegbox_cli.bars import progress
from pegbox_cli.parameters import (
    encoding_option,
    find_game,
    game_argument,
    rules_file_option,
    rules_options,
)
from pegbox_cli.sketch import sketch_path
from pegbox_cli.streams import printable

__all__ = [
    "encoding_option",
    "find_game",
    "game_argument",
    "printable",
    "progress",
    "rules_file_option",
    "rules_options",
    "sketch_path",
]
