"""The bot `gtp:COMMAND`: an outside engine in a seat."""

import contextlib
from typing import Any

import pegbox
from pegbox.text import quoted
from pegbox_bots.gtp.connection import Connection, RefusedError, split_command
from pegbox_bots.gtp.count import ACCEPT, RESUME, count_step
from pegbox_bots.gtp.scripts import (
    CENTRE_STEPS,
    COLOURS,
    go_script,
    has_free_opening,
    reversi_script,
)
from pegbox_bots.players import check_turn

_SCRIPTS = {"go": go_script, "reversi": reversi_script}
_CLEANUP = "kgs-genmove_cleanup"
_LAST_RESUMPTION = 2


class GtpPlayer:
    """Starts the engine when it is first needed, and keeps it in step with each view."""

    def __init__(self, settings: pegbox.BotSettings) -> None:
        self._command = split_command(settings.argument)
        self._seed = settings.seed
        self._chance = pegbox.Chance(settings.seed or 0)
        self._engine: Connection | None = None
        self._told: list[str] = []  # what made the engine's position
        self._dead: list[str] | None = None  # its opinion of that position

    def choose(self, view: pegbox.View[Any]) -> str:
        """The engine's move, or "resign". Raises `PegboxError` if it fails or breaks the rules."""
        check_turn(view)
        assert view.seat is not None
        if view.legal == (pegbox.PASS,):
            return pegbox.PASS
        if has_free_opening(view) and len(view.history) < CENTRE_STEPS:  # no engine knows it
            return view.legal[self._chance.below(len(view.legal))]
        try:
            engine = self._engine = self._engine or Connection(self._command)
            self._catch_up(engine, view)
            if ACCEPT in view.legal:
                return count_step(view, self._held_dead(engine))
            return self._generate(engine, view, COLOURS[view.seat])
        except BaseException:  # Ctrl-C too: an answer that is still to come would confuse the next
            self._hang_up(patient=False)
            raise

    def close(self) -> None:
        """End the engine. A later `choose` starts it again."""
        self._hang_up(patient=True)

    def _hang_up(self, *, patient: bool) -> None:
        engine, self._engine, self._told = self._engine, None, []
        if engine:
            engine.close(patient=patient)

    def _catch_up(self, engine: Connection, view: pegbox.View[Any]) -> None:
        script = _SCRIPTS[view.rules.id](view, engine)
        if script != self._told:
            self._dead = None
        # After an undo the game is told afresh, since GTP's own `undo` is optional.
        known = len(self._told) if script[: len(self._told)] == self._told else 0
        for command in script[known:]:
            try:
                engine.ask(command)
            except RefusedError:
                # Some Othello engines pass by themselves, and refuse to be told. Rules are a hint.
                is_forced_pass = view.rules.id == "reversi" and command.endswith(" pass")
                if not (is_forced_pass or command.startswith("kgs-rules")):
                    raise
        if not known and self._seed is not None and "set_random_seed" in engine.commands:
            with contextlib.suppress(RefusedError):
                engine.ask(f"set_random_seed {self._seed % (1 << 31)}")
        self._told = script

    def _generate(self, engine: Connection, view: pegbox.View[Any], colour: str) -> str:
        command = _CLEANUP if _CLEANUP in engine.commands and _must_capture(view) else "genmove"
        move = engine.ask(f"{command} {colour}").lower()
        if move == pegbox.RESIGN:
            return move
        if move not in view.legal:
            raise pegbox.MoveError(f"{engine.name} answered {quoted(move)}, which is no legal move")
        self._told.append(f"play {colour} {move}")
        self._dead = None
        return move

    def _held_dead(self, engine: Connection) -> list[str]:
        if self._dead is None:
            try:
                self._dead = engine.ask("final_status_list dead").lower().split()
            except RefusedError:  # such an engine captures what it holds dead before it passes
                self._dead = []
        return self._dead


def _must_capture(view: pegbox.View[Any]) -> bool:
    """Whether dead buttons should come off before a pass, as the count cannot be relied on."""
    options = view.rules.options
    resumptions = sum(step.text == RESUME for step in view.history)
    # Capturing is free under area scoring. Under territory it costs points, so it comes last.
    enough = 1 if options.get("scoring") == "area" else _LAST_RESUMPTION
    return options.get("agree_dead") is False or resumptions >= enough
