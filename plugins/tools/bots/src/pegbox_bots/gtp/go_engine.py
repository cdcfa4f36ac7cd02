"""`pegbox gtp go`."""

from collections.abc import Mapping
from typing import Any, cast

import pegbox
from pegbox_bots.gtp.engine import GtpEngine, spelled_lead
from pegbox_bots.gtp.handicap import fixed_points, free_points
from pegbox_bots.gtp.loose_go import LooseGo
from pegbox_bots.gtp.protocol import CommandError, read_colour, read_number, read_whole
from pegbox_bots.gtp.timed_bot import TimedBot

_WHITE = 1
_MOST_KOMI = 1000  # that the rules take; no board holds as many points
_RULE_OPTIONS = ("ruleset", "scoring", "ko", "agree_dead")


class GoEngine(GtpEngine):
    """Takes Go's options as the user gave them. Raises `OptionError`."""

    _TITLE = "Go"

    def __init__(
        self, options: Mapping[str, object], bot: TimedBot, encoding: str | None = None
    ) -> None:
        super().__init__(bot, encoding)
        self._given = {name: options[name] for name in _RULE_OPTIONS if name in options}
        usual: dict[str, object] = {"supply": "unlimited"}
        if "ruleset" not in options:
            scoring = pegbox.load("go", **{"scoring": "area", **options}).options["scoring"]
            usual |= {"ruleset": "chinese" if scoring == "area" else "japanese", "komi": 0}
        rules = pegbox.load("go", **{**usual, **options})
        self._komi = float(rules.options["komi"])
        self._game = LooseGo(_changed(rules, handicap=0))
        if handicap := rules.options["handicap"]:
            self.fixed_handicap(str(handicap))

    # Setting up

    def komi(self, points: str) -> None:
        self._komi = read_number(points)
        within = max(-_MOST_KOMI, min(self._komi, _MOST_KOMI))
        self._game.rules = _changed(self._rules, komi=within)

    def kgs_rules(self, name: str) -> None:
        """The position and the komi stay."""
        try:
            chosen = pegbox.load("go", ruleset=name.replace("_", "-"))
        except pegbox.OptionError:
            raise CommandError("unknown rules") from None
        self._game.adopt(_changed(self._rules, **_rule_options(chosen)))

    def fixed_handicap(self, count: str) -> str:
        return self._give(fixed_points(self._rules, read_whole(count)))

    def place_free_handicap(self, count: str) -> str:
        return self._give(free_points(self._rules, read_whole(count)))

    def set_free_handicap(self, *vertices: str) -> None:
        board = self._rules.board
        try:
            points = sum({board.cell(vertex) for vertex in vertices})
        except pegbox.NotFoundError:
            raise CommandError("bad vertex list") from None
        if not 2 <= points.bit_count() == len(vertices) < len(board):
            raise CommandError("bad vertex list")
        self._give(points)

    def _give(self, points: pegbox.Cells) -> str:
        if any(self._pieces):
            raise CommandError("board not empty")
        self._game = LooseGo(self._rules, self._rules.arrange((points, 0), _WHITE))
        return " ".join(self._rules.board.names(points)).upper()

    def _begin(self, size: int) -> None:
        self._game = LooseGo(_changed(self._rules, size=size))

    def _load(self, match: pegbox.Match[Any], most_moves: int | None) -> None:
        """The record's rule set is taken too, if it names one and the user did not."""
        found = match.rules.options
        options: dict[str, object] = {"size": found["size"], "komi": found["komi"]}
        if found["ruleset"] != "leaflet" and "ruleset" not in self._given:
            options |= _rule_options(match.rules) | self._given
        rules, first = _changed(self._rules, **options), match.view(None, 0).state
        start = _changed(rules, handicap=found["handicap"]).arrange(first.pieces, first.seat)
        game = LooseGo(rules, start)
        for step in _recorded_moves(match, most_moves):
            game.play(step.seat, step.text)
        self._game, self._komi = game, float(found["komi"])

    # Playing

    @property
    def _rules(self) -> pegbox.Rules[Any]:
        return cast("pegbox.Rules[Any]", self._game.rules)

    @property
    def _pieces(self) -> tuple[pegbox.Cells, ...]:
        return tuple(self._game.state.pieces)

    def _play(self, seat: pegbox.Seat, move: str) -> None:
        self._game.play(seat, move)

    def _view(self, seat: pegbox.Seat) -> pegbox.View[Any]:
        return self._game.view(seat, self._rules)

    def kgs_genmove_cleanup(self, colour: str) -> str:
        """A move for when every button will count as alive."""
        seat = read_colour(colour)
        return self._generate(seat, self._game.view(seat, _changed(self._rules, agree_dead=False)))

    def undo(self) -> None:
        self._game.undo()

    # Counting

    def final_score(self) -> str:
        return spelled_lead(self._game.lead() - self._komi)

    def final_status_list(self, status: str) -> str:
        """One chain a line."""
        if status.lower() not in ("alive", "dead", "seki"):
            raise CommandError("syntax error")
        board, dead, seki = self._rules.board, self._game.dead(), self._game.seki()
        listed = {"alive": ~(dead | seki), "dead": dead, "seki": seki}[status.lower()]
        chains = (chain for own in self._pieces for chain in board.chains(own & listed))
        return "\n".join(" ".join(board.names(chain)).upper() for chain in chains)


def _recorded_moves(match: pegbox.Match[Any], most: int | None) -> list[pegbox.Step]:
    """The first moves of a file, without the passes that were put in to make a match of it."""
    kinds = (pegbox.PLACE, pegbox.PASS)
    moves = {n: s for n, s in enumerate(match.history, 1) if s.move and s.move.kind in kinds}
    numbers = match.info.get("move_steps")
    if not (isinstance(numbers, list) and all(isinstance(number, int) for number in numbers)):
        numbers = list(moves)
    return [moves[number] for number in dict.fromkeys(numbers[:most]) if number in moves]


def _rule_options(rules: pegbox.Rules[Any]) -> dict[str, object]:
    return {name: rules.options[name] for name in _RULE_OPTIONS}


def _changed(rules: pegbox.Rules[Any], **options: object) -> pegbox.Rules[Any]:
    changed = pegbox.load(rules.id, **rules.options | options)
    return rules if changed == rules else changed
