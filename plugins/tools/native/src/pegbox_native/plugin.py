"""What this plugin offers. Every command imports this module, so it stays light."""

import time
from typing import Any

import pegbox

IMPORTED_AT = time.time()
"""A source file that is newer than this may differ from the code that is running."""


@pegbox.hookimpl
def pegbox_engine(rules: pegbox.Rules[Any], wait: bool) -> pegbox.Engine[Any]:
    from pegbox_native.engine import engine_for

    return engine_for(rules, wait)


@pegbox.hookimpl
def pegbox_commands() -> list[pegbox.Command]:
    summary = "Time a game's engines, or learn why its rules do not compile."
    return [pegbox.Command("bench", summary, "pegbox_native.bench:bench")]
