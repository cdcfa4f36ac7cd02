"""What a person can type on their turn."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from rich.columns import Columns
from rich.console import Group
from rich.text import Text

import pegbox
from pegbox_cli.drawing import words
from pegbox_cli.drawing.page import RulesPage
from pegbox_cli.playing import typos
from pegbox_cli.playing.players import ADVISER, advise
from pegbox_cli.playing.session import Session
from pegbox_cli.streams import printable
from pegbox_cli.wording import sentence

_HELP = {
    "moves": "list your legal moves; `moves d4` lists those of one cell",
    "hint": "ask a bot what it would play",
    "undo": "go back to your last turn",
    "save": "save the match now and after every move; `save FILE` names the file",
    pegbox.RESIGN: "give up",
    "rules": "read the rules",
    "aid": "switch the memory aid on or off, in a game with secrets",
    "help": "show this list",
    "quit": "stop; an unfinished match is saved",
}
_ALIASES = {"?": "help", "exit": "quit", "q": "quit"}
_FOOTER = "Type a move, or: moves  hint  undo  save  resign  rules  help  quit"
_MOVES_UNDER_THE_BOARD = 70  # characters


class Dialogue:
    """Asks people for their moves until the match ends or they leave."""

    def __init__(self, session: Session) -> None:
        self._session, self._screen = session, session.screen
        self._pointed_out: frozenset[str] = frozenset()
        self._must_redraw = True

    def run(self) -> None:
        """Play to the end. Raises `EOFError` if a person quits, or input ends."""
        session = self._session
        while session.play_until_asked():
            view = session.match.view(session.viewer)
            if self._must_redraw or self._screen.is_live:
                session.show(_FOOTER, self._pointed_out)
            name = words.seat_name(view.rules, view.turn or 0)
            line = self._screen.ask(f"{name}> ", [*view.written.values(), *_HELP])
            session.forget_notes()
            self._pointed_out, self._must_redraw = frozenset(), False
            try:
                self._obey(view, line)
            except pegbox.RulesError:
                raise
            except pegbox.PegboxError as error:
                session.note(sentence(str(error)))

    def _obey(self, view: pegbox.View[Any], line: str) -> None:
        if not line:
            self._must_redraw = self._screen.is_typed
            return
        word, *rest = line.split(maxsplit=1)
        word = _ALIASES.get(word.casefold(), word.casefold())
        with_argument: dict[str, Callable[[str], None]] = {"moves": self._moves, "save": self._save}
        plain: dict[str, Callable[[], None]] = {
            "hint": self._hint,
            "undo": self._undo,
            pegbox.RESIGN: self._session.match.resign,
            "rules": self._rules,
            "aid": self._aid,
            "help": self._help,
            "quit": self._quit,
        }
        own_words = {text.casefold() for text in (*view.legal, *view.written.values())}
        if line.casefold() in own_words:  # they come before commands
            self._move(view, line)
        elif word in with_argument:
            with_argument[word]("".join(rest))
        elif word in plain and not rest:
            plain[word]()
        else:
            self._move(view, typos.as_move(view, line))

    def _move(self, view: pegbox.View[Any], text: str) -> None:
        try:
            self._session.match.play(text)
        except pegbox.MoveError as refusal:
            self._point_out(view, typos.moves_at(view, text))
            self._session.note(typos.advice_on(view, text, refusal, _HELP))
        else:
            self._must_redraw = True

    def _point_out(self, view: pegbox.View[Any], moves: dict[str, pegbox.Move]) -> None:
        names = (view.rules.board.names(move.source | move.target) for move in moves.values())
        self._pointed_out = frozenset().union(*names)

    def _moves(self, cell: str) -> None:
        view = self._session.match.view(self._session.viewer)
        moves = typos.moves_at(view, cell) if cell else view.moves
        if not moves:
            raise pegbox.MoveError(f"no move starts or ends on {cell[:20]}")
        if cell:
            self._point_out(view, moves)
        written = [own for text, own in view.written.items() if text in moves]
        listed = " ".join(written)
        if len(listed) <= _MOVES_UNDER_THE_BOARD or not self._screen.is_live:
            self._session.note(f"Moves: {listed}")
        else:
            self._screen.leaf_through(Columns(Text(printable(move)) for move in written))

    def _hint(self) -> None:
        session = self._session
        view = session.match.view(session.viewer)
        if self._screen.is_live:
            session.show("Thinking...")
        move = advise(view, ADVISER, session.seconds)
        self._point_out(view, {move: view.moves[move]} if move in view.legal else {})
        session.note(f"Hint: {words.described(view.scene(), move, view.written)}")

    def _undo(self) -> None:
        self._session.undo()
        self._session.note("Taken back.")
        self._must_redraw = True

    def _save(self, name: str) -> None:
        session = self._session
        if name:
            session.file.save_as(session.match, _path(name))
        elif news := session.file.save_anywhere(session.match):
            session.note(news)
        session.note(f"Saved in {session.file.path}")

    def _rules(self) -> None:
        self._screen.leaf_through(RulesPage(pegbox.game_of(self._session.match.rules)))

    def _aid(self) -> None:
        session = self._session
        if not session.match.rules.has_secrets:
            raise pegbox.MoveError("this game has no secrets, so there is nothing to remember")
        session.aid, self._must_redraw = not session.aid, True
        session.note(f"The memory aid is {'on' if session.aid else 'off'}.")

    def _help(self) -> None:
        lines = [Text.assemble((f"{name:8}", "bold"), text) for name, text in _HELP.items()]
        tip = Text("Type a move to play it, or a cell alone to see its moves. Tab completes.\n")
        self._screen.leaf_through(Group(tip, *lines))

    def _quit(self) -> None:
        raise EOFError


def _path(typed: str) -> Path:
    is_quoted = len(typed) > 2 and typed[0] == typed[-1] and typed[0] in "'\""
    if not typed.isprintable():
        raise pegbox.RecordError("a file's name cannot hold control characters")
    path = Path(typed[1:-1] if is_quoted else typed)
    try:
        return path.expanduser()
    except RuntimeError:  # ~nobody
        return path
