"""Naming a game, its options and a position on the command line."""

import re
from pathlib import Path
from typing import Any

import click

import pegbox
from pegbox.text import quoted, unknown
from pegbox_cli.sketch import load_sketch

GAME_KEY = "pegbox.game"  # in the context's `meta`, for error messages

# A Markdown fence, quotes, and the byte-order mark that a shell leaves of a file in UTF-16.
_WRAPPING = re.compile(r'^[ \t]*+```.*|["\u201c\u201d\udcfe\udcff]', re.MULTILINE)
_BARE_NUMBER = re.compile(r"(?<![^\s,;])(\d{1,4}):?(?![^\s,;])")
_CELL = re.compile(r"[a-z]\d++")
_CLOSING_RESULT = re.compile(
    r"(?<![^\s,;])(\*|[\d\u00bd/]{1,3}[-:\u2013][\d\u00bd/]{1,3}|[bw]\+[\w.]{0,9})[\s,;]*+\Z",
    re.IGNORECASE,
)
_PLAIN_RESULTS = ("1-0", "0-1", "1/2-1/2", "\u00bd-\u00bd", "*")
_RUN_TOGETHER = re.compile(rf"(?:{_CELL.pattern})++")


def find_game(name: str) -> pegbox.Game:
    """The game with this id, or the one in this .py file, which is run and registered.

    Raises `NotFoundError` if there is none, and `RulesError` if the file's game is incomplete.
    """
    game = load_sketch(Path(name)) if name.endswith(".py") else pegbox.game(name)
    if context := click.get_current_context(silent=True):
        context.meta[GAME_KEY] = game
    return game


def find_seat(rules: pegbox.Rules[Any], text: str) -> pegbox.Seat | None:
    """The seat with this number or name, or None for "spectator". Raises `NotFoundError`."""
    seats: dict[str, pegbox.Seat | None] = {str(seat): seat for seat in range(len(rules.seats))}
    seats |= {name.casefold(): seat for seat, name in enumerate(rules.seats)}
    seats.setdefault("spectator", None)
    if (name := text.strip().casefold()) not in seats:
        raise pegbox.NotFoundError(unknown("seat", text, list(seats)))
    return seats[name]


def match_after(
    rules: pegbox.Rules[Any], seed: int | None, setup: str | None, moves: str
) -> pegbox.Match[Any]:
    """The match that `--seed`, `--setup` and `--moves` describe."""
    match = pegbox.Match(rules, seed=seed, setup=setup)
    for number, text in enumerate(_listed(rules, moves), 1):
        try:
            match.play(text)
        except pegbox.MoveError as error:
            raise pegbox.MoveError(f"move {number} ({quoted(text)}): {error}") from None
    return match


def _listed(rules: pegbox.Rules[Any], text: str) -> list[str]:
    """The moves of a list, which may come from a spreadsheet, a chat or a transcript."""
    text = _WRAPPING.sub(" ", text.replace("\r", "\n"))
    if isinstance(rules, pegbox.OwnNotation):  # any word may be a move, so little is guessed
        words = rules.notation.split(" ".join(text.split()), keep_case=True)
        return words[:-1] if words and words[-1] in _PLAIN_RESULTS else words
    if (result := _CLOSING_RESULT.search(text)) and not is_move(rules, result[1]):
        text = text[: result.start()]
    if not any(is_move(rules, digit) for digit in "123456789"):
        text = _without_bare_numbers(text)
    # Where pieces travel, two cells are more likely one move that has lost its dash.
    fewest = 3 if any("{source}" in kind for kind in rules.kinds) else 2
    moves: list[str] = []
    for word in _below_the_title(rules, text):
        cells = _CELL.findall(word) if _RUN_TOGETHER.fullmatch(word) else []
        is_transcript = len(cells) >= fewest and all(is_move(rules, cell) for cell in cells)
        moves += cells if is_transcript and not is_move(rules, word) else [word]
    return moves


def _below_the_title(rules: pegbox.Rules[Any], text: str) -> list[str]:
    """A line that is mostly moves is no title, even if a slip stands at its start."""
    lines = [rules.notation.split(line) for line in text.splitlines()]
    words, below = [word for line in lines for word in line], rules.notation.split(text)
    start = 0
    for line in lines:
        is_in_title = start < len(words) - len(below)
        if is_in_title and 2 * sum(is_move(rules, word) for word in line) > len(line):
            return words[start:]
        start += len(line)
    return below


def _without_bare_numbers(text: str) -> str:
    """Move numbers count up from 1, by one or by two. Any other number is a slip, and stays."""
    last = None

    def dropped(found: re.Match[str]) -> str:
        nonlocal last
        number = int(found[1])
        if number != 1 and (last is None or number - last not in (1, 2)):
            return found[0]
        last = number
        return " "

    return _BARE_NUMBER.sub(dropped, text)


def is_move(rules: pegbox.Rules[Any], text: str) -> bool:
    """Whether `text` spells a move of the game, legal or not."""
    try:
        rules.notation.parse(text)
    except pegbox.MoveError:
        return False
    return True


def _sketch(name: str) -> pegbox.Game:
    if not name.endswith(".py"):
        raise click.BadParameter(f"it takes a game's .py file, not {quoted(name)}")
    return find_game(name)


def _split_options(
    _context: click.Context, _parameter: click.Parameter, pairs: tuple[str, ...]
) -> dict[str, str]:
    options = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise pegbox.OptionError(f"an option is written as KEY=VALUE, not {quoted(pair)}")
        options[key.strip().lower().replace("-", "_")] = value
    return options


game_argument = click.argument("game", callback=lambda _context, _parameter, name: find_game(name))
"""Gives a command `game: pegbox.Game`, from an id or the path of a .py file."""

rules_options = click.option(
    "-o",
    "--option",
    "options",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_split_options,
    help="Set an option of the game; `pegbox rules GAME` lists them.",
)
"""Gives a command `options: dict[str, str]`, ready for `game.load(**options)`."""

encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    help="The encoding of a record's text, such as shift_jis. By default the likeliest.",
)
"""Gives a command `encoding: str | None`, ready for `pegbox.formats.read`."""

rules_file_option = click.option(
    "--rules",
    multiple=True,
    metavar="FILE.py",
    expose_value=False,
    callback=lambda _context, _parameter, names: [_sketch(name) for name in names],
    help="The rules of a saved match whose game is not installed.",
)
"""Gives a command `--rules FILE.py`, which registers that file's game before the command runs."""

seed_option = click.option("--seed", type=int, metavar="N", help="Fix the deal, dice and lots.")
setup_option = click.option(
    "--setup", metavar="TEXT", help='Start from a position: "black=a1,b2 white=c3 turn=white".'
)
moves_option = click.option(
    "--moves", default="", metavar="TEXT", help='Play these moves first: "e5 c3".'
)
seconds_option = click.option(
    "--seconds", type=float, metavar="S", help="A bot's thinking time for each move."
)
aid_option = click.option(
    "--aid", is_flag=True, help="In a game with secrets, show all that the seat has seen."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
