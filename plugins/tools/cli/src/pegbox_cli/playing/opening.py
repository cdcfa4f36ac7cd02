"""Which match `pegbox play` is about: a new one, or one from a file."""

import os
from itertools import islice
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

import pegbox
from pegbox import formats
from pegbox_cli.parameters import find_game
from pegbox_cli.playing.match_file import MatchFile, is_free


@frozen
class Wishes:
    """What the command line says about the match."""

    options: dict[str, str]
    seed: int | None
    setup: str | None
    seats: int | None
    encoding: str | None


def open_match(name: str, save: Path | None, wishes: Wishes) -> tuple[pegbox.Match[Any], MatchFile]:
    """The match that a game's id or a file stands for, and the file to keep it in."""
    game = _game_called(name)
    if game is None:
        return _from_file(Path(name), save, wishes)
    if save is None or is_free(save):
        return pegbox.Match(_rules(game, wishes), wishes.seed, wishes.setup), MatchFile(save)

    content = formats.read_file(save)  # before the match, so that no change in between is missed
    try:
        match = pegbox.Match.load(save)
    except pegbox.RecordError as error:
        raise pegbox.RecordError(f"{error}; --save will not replace that file") from None
    if match.rules.id != game.id or match.outcome:
        holds = f"a {'finished ' if match.outcome else ''}match of {match.rules.id}"
        raise pegbox.RecordError(f"{save} holds {holds}; choose another name for --save")
    _check_agreement(match, save, wishes)
    return match, MatchFile(save, content)


def _game_called(name: str) -> pegbox.Game | None:
    """The game with that name, or None if the name is a file's."""
    looks_like_file = "." in name or os.sep in name
    if looks_like_file and not name.endswith(".py"):
        return None
    try:
        return find_game(name)
    except pegbox.NotFoundError:
        if not name.endswith(".py") and not is_free(Path(name)):
            return None
        raise


def _rules(game: pegbox.Game, wishes: Wishes) -> pegbox.Rules[Any]:
    """The rules. Naming three players is enough to set an option called `players` to 3."""
    if wishes.seats and any(option.name == "players" for option in game.options):
        return game.load(**{"players": wishes.seats, **wishes.options})
    return game.load(**wishes.options)


def _from_file(
    path: Path, save: Path | None, wishes: Wishes
) -> tuple[pegbox.Match[Any], MatchFile]:
    data = formats.read_file(path)
    own_file: Path | None
    try:
        match, own_file = pegbox.Match.load(path), path
        _check_agreement(match, path, wishes)
    except pegbox.RecordError:
        match, own_file = _only_game(data, path, wishes), None  # a foreign record is never written
    if save and not is_free(save) and not (own_file and save.samefile(own_file)):
        raise pegbox.RecordError(f"{save} exists already; choose another name for --save")
    return match, MatchFile(save or (None if match.outcome else own_file), data)


def _only_game(data: bytes, path: Path, wishes: Wishes) -> pegbox.Match[Any]:
    found = list(islice(formats.read(data, str(path), wishes.options, encoding=wishes.encoding), 2))
    if len(found) != 1:
        raise pegbox.RecordError(f"{path}: to be played on, a file must hold exactly one game")
    if isinstance(found[0], pegbox.RecordError):
        raise found[0]
    _check_agreement(found[0], path, evolve(wishes, options={}))
    return found[0]


def _check_agreement(match: pegbox.Match[Any], path: Path, wishes: Wishes) -> None:
    saved = match.rules.options
    wanted = pegbox.game_of(match.rules).load(**saved | wishes.options).options
    differences = [name for name in saved if wanted[name] != saved[name]]
    differences += ["seed"] * (wishes.seed not in (None, match.seed))
    differences += ["set-up"] * (wishes.setup not in (None, match.setup))
    if differences:
        raise pegbox.OptionError(
            f"{path} holds a match with another {' and '.join(differences)}, "
            "which cannot change once it has begun"
        )
