import signal
import socket
from queue import Queue
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from pegbox_web import command, network, server
from pegbox_web.errors import ServeError


def have_addresses(monkeypatch, *addresses):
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

    monkeypatch.setattr(network, "listen", listen_on_loopback)
    monkeypatch.setattr(server.Server, "run", lambda self, _: self._service.store.close())
    monkeypatch.setattr(command.signal, "signal", lambda *_: None)
    monkeypatch.setattr(command, "_favour_quick_answers", lambda: None)
    monkeypatch.setattr(command.webbrowser, "open", seen.opened.put)
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, **_: tmp_path / name)

    def invoke(*arguments):
        seen.output = CliRunner().invoke(command.serve, arguments, catch_exceptions=False).output
        return seen

    return invoke


def test_by_default_it_serves_loopback_from_the_data_folder_and_opens_the_page(run, tmp_path):
    seen = run("--port", "0")
    assert seen.hosts == ["127.0.0.1"]
    assert f"Play at {seen.opened.get(timeout=60)}" in seen.output
    assert (tmp_path / "pegbox" / "matches.sqlite").exists()


def test_lan_listens_everywhere_and_names_the_home_network(run, monkeypatch):
    have_addresses(monkeypatch, "127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "192.168.1.20")
    seen = run("--port", "0", "--lan", "--no-browser")
    assert seen.hosts == ["0.0.0.0"]
    assert "open http://192.168.1.20:" in seen.output
    assert seen.opened.empty()


def test_lan_needs_a_network(run, monkeypatch):
    have_addresses(monkeypatch, "127.0.0.1")
    with pytest.raises(ServeError, match="--lan needs a network"):
        run("--port", "0", "--lan")


def test_a_port_in_use_is_named(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(ServeError, match=f"port {port}: it is in use"):
            run("--port", str(port))


def test_ctrl_c_stops_it_quietly_while_a_page_is_open(launch, tmp_path):
    api = launch()
    with api.start(players=["human", "easy"]).events(0) as events:
        next(events)
        api.process.send_signal(signal.SIGINT)
        assert api.process.wait(60) == 0
    assert (tmp_path / "server.log").read_text() == ""
