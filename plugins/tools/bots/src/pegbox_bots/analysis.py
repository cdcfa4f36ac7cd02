"""From a search's findings to the `Analysis` of a view."""

from collections.abc import Sequence
from typing import Any

from attrs import frozen

from pegbox import Analysis, Chance, Move, MoveValue, View
from pegbox_bots.past import Past
from pegbox_bots.search.alphabeta_analysis import AlphaBetaAnalysis
from pegbox_bots.search.budget import Budget
from pegbox_bots.search.findings import Finding, Findings
from pegbox_bots.search.tree import drawn_share
from pegbox_bots.search.tree_analysis import analyse_by_trees
from pegbox_bots.searches import Searches

_DIGITS = 4
# The seconds that are kept for reading the results: for the line, and for each move.
_FOR_THE_LINE, _FOR_A_MOVE = 0.001, 0.000_015


@frozen
class Turn:
    """One decision: among `moves`, in a game that is in one of the `worlds`."""

    view: View[Any]
    searches: Searches
    budget: Budget
    worlds: Sequence[Any]
    chance: Chance
    moves: Sequence[Move] = ()


def analyse(turn: Turn, past: Past, depth: int) -> Analysis:
    """Value all the moves of the view, of which the advice likes those of `turn`.

    Alpha-beta looks at most `depth` turns ahead.
    """
    view, rules = turn.view, turn.view.rules
    texts = {move: text for text, move in view.moves.items()}
    drawing = dict.fromkeys(filter(past.is_drawn_by, texts))
    others = [move for move in dict.fromkeys([*turn.moves, *texts]) if move not in drawing]
    found = _search(turn, others, past, depth) if others else Findings(())

    draws = [Finding(move, drawn_share(rules), 1) for move in drawing]
    findings = sorted([*found.moves, *draws], key=lambda finding: finding.value, reverse=True)
    best = findings[0].move
    line = past.foreseeable(view, [best] if best in drawing else [best, *found.replies])
    moves = [MoveValue(texts[f.move], round(f.value, _DIGITS), f.visits) for f in findings]
    return Analysis(moves[0].value, tuple(map(rules.notation.text, line)), tuple(moves))


def _search(turn: Turn, moves: Sequence[Move], past: Past, depth: int) -> Findings:
    budget = turn.budget.less(_FOR_THE_LINE + _FOR_A_MOVE * len(moves))
    if deepening := turn.searches.alpha_beta:
        analysis = AlphaBetaAnalysis(deepening, turn.view.state, past.recent)
        return analysis.run(moves, budget, turn.chance, depth)
    allowed = set(moves)
    advised = [move for move in turn.moves if move in allowed] or moves
    search = turn.searches.tree_search
    return analyse_by_trees(search, turn.worlds, moves, advised, budget, turn.chance)
