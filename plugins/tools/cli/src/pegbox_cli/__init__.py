"""The `pegbox` command, and the pieces that other plugins' commands share with it."""

from pegbox_cli.parameters import game_argument, rules_options

__all__ = ["game_argument", "rules_options"]
