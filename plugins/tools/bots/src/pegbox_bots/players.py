"""The levels: how each one gets from a view to a move."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from attrs import evolve

from pegbox import (
    Analysis,
    BotSettings,
    Chance,
    Match,
    Move,
    MoveError,
    Moves,
    Rules,
    View,
    game_of,
)
from pegbox.payoffs import payoff_of, payoff_range
from pegbox_bots.analysis import Turn, analyse
from pegbox_bots.past import Past
from pegbox_bots.search.budget import ENDLESS, Budget
from pegbox_bots.search.deepening import DEEPEST
from pegbox_bots.search.tree import drawn_share
from pegbox_bots.searches import Searches, searches_for

_WORLDS_SHARE = 0.3  # of the time, for imagining what is hidden
_FORECAST_SHARE = 0.3  # of the time that is left, at most, for each forecast of the advice


def _chance(settings: BotSettings) -> Chance:
    return Chance(int.from_bytes(os.urandom(7)) if settings.seed is None else settings.seed)


def check_turn(view: View[Any]) -> None:
    """Raise an error that names the cure, unless `view` is that of the seat to move."""
    if isinstance(view, Match):
        raise TypeError("a bot takes a view, not a match: write bot.choose(match.view(match.turn))")
    if view.outcome:
        raise MoveError(f"the game is over: {view.outcome.reason}")
    if not view.legal:
        raise MoveError("a bot needs the view of the seat that is to move")


def _imagine(view: View[Any], budget: Budget, chance: Chance) -> list[Any]:
    if not (view.rules.has_secrets or view.is_sealing):
        return [view.state]
    worlds = [view.imagine(chance)]
    while len(worlds) < budget.iterations and budget.seconds:
        worlds.append(view.imagine(chance))
    return worlds


class RandomBot:
    """Every legal move is as likely as any other."""

    def __init__(self, settings: BotSettings) -> None:
        self._chance = _chance(settings)
        self.analyse = EasyBot(settings).analyse  # it has no opinion of its own

    def choose(self, view: View[Any]) -> str:
        """One of `view.legal`."""
        check_turn(view)
        return view.legal[self._chance.below(len(view.legal))]


class _AdvisedBot(ABC):
    """Narrows the moves as the game advises, and leaves the choice among them to its level.

    Attributes:
        seconds: the time for a move, unless the settings give a budget.
        iterations: the level's work for a move, unless the settings give theirs.
        worlds: the most states that it imagines where there are secrets.
        forecast_games: the most games behind one forecast.
        depth: the most turns that alpha-beta looks ahead.
        is_alert: whether it runs as machine code, and heeds urgent moves.
    """

    seconds: float
    iterations: int
    worlds: int
    forecast_games: int
    depth = 2
    is_alert = True

    def __init__(self, settings: BotSettings) -> None:
        self._settings = settings
        self._chance = _chance(settings)
        self._past = Past()
        self._analysed = Past(is_thorough=True)

    def choose(self, view: View[Any]) -> str:
        """One of `view.legal`."""
        check_turn(view)
        if len(view.legal) == 1:
            return view.legal[0]
        turn = self._begin(view, self._past, self._chance)

        def decide() -> Move:
            moves = self._shortlist(turn)
            return moves[0] if len(moves) == 1 else self._pick(evolve(turn, moves=moves))

        return view.rules.notation.text(turn.searches.engine.retrying(decide))

    def analyse(self, view: View[Any]) -> Analysis:
        """A value for each of `view.legal`. It has no effect on what `choose` does later."""
        check_turn(view)
        turn = self._begin(view, self._analysed, _chance(self._settings))

        def work() -> Analysis:
            moves = self._shortlist(turn) if len(view.legal) > 1 else []
            return analyse(evolve(turn, moves=moves), self._analysed, self.depth)

        return turn.searches.engine.retrying(work)

    @abstractmethod
    def _pick(self, turn: Turn) -> Move: ...

    def _begin(self, view: View[Any], past: Past, chance: Chance) -> Turn:
        """Start the clock, let `past` catch up with `view`, and imagine what is hidden."""
        settings, rules = self._settings, view.rules
        searches = self._searches_for(rules)  # the first call for a game reads its weights
        if self.is_alert and settings.wait and not searches.is_warm:
            searches.warm_up(view.imagine(Chance()) if rules.has_secrets else view.state)
        budget = self._budget()
        if searches.engine.name == "python" and budget.iterations == ENDLESS:
            budget = evolve(budget, threads=1)  # more would only queue for the interpreter
        if self.is_alert and searches.alpha_beta and not settings.iterations:
            budget = evolve(budget, iterations=ENDLESS)  # the level's limit is its depth

        past.follow(view)
        worlds = _imagine(view, budget.part(_WORLDS_SHARE, self.worlds), chance)
        return Turn(view, searches, budget, worlds, chance)

    def _searches_for(self, rules: Rules[Any]) -> Searches:
        return searches_for(rules, compiled=self.is_alert, wait=self._settings.wait)

    def _budget(self) -> Budget:
        settings = self._settings
        budget = Budget(
            iterations=max(int(settings.iterations or self.iterations), 1),
            threads=max(int(settings.threads), 1),
            memory=int(settings.memory_mb * (1 << 20)),
            is_cpu=settings.clock == "cpu",
        )
        if settings.iterations and not settings.seconds:
            return budget
        return budget.starting_now(settings.seconds or self.seconds)

    def _shortlist(self, turn: Turn) -> list[Move]:
        """The legal moves that the first piece of advice with any to offer lets through."""
        view, searches, worlds = turn.view, turn.searches, turn.worlds
        advice, notation = searches.advice, view.rules.notation

        def forecast(state: Any) -> list[list[float]] | None:
            part = turn.budget.part(_FORECAST_SHARE, self.forecast_games)
            return searches.tree_search.forecast(state, part, turn.chance)

        def legal(groups: Iterable[Move | Moves]) -> list[Move]:
            texts = set(view.legal)
            moves = (group.nth(index) for group in groups for index in range(group.size))
            return [move for move in dict.fromkeys(moves) if notation.text(move) in texts]

        moves: list[Move] = []
        if advice.shortlist is not None:
            moves = legal(advice.shortlist(view, worlds, forecast))
        if not moves and advice.urgent is not None and self.is_alert:
            moves = legal(advice.urgent(worlds[0]))
        if not moves and advice.candidates is not None:
            moves = legal(advice.candidates(worlds[0]))
        return moves or legal(view.rules.moves(worlds[0]))


class EasyBot(_AdvisedBot):
    """Puts the moves in order at a glance, and leans towards the better ones."""

    seconds, iterations, worlds, forecast_games, is_alert = 0.25, 60, 12, 40, False
    _LEANING = 3  # a random share, raised to this power, says how far down the order it goes

    def _budget(self) -> Budget:
        budget = super()._budget()
        if (self._settings.seconds or 0) > self.seconds:
            budget = budget.starting_now(self.seconds)
        return evolve(budget, iterations=min(budget.iterations, self.iterations), threads=1)

    def _pick(self, turn: Turn) -> Move:
        rules, seat, state = turn.view.rules, turn.view.seat or 0, turn.worlds[0]
        moves = list(turn.moves)
        for index in range(len(moves)):  # shuffled, so that ties fall evenly
            other = self._chance.below(index + 1)
            moves[index], moves[other] = moves[other], moves[index]
        glance, wins = turn.budget.part(0.4, 1), {}
        for move in moves:
            if not glance.seconds:
                break
            outcome = rules.outcome(after := rules.play(state, move))
            if outcome and seat in outcome.winners:
                wins[move] = payoff_of(rules, after, outcome, seat)
                if wins[move] >= payoff_range(rules)[1]:
                    break
        if wins:
            return max(wins, key=wins.__getitem__)
        ordered = self._in_order(turn, moves) or moves
        place = int(len(ordered) * (self._chance.below(1000) / 1000) ** self._LEANING)
        fresh = (move for move in ordered[place:] if not self._past.is_drawn_by(move))
        return next(fresh, ordered[0])

    def _in_order(self, turn: Turn, moves: Sequence[Move]) -> list[Move]:
        """The moves that there is time for, best first; only the promising ones, if any are."""
        advice, state, rules = turn.searches.advice, turn.worlds[0], turn.view.rules
        in_time = (move for move in moves if turn.budget.seconds)
        if advice.prior is not None:
            merits = {move: advice.prior(state, move) for move in in_time}
            merits = {move: merit for move, merit in merits.items() if merit > 0} or merits
        elif advice.score is not None:
            seat = rules.turn(state)
            merits = {move: advice.score(rules.play(state, move), seat) for move in in_time}
        else:
            found = turn.searches.tree_search.rank(turn.worlds, moves, turn.budget, self._chance)
            merits = {choice.move: choice.value for choice in found}
        return sorted(merits, key=merits.__getitem__, reverse=True)


class _SearchingBot(_AdvisedBot):
    """Searches for as long as it may."""

    seconds, iterations, worlds, forecast_games = 1.0, ENDLESS, 200, 400
    depth, blur = DEEPEST, 0

    def _pick(self, turn: Turn) -> Move:
        drawing = [move for move in turn.moves if self._past.is_drawn_by(move)]
        others = [move for move in turn.moves if move not in drawing]
        if not others:
            return drawing[0]
        move, is_behind = self._search(evolve(turn, moves=others))
        return drawing[0] if drawing and is_behind else move

    def _search(self, turn: Turn) -> tuple[Move, bool]:
        """The best move, and whether a draw would be better."""
        rules, moves, budget = turn.view.rules, turn.moves, turn.budget
        if search := turn.searches.alpha_beta:
            state, past = turn.view.state, self._past.recent
            line = search.best(state, moves, budget, self._chance, past, self.depth, self.blur)
            if line.number >= 0:
                return rules.notation.move(line.number), line.value < 0
        elif found := turn.searches.tree_search.rank(turn.worlds, moves, budget, self._chance):
            best = found[0]
            is_behind = best.proved < 0 or (not best.proved and best.value < drawn_share(rules))
            return best.move, is_behind
        return moves[self._chance.below(len(moves))], False


class StrongBot(_SearchingBot):
    """Searches with all that the game has for it: advice, and weights."""

    def _searches_for(self, rules: Rules[Any]) -> Searches:
        weights = game_of(rules).weights
        return searches_for(rules, compiled=True, wait=self._settings.wait, weights=weights)


class LearnedBot(_SearchingBot):
    """`StrongBot`, with the weights of one file. Raises `RecordError` for a bad or foreign one."""

    def __init__(self, settings: BotSettings) -> None:
        from pegbox_bots.learning.weights import WeightsFile  # NumPy is slow to import

        super().__init__(settings)
        self._file = WeightsFile.read(Path(settings.argument).expanduser())

    def _searches_for(self, rules: Rules[Any]) -> Searches:
        return searches_for(rules, compiled=True, wait=self._settings.wait, weights=self._file)


class MediumBot(_SearchingBot):
    """Sees its own turn and the reply, or plays a few rollouts."""

    iterations, worlds, forecast_games = 200, 30, 60
    depth, blur = 2, 20


class MctsBot(_SearchingBot):
    """Tree search for as long as it may, from the rules alone."""

    def _searches_for(self, rules: Rules[Any]) -> Searches:
        return searches_for(rules, compiled=True, wait=self._settings.wait, advised=False)
