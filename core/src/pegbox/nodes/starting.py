"""Making nodes: at the start of a game, at any state, or where a match stands."""

from array import array
from typing import Any

import attrs

from pegbox.chance import SharedChance, checked_seed
from pegbox.errors import OptionError
from pegbox.nodes.node import Node
from pegbox.nodes.stepper import Steppers
from pegbox.nodes.stepping import ENDED, ENTER
from pegbox.nodes.words import IDLE_TURNS, KEYS, ROLLS, STEPS, TURN, Words, key_of, note
from pegbox.timeline import NO_POSITION


def started(steppers: Steppers, seed: int | None, state: Any, rolls: bool) -> Node[Any]:
    if _is_match(seed) or _is_match(state):
        raise OptionError("start takes a seed or a state; for a Match, write node_of(match)")
    seed = checked_seed(seed)
    held = steppers.at_the_start(seed) if state is None else steppers.holding(state)
    node: Node[Any] = Node(*held, _words(steppers, seed, rolls))
    node._do(ENTER)
    return node


def from_match(steppers: Steppers, match: Any, rolls: bool) -> Node[Any]:
    if not _is_match(match):
        raise OptionError("node_of takes a Match; for a view, write start(state=view.state)")
    rules, words = steppers.in_python.engine.rules, _words(steppers, match.seed, rolls)
    if type(match.rules) is not type(rules) or (attrs.has(type(rules)) and match.rules != rules):
        raise OptionError("the match has other rules than this engine")
    *earlier, now = match._timeline.moments
    words[STEPS], words[IDLE_TURNS] = len(earlier), now.idle_turns
    if rules.repetition:
        words += array("q", [0]) * len(earlier)
        for moment in earlier:
            if (key := key_of(rules, words, moment.state)) != NO_POSITION:
                note(words, words[KEYS], key)
                words[KEYS] += 1
    resignation = None if match.resigned is None else match.outcome
    node: Node[Any] = Node(*steppers.holding(now.state), words, resignation)
    if resignation:
        words[TURN] = ENDED
        return node
    node._do(ENTER)
    sealed = match.sealed
    while node.turn in sealed:
        node.apply(rules.notation.number(rules.notation.parse(sealed.pop(node.turn))))
    return node


def _is_match(value: object) -> bool:
    return hasattr(value, "_timeline")


def _words(steppers: Steppers, seed: int, rolls: bool) -> Words:
    words = steppers.words[:]
    SharedChance(words).seed(seed)
    words[ROLLS] = bool(rolls)
    return words
