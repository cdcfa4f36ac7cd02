import io

import pytest

import pegbox
from pegbox_bots.gtp.engine import handlers_of
from pegbox_bots.gtp.go_engine import GoEngine
from pegbox_bots.gtp.protocol import serve
from pegbox_bots.gtp.timed_bot import TimedBot


class Scripted:
    """A plugin and its bot, which gives `answers`, and else takes the first move."""

    def __init__(self):
        self.answers, self.views, self.settings = [], [], []

    @pegbox.hookimpl
    def pegbox_bots(self):
        return [
            pegbox.BotType("strong", "", lambda settings: self.settings.append(settings) or self)
        ]

    def choose(self, view):
        self.views.append(view)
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

    def talk(script, seconds=None, engine=GoEngine, **options):
        lines = script if isinstance(script, bytes) else script.replace(";", "\n").encode()
        output = io.BytesIO()
        handlers = handlers_of(engine(options, TimedBot("strong", seconds, None)))
        serve(handlers, io.BytesIO(lines), output)
        *answers, rest = output.getvalue().decode().split("\n\n")
        assert rest == ""
        return [answer.rstrip() for answer in answers]

    return talk
