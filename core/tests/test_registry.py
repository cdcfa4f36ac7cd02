import sys
from importlib import metadata
from textwrap import dedent
from types import SimpleNamespace

import pytest

import pegbox
from pegbox import Engine, Game, NotFoundError, OptionError, RulesError, registry
from pegbox.plugins import Plugins

GAME = """
import pegbox

class Toy(pegbox.Rules):
    id = {id!r}
    start = moves = play = outcome = None

game = pegbox.Game(Toy, title=__name__)
"""
BOT = """
import pegbox

@pegbox.hookimpl
def pegbox_bots():
    return [pegbox.BotType("echo", "", lambda settings: settings, argument={argument!r})]
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs distributions of one module each, in a process that has no other plugin."""

    def install(name, source, *, game=None):
        (tmp_path / f"{name}.py").write_text(dedent(source))
        info = tmp_path / f"{name}-1.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Name: {name}-dist\nVersion: 1\n")
        point = f"[pegbox.games]\n{game} = {name}:game" if game else f"[pegbox]\n{name} = {name}"
        (info / "entry_points.txt").write_text(point)

    def only_ours():
        found = metadata.distributions(path=[str(tmp_path)])
        return metadata.EntryPoints(point for dist in found for point in dist.entry_points)

    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delenv("PEGBOX_DISABLE", raising=False)
    monkeypatch.setattr(metadata, "entry_points", only_ours)
    monkeypatch.setattr(registry, "_plugins", Plugins())
    install("toy_a", GAME.format(id="toy-a"), game="toy-a")
    install("toy_b", GAME.format(id="toy-b"), game="toy-b")
    yield install
    for module in tmp_path.glob("*.py"):
        sys.modules.pop(module.stem, None)


def ids():
    return [game.id for game in pegbox.games()]


def test_installed_games_are_found_without_complaint(install, caplog):
    assert ids() == ["toy-a", "toy-b"]
    assert pegbox.game("Toy_A") is pegbox.game("toy a") is pegbox.games()[0]
    assert caplog.messages == []


def test_asking_for_one_game_imports_that_game_alone(install):
    install("tool", BOT.format(argument=None))
    pegbox.game("toy-b")
    assert sys.modules.keys() & {"toy_a", "toy_b", "tool"} == {"toy_b"}


def test_an_unknown_game_gets_the_nearest_name(install):
    with pytest.raises(NotFoundError, match=r"\(did you mean toy-b\?\); choose from toy-a, toy-b"):
        pegbox.load("toyb")


@pytest.mark.parametrize("source", ["import nowhere", "def (", "raise SystemExit(1)", "pass"])
def test_a_broken_plugin_is_reported_once_and_costs_only_itself(install, caplog, source):
    install("broken", source, game="broken")
    assert ids() == ids() == ["toy-a", "toy-b"]
    [message] = caplog.messages
    assert message.startswith("plugin broken-dist: it cannot be loaded: ")
    with pytest.raises(NotFoundError, match="the plugin for broken is broken"):
        pegbox.game("Broken")


@pytest.mark.parametrize("slip", ["def (", "nothing", "pegbox.grid(99)"])
def test_a_plugin_that_cannot_be_loaded_is_reported_with_its_line(install, caplog, slip):
    install("broken", f"import pegbox\n{slip}", game="broken")
    ids()
    assert caplog.messages[0].endswith("broken.py, line 2)")


def test_an_entry_point_that_names_no_game_is_reported(install, caplog):
    install("broken", "game = 5", game="broken")
    assert ids() == ["toy-a", "toy-b"]
    assert caplog.messages == ["plugin broken-dist: its entry point must name a pegbox.Game"]


def test_a_duplicate_name_is_reported_with_both_distributions(install, caplog):
    install("twin", GAME.format(id="toy-a"), game="toy-a")
    assert pegbox.game("toy-a").title == "toy_a"
    assert caplog.messages == ["plugin twin-dist: the name 'toy-a' is taken by toy_a-dist"]


def test_a_name_belongs_to_the_entry_point_that_bears_it(install):
    install("early", GAME.format(id="toy-b"), game="early")
    assert [game.title for game in pegbox.games()] == ["toy_a", "toy_b"]


def test_every_listed_game_can_be_loaded_whatever_its_entry_point_is_called(install):
    install("odd", GAME.format(id="even"), game="odd")
    assert pegbox.game("even").title == "odd"


@pytest.mark.parametrize(
    ("hook", "message"),
    [
        ("@hookimpl\ndef pegbox_bost(): ...", "no hook 'pegbox_bost' (did you mean pegbox_bots?)"),
        ("def pegbox_bots(): ...", "pegbox_bots needs the decorator @pegbox.hookimpl"),
        ("@hookimpl\ndef pegbox_bots(colour): ...", "it cannot be loaded"),
        ("@hookimpl\ndef pegbox_bots(): 1 / 0", "pegbox_bots failed: ZeroDivisionError"),
        ("@hookimpl\ndef pegbox_bots(): yield 1 / 0", "pegbox_bots failed: ZeroDivisionError"),
        ("@hookimpl\ndef pegbox_bots(): raise SystemExit(4)", "pegbox_bots failed: SystemExit"),
        ("@hookimpl\ndef pegbox_bots(): return [7]", "must give a list of BotType"),
    ],
)
def test_a_faulty_hook_is_reported_and_the_others_answer(install, caplog, hook, message):
    install("faulty", f"from pegbox import hookimpl\n{hook}")
    install("tool", BOT.format(argument=None))
    assert [kind.name for kind in pegbox.bots()] == ["echo"]
    [logged] = caplog.messages
    assert logged.startswith("plugin faulty-dist: ")
    assert message in logged


@pytest.mark.parametrize(
    ("off", "games", "bots"),
    [("toy-a, TOOL", ["toy-b"], 0), ("toy-b", ["toy-a"], 1), ("all", [], 0)],
)
def test_the_environment_switches_plugins_off(install, monkeypatch, off, games, bots):
    install("tool", BOT.format(argument=None))
    monkeypatch.setenv("PEGBOX_DISABLE", off)
    assert (ids(), len(pegbox.bots())) == (games, bots)


def test_the_latest_game_registered_by_hand_takes_the_name(install, caplog):
    installed = pegbox.game("toy-a")
    first, second = Game(installed.rules), Game(installed.rules)
    pegbox.register(first)
    pegbox.register(second)
    assert pegbox.game("toy-a") is second
    pegbox.unregister(second)
    assert pegbox.game("toy-a") is first
    pegbox.unregister(first)
    assert (pegbox.game("toy-a"), caplog.messages) == (installed, [])


def test_registering_bare_rules_says_what_to_do(install, noughts):
    for rules in (noughts, type(noughts)):
        with pytest.raises(RulesError, match=r"pegbox\.Game\(MyRules\)"):
            pegbox.register(rules)


def test_an_entry_point_that_names_bare_rules_says_what_to_do(install, caplog):
    install("bare", GAME.format(id="bare") + "game = Toy", game="bare")
    assert ids() == ["toy-a", "toy-b"]
    assert "a plugin is a game, not its rules" in caplog.text


def test_unregistered_rules_get_a_plain_game(install, noughts):
    game = pegbox.game_of(noughts)
    assert (game.title, game.summary) == ("Noughts", "Three in a row.")
    assert "Played on paper." in game.read_page()


def test_a_bot_gets_its_settings_and_its_argument(install):
    install("tool", BOT.format(argument="TEXT"))
    settings = pegbox.bot("Echo:a: B", seconds=0.5)
    assert (settings.argument, settings.seconds) == ("a: B", 0.5)
    with pytest.raises(OptionError, match="named as echo:TEXT"):
        pegbox.bot("echo")
    with pytest.raises(OptionError, match="seconds must be"):
        pegbox.bot("echo:a", seconds=-1)
    with pytest.raises(NotFoundError, match=r"did you mean echo\?"):
        pegbox.bot("ecko")


def test_a_plugin_may_supply_an_engine_or_decline(install, noughts, dice):
    class Fast(Engine):
        name = "fast"

    class Plugin:
        @pegbox.hookimpl
        def pegbox_engine(self, rules):
            return Fast(rules) if rules.id == "dice" else None

        @pegbox.hookimpl
        def pegbox_commands(self):
            return [pegbox.Command("race", "", "nowhere:race")]

    pegbox.register(Plugin())
    assert (pegbox.engine(dice).name, pegbox.engine(noughts).name) == ("fast", "python")
    assert [command.name for command in pegbox.commands()] == ["race"]


def test_what_a_plugin_prints_on_import_stays_out_of_the_output(install, capsys):
    install("chatty", "print('Hello!')")
    pegbox.bots()
    assert capsys.readouterr() == ("", "Hello!\n")


@pytest.mark.parametrize(
    ("games", "refusal"),
    [
        ("ours", "the bot picky does not play theirs, only ours$"),
        (["ours", "more"], "the bot picky does not play theirs, only ours, more$"),
        (lambda rules: rules.id == "ours", "the bot picky does not play theirs$"),
    ],
)
def test_a_bot_is_offered_for_its_own_games_and_refuses_others(games, refusal):
    made = SimpleNamespace(choose=lambda view: "a1", analyse=lambda view: "fine")
    kind = pegbox.BotType("picky", "", lambda settings: made, games=games)
    plugin = type("Plugin", (), {"pegbox_bots": pegbox.hookimpl(lambda self: [kind])})()
    ours, theirs = (
        SimpleNamespace(rules=SimpleNamespace(id=name, options={})) for name in ("ours", "theirs")
    )
    pegbox.register(plugin)
    try:
        assert kind in pegbox.bots(ours.rules)
        assert kind not in pegbox.bots(theirs.rules)
        assert pegbox.bot_type("Picky") is kind
        bot = pegbox.bot("picky")
    finally:
        pegbox.unregister(plugin)
    assert (bot.choose(ours), bot.analyse(ours), hasattr(bot, "close")) == ("a1", "fine", False)
    for ask in (bot.choose, bot.analyse):
        with pytest.raises(pegbox.OptionError, match=refusal):
            ask(theirs)
