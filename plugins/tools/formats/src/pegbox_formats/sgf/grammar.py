"""sgfmill's parser, imported without the warning that compiling one of its docstrings gives."""

import warnings

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", ".*invalid escape sequence")
    from sgfmill import sgf_grammar

__all__ = ["sgf_grammar"]
