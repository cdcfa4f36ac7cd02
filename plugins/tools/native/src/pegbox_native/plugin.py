"""What this plugin offers. Every command imports this module, so it stays light."""

from importlib.util import find_spec
from typing import Any

import pegbox


@pegbox.hookimpl
def pegbox_engine(rules: pegbox.Rules[Any], wait: bool) -> pegbox.Engine[Any] | None:
    if find_spec("llvmlite") is None:  # it has no wheel for this system
        return None
    from pegbox_native.engine import engine_for

    return engine_for(rules, wait)


@pegbox.hookimpl
def pegbox_commands() -> list[pegbox.Command]:
    summary = "Time a game's engines, or learn why its rules do not compile."
    return [pegbox.Command("bench", summary, "pegbox_native.bench:bench")]
