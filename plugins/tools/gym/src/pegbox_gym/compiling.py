"""Choosing the stepper for a game: machine code if it compiles, and else Python."""

import logging
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import count, islice
from typing import Any

from attrs import evolve

import pegbox
from pegbox import Engine, Layout, Rules, RulesError
from pegbox.packing import Unpacked
from pegbox.timeline import has_true_keys
from pegbox_gym.encoder import Encoder
from pegbox_gym.planes import Planes, sample_views
from pegbox_gym.python_encoder import PythonEncoder
from pegbox_gym.settings import Settings
from pegbox_gym.stepper import Stepper

_VIEWS = 1000

log = logging.getLogger("pegbox")


def stepper_for(settings: Settings) -> Stepper:
    """The fastest stepper that the settings allow. The first call may wait for a compiler."""
    try:
        hash(settings)
    except TypeError:  # rules that are not frozen do not compile
        return _in_python(settings)
    return _remembered(settings)


@lru_cache(maxsize=128)
def _remembered(settings: Settings) -> Stepper:
    rules = settings.rules
    if not settings.compiled:
        return _in_python(settings)
    plain = _remembered(evolve(settings, compiled=False))
    if pegbox.engine(rules).name == "python":
        return plain
    try:
        if not has_true_keys(rules):
            raise RulesError("its positions have an equality of their own")
        encoder = Encoder(rules, plain.encoder.planes, _layout_of_views(rules))
        return Stepper(rules, Layout(rules), encoder, settings.history)
    except RulesError as error:
        log.warning("%s is stepped in Python: %s", rules.id, error)
        return plain


def _in_python(settings: Settings) -> Stepper:
    rules = settings.rules
    planes = Planes(rules, settings.planes == "pieces", settings.history)
    return Stepper(rules, Unpacked(), PythonEncoder(rules, planes), settings.history)


def _layout_of_views(rules: Rules[Any]) -> Layout[Any]:
    """A view may hold what no true state does, such as None for a secret."""
    views = (state for seed in count() for state, _ in sample_views(rules, _VIEWS, seed))
    return Layout(rules, islice(views, _VIEWS * rules.has_secrets))


def bound(stepper: Stepper, method: Callable[..., Any], *arguments: object) -> Callable[..., Any]:
    """A stepper's method with its first arguments.

    Its call raises `CompileError` if it should compile and does not.
    """
    if not stepper.is_compiled:
        return partial(method, stepper, *arguments)
    engine, compiled = _compiled(stepper, method)
    return engine.bind(compiled, *arguments)


@lru_cache(maxsize=256)
def _compiled(
    stepper: Stepper, method: Callable[..., Any]
) -> tuple[Engine[Any], Callable[..., Any]]:
    engine = pegbox.engine(stepper.rules)
    return engine, engine.compile(method, stepper, strict=True)
