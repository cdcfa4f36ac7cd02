import io

import pytest

import pegbox
from pegbox_bots.gtp.engine import GoEngine
from pegbox_bots.gtp.protocol import serve
from pegbox_bots.gtp.thinker import Thinker


class Scripted:
    """A plugin and its bot, which marks `dead`, gives `answers`, and else takes the first move."""

    def __init__(self):
        self.answers, self.dead, self.views, self.settings = [], [], [], []

    @pegbox.hookimpl
    def pegbox_bots(self):
        return [
            pegbox.BotType("strong", "", lambda settings: self.settings.append(settings) or self)
        ]

    def choose(self, view):
        self.views.append(view)
        if "accept" in view.legal:
            return f"dead:{self.dead.pop()}" if self.dead else "accept"
        answer = self.answers.pop(0) if self.answers else view.legal[0]
        if isinstance(answer, Exception):
            raise answer
        return answer


@pytest.fixture
def bot():
    pegbox.register(plugin := Scripted())
    yield plugin
    pegbox.unregister(plugin)


@pytest.fixture
def talk(bot):
    """Gives a new engine these bytes, or the commands between semicolons; returns its answers."""

    def talk(script, seconds=None, **options):
        rules = pegbox.load("go", **{"supply": "unlimited", "scoring": "area"} | options)
        lines = script if isinstance(script, bytes) else script.replace(";", "\n").encode()
        output = io.BytesIO()
        engine = GoEngine(rules, Thinker("strong", seconds, None))
        serve(engine.handlers(), io.BytesIO(lines), output)
        *answers, rest = output.getvalue().decode().split("\n\n")
        assert rest == ""
        return [answer.rstrip() for answer in answers]

    return talk
