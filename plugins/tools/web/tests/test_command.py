import signal
import socket
from queue import Queue
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from pegbox_web import command, network, server
from pegbox_web.errors import ServeError


def have_addresses(monkeypatch, *addresses):
    monkeypatch.setattr(network, "default_address", lambda: None)
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=address) for address in addresses])
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: [adapter])


@pytest.fixture
def run(monkeypatch, tmp_path):
    """Runs the command up to where it would serve. It binds loopback whatever it asks for."""
    seen = SimpleNamespace(hosts=[], opened=Queue())
    listen = network.listen

    def listen_on_loopback(host, port):
        seen.hosts.append(host)
        return listen(network.LOOPBACK, port)

    def stop(self, _):
        seen.settings = self._service.settings
        self._service.store.close()

    monkeypatch.setattr(network, "listen", listen_on_loopback)
    monkeypatch.setattr(server.Server, "run", stop)
    monkeypatch.setattr(command.signal, "signal", lambda *_: None)
    monkeypatch.setattr(command, "_favour_quick_answers", lambda: None)
    monkeypatch.setattr(command.webbrowser, "open", seen.opened.put)
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, **_: tmp_path / name)

    def invoke(*arguments, **environment):
        seen.output = (
            CliRunner(env=environment)
            .invoke(command.serve, arguments, catch_exceptions=False)
            .output
        )
        return seen

    return invoke


def test_by_default_it_serves_loopback_from_the_data_folder_and_opens_the_page(run, tmp_path):
    seen = run("--port", "0")
    assert seen.hosts == ["127.0.0.1"]
    assert f"Play at {seen.opened.get(timeout=60)}" in seen.output
    assert (tmp_path / "pegbox" / "matches.sqlite").exists()


def test_lan_listens_everywhere_and_names_the_home_network(run, monkeypatch):
    have_addresses(
        monkeypatch, "127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "192.168.56.1", "192.168.1.20"
    )
    seen = run("--port", "0", "--lan", "--no-browser")
    assert seen.hosts == ["0.0.0.0"]
    assert "open http://192.168.1.20:" in seen.output
    assert seen.opened.empty()


def test_lan_needs_a_network(run, monkeypatch):
    have_addresses(monkeypatch, "127.0.0.1")
    with pytest.raises(ServeError, match="--lan needs a network"):
        run("--port", "0", "--lan")


def test_a_databases_url_without_its_flag_is_not_quoted(run):
    output = run("postgresql://pegbox:hush@127.0.0.1/pegbox").output
    assert "goes after --db" in output
    assert "hush" not in output


def test_hosting_is_set_by_flags_or_by_the_environment(run):
    given = {
        "port": "0",
        "host": "0.0.0.0",
        "public-url": "HTTPS://Play.Example.org:443",
        "trust-proxy": "10.0.0.1/8, ::1",
        "expire-days": "30",
        "limit": "streams=9,hints=2",
    }
    flagged = run(*(f"--{name}={value}" for name, value in given.items())).settings
    seen = run(**{f"PEGBOX_{name.upper().replace('-', '_')}": v for name, v in given.items()})
    assert seen.settings == flagged
    assert (seen.hosts, seen.opened.empty()) == (["0.0.0.0"] * 2, True)
    assert (flagged.public_url, flagged.expire_days) == ("https://play.example.org/", 30)
    assert flagged.proxies == ("10.0.0.0/8", "::1/128")
    assert (flagged.limits.streams, flagged.limits.hints) == (9, 2)
    assert flagged.limits.client_unfinished_matches > 10_000  # a school is one client


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--public-url play.example.org", "must be like https://"),
        ("--public-url https://example.org/games", "with no path"),
        ("--public-url https://example.org:port", "must be like https://"),
        ("--public-url https://example.org --lan", "--lan cannot go with"),
        ("--trust-proxy 127.0.0.1", "needs --public-url"),
        ("--trust-proxy nginx", "an address or a network"),
        ("--limit strems=1", "streams"),
        ("--limit streams=nan", "streams cannot be 'nan'"),
        ("--limit rules_seconds=inf", "rules_seconds cannot be 'inf'"),
        ("--expire-days nan", "--expire-days"),
    ],
)
def test_a_bad_setting_is_named(run, flags, words):
    assert words in run("--port", "0", *flags.split()).output


def test_a_port_in_use_is_named(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(ServeError, match=f"port {port}: it is in use"):
            run("--port", str(port))


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_it_quietly_while_a_page_is_open(launch, tmp_path, ending):
    api = launch()
    with api.start(players=["human", "easy"]).events(0) as events:
        next(events)
        api.process.send_signal(ending)
        assert list(events) == []
        assert api.process.wait(60) == 0
    assert (tmp_path / "server.log").read_text() == ""
