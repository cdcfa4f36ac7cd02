"""A whole match in Firefox, which is driven by WebDriver BiDi and so needs no driver program."""

import json
import os
import shutil
import subprocess
import time
from contextlib import suppress
from itertools import count

import pytest
from websockets.sync.client import connect

PATIENCE = 120
PREFERENCES = {"network.dns.disabled": True, "ui.prefersReducedMotion": 1}
MIDDLE = """(() => {{
  const box = document.querySelector({selector})?.getBoundingClientRect();
  return box?.width && [box.x + box.width / 2, box.y + box.height / 2];
}})()"""


class Firefox:
    def __init__(self, socket):
        self._socket, self._numbers, self.errors = socket, count(), []
        self._command("session.new", capabilities={})
        self._command("session.subscribe", events=["log.entryAdded"])
        self._tab = self._command("browsingContext.create", type="tab")["context"]
        screen = {"width": 390, "height": 720}
        self._command("browsingContext.setViewport", context=self._tab, viewport=screen)

    def _command(self, method, **parameters):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": parameters}))
        while (message := json.loads(self._socket.recv(PATIENCE))).get("id") != number:
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def go(self, url):
        self._command("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def wait_for(self, expression):
        """The first value of the expression that is true."""
        how = {"target": {"context": self._tab}, "awaitPromise": False}
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            script = f"JSON.stringify(({expression}) ?? null)"
            answer = self._command("script.evaluate", expression=script, **how)
            if value := json.loads(answer["result"]["value"]):
                return value
            time.sleep(0.05)
        raise AssertionError(f"{expression} stays false; errors: {self.errors}")

    def middle(self, selector):
        return self.wait_for(MIDDLE.format(selector=json.dumps(selector)))

    def tap(self, selector):
        x, y = map(round, self.middle(selector))
        actions = [
            {"type": "pause", "duration": 550},  # so that no two taps are one gesture
            {"type": "pointerMove", "x": x, "y": y},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        finger = {"type": "pointer", "id": "finger", "parameters": {"pointerType": "touch"}}
        sources = [finger | {"actions": actions}]
        self._command("input.performActions", context=self._tab, actions=sources)

    def close(self):
        self._command("browser.close")


@pytest.fixture
def firefox(tmp_path):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no firefox on PATH")
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items())
    (tmp_path / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--profile", tmp_path, "--remote-debugging-port", "0"]
    log, home = tmp_path / "log.txt", os.environ | {"HOME": str(tmp_path)}
    with log.open("w") as output, subprocess.Popen(command, stderr=output, env=home) as process:
        try:
            with connect(f"{address_in(log)}/session", proxy=None, ping_interval=None) as socket:
                yield (browser := Firefox(socket))
                browser.close()
            with suppress(subprocess.TimeoutExpired):
                process.wait(10)
        finally:
            process.kill()


def address_in(log):
    for _ in range(10 * PATIENCE):
        for line in log.read_text().splitlines():
            if line.startswith("WebDriver BiDi listening on "):
                return line.split()[-1]
        time.sleep(0.1)
    raise AssertionError(f"Firefox did not start: {log.read_text()}")


def test_a_whole_match_of_go_is_played_by_touch(firefox, start, server):
    table = start("go", names=["Owl", "Fox"], size=5)
    firefox.go(f"{server.url}#/join/{table.id}/{table.invites[0]}")
    firefox.tap(".switch")
    turns = [
        ('[data-cell="b1"]', "a1"),
        ('[data-cell="a2"]', "e5"),  # which captures a1
        ('[data-move="pass"]', "pass"),
        ('[data-cell="e5"]', None),
        ('[data-move="accept"]', "accept"),
    ]
    step = 0
    for selector, reply in turns:
        firefox.middle(f'[data-step="{step}"][data-state="yours"]')
        firefox.tap(selector)
        firefox.middle(f'[data-step="{step + 1}"]')
        if reply:
            table.move(1, reply)
        step += 2 if reply else 1

    firefox.middle('[data-mood="won"]')
    result = firefox.wait_for('document.querySelector(".prompt").textContent')
    assert result == "You win! Owl has 25 points, Fox has 0."
    assert firefox.middle(".stage .board")[0] == pytest.approx(195, abs=8)
    assert firefox.middle(".tools")[1] < 700
    assert firefox.errors == []
