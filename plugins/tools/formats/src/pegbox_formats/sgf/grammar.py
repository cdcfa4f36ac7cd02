"""sgfmill's parser, and how a game begins."""

import re
import warnings

with warnings.catch_warnings():  # compiling one of its docstrings gives a warning
    warnings.filterwarnings("ignore", ".*invalid escape sequence")
    from sgfmill import sgf_grammar

__all__ = ["LARGEST_GAME", "ROOT", "sgf_grammar"]

LARGEST_GAME = 8 << 20
ROOT = re.compile(rb"\(\s*+;\s*+(?:[A-Z]++\[[^\]\[]*+\]\s*+){0,40}?(?:GM|FF|SZ)\[")
