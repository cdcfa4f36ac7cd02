"""The process in which bots think, each in a thread. It is sent views, never a secret.

Questions arrive on standard input and answers leave on standard output: see `thinkers`.
"""

import json
import os
import pickle
import sys
import traceback
from functools import lru_cache
from threading import Lock, Thread
from typing import IO, Any

from attrs import evolve

import pegbox

HEADER_BYTES = 4
_MEMORY_MB = 64
_answering = Lock()


@lru_cache(maxsize=32)
def _shared(rules: pegbox.Rules[Any]) -> pegbox.Rules[Any]:
    """One object for equal rules, since it holds their boards and tables."""
    return rules


def _answer(number: int, question: bytes, answers: IO[bytes]) -> None:
    try:
        name, settings, view = pickle.loads(question)
        bot = pegbox.bot(name, wait=False, memory_mb=_MEMORY_MB, **settings)
        try:
            move = str(bot.choose(evolve(view, rules=_shared(view.rules))))
        finally:
            getattr(bot, "close", lambda: None)()
    except BaseException:
        traceback.print_exc()
        move = None
    with _answering:
        answers.write(f"{json.dumps([number, move and move[:1000]])}\n".encode())
        answers.flush()


def main() -> None:
    answers, questions = os.fdopen(os.dup(1), "wb"), os.fdopen(os.dup(0), "rb")
    os.dup2(2, 1)  # a plugin's prints must not be taken for answers
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    if sketches := sys.argv[1:]:
        from pegbox_cli import find_game  # slow to import

        for path in sketches:
            find_game(path)
    while header := questions.read(2 * HEADER_BYTES):
        number, size = int.from_bytes(header[:HEADER_BYTES]), int.from_bytes(header[HEADER_BYTES:])
        Thread(target=_answer, args=(number, questions.read(size), answers), daemon=True).start()
    os._exit(0)  # the server has gone: wait for no bot and no compiler


if __name__ == "__main__":
    main()
