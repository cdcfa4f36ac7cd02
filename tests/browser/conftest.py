import json
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

import httpx
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

PATIENCE = 120
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
NAME = "table.test"  # for the server, where it must not look like loopback
QUIET = ["--disable-gpu", "--disable-quic", f"--host-resolver-rules=MAP {NAME} 127.0.0.1"]
EXAMPLES = Path(__file__).parents[2] / "examples"
# The real command with --lan, on a network that consists of loopback.
PROGRAM = f"""
import runpy
runpy.run_path({str(Path(__file__).with_name("small_games.py"))!r})
from pegbox_cli.main import main
from pegbox_web import network
network.EVERYWHERE, network.lan_hosts = network.LOOPBACK, lambda: (network.LOOPBACK, "{NAME}")
main()
"""
BOX_OF_CELL = 'name => document.querySelector(`[data-cell="${name}"]`).getBoundingClientRect()'
MIDDLE_IN_SIGHT = """element => {
  element.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = element.getBoundingClientRect();
  return width && [x + width / 2, y + height / 2];
}"""
IS_IN_THIS_MATCH = (
    "selector => location.hash.endsWith(document.querySelector(selector)?.dataset.id)"
)

expect.set_options(timeout=1000 * PATIENCE)


class Server:
    """Offers the installed games, the examples of one file, `coins.py` and the small games."""

    def __init__(self, folder):
        self.database, self.port = folder / "matches.sqlite", 0
        self.examples = {
            path.parents[2].name: shutil.copy(path, folder / f"{path.parent.name}.py")
            for path in EXAMPLES.glob("*/src/*/__init__.py")
            if list(path.parent.glob("*.py")) == [path]
        }

    def start(self):
        flags = ["--lan", "--no-browser", "--port", str(self.port), "--db", self.database]
        flags += ["--limit", "away_seconds=1"]
        games = [*self.examples.values(), Path(__file__).with_name("coins.py")]
        self.process = subprocess.Popen(
            [sys.executable, "-c", PROGRAM, "serve", *flags, *games],
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"PEGBOX_DISABLE": "native"},
        )
        self.url = self.process.stdout.readline().split()[-1]
        self.port = httpx.URL(self.url).port
        self.named_url = f"http://{NAME}:{self.port}/"
        self.api = httpx.Client(base_url=f"{self.url}api/", timeout=PATIENCE, trust_env=False)

    def kill(self):
        self.api.close()
        with self.process:
            self.process.kill()


class Table:
    """A match of people. The test plays, over HTTP, the seats that no page has taken."""

    def __init__(self, server, game, seats=2, names=(), **options):
        wish = {"game": game, "options": options, "players": ["human"] * seats, "names": names}
        made = server.api.post("matches", json=wish).raise_for_status().json()
        self.server, self.id, self.invites, self.tokens = server, made["id"], made["invites"], {}

    def ask(self, method, route="", **how):
        url = f"matches/{self.id}{route}"
        return self.server.api.request(method, url, **how).raise_for_status().json()

    def token(self, seat):
        if seat not in self.tokens:
            joined = self.ask("POST", "/join", json={"invite": self.invites[seat]})
            self.tokens[seat] = joined["token"]
        return self.tokens[seat]

    def act(self, seat, route, method="POST", **body):
        headers = {"authorization": f"Bearer {self.token(seat)}"}
        return self.ask(method, route, json=body or None, headers=headers)

    def move(self, seat, move):
        self.act(seat, "/moves", move=move, step=self.ask("GET")["step"])

    def record(self):
        with closing(sqlite3.connect(self.server.database)) as database:
            [(record,)] = database.execute("SELECT record FROM matches WHERE id = ?", [self.id])
        return json.loads(record)


class Person:
    """Somebody at a browser of their own. Nothing may fail in it, or come from elsewhere."""

    def __init__(self, browser, server):
        # A coarse screen is quicker to paint.
        self.page = browser.new_page(has_touch=True, device_scale_factor=0.5)
        self.server, self.faults, self._clicked = server, [], None
        self._screen = self.page.context.new_cdp_session(self.page)
        self.page.set_default_timeout(1000 * PATIENCE)
        self.page.on("pageerror", self.faults.append)
        self.page.on("request", self._check_request)
        self.page.on("console", self._check_message)

    def _check_request(self, request):
        ours = (self.server.url, self.server.named_url, "data:")
        if not request.url.removeprefix("blob:").startswith(ours):
            self.faults.append(request.url)

    def _check_message(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def take_faults(self):
        faults = self.faults.copy()
        self.faults.clear()
        return faults

    def leave(self):
        """Close the match, and forget every seat."""
        self.page.context.set_offline(False)
        self.page.unroute_all(behavior="ignoreErrors")
        self.go("match/none").page.get_by_text("There is no such match.").wait_for()
        self.page.evaluate("localStorage.clear()")

    def go(self, place=""):
        self.page.goto(f"{self.server.url}#/{place}")
        return self

    def join(self, table, seat=0):
        self.go(f"join/{table.id}/{table.invites[seat]}")
        self.page.wait_for_url(f"**/match/{table.id}")
        self._wait_for(".match[data-state]")
        return self

    def resume(self, table, *seats):
        """Take over seats that the test has been playing."""
        holding = json.dumps({"tokens": {seat: table.token(seat) for seat in seats}, "invites": {}})
        self.go("match/none")
        self.page.evaluate(
            "pair => localStorage.setItem(...pair)", [f"pegbox.1.{table.id}", holding]
        )
        self.go(f"match/{table.id}")._wait_for(".match[data-state]")
        return self

    def cell(self, name):
        return self.page.locator(f'[data-cell="{name}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def middle(self, cell):
        box = self.page.evaluate(BOX_OF_CELL, cell)  # a locator would take several round trips
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, *cells):
        """Click on cells, each time as a new gesture."""
        for cell in cells:
            self._click(*self.middle(cell))

    def press(self, control):
        """Click on a locator, or on the button of this name, as a new gesture."""
        self.page.mouse.move(0, 0)
        (self.button(control) if isinstance(control, str) else control).click()
        self._clicked = None

    def _click(self, *place):
        if self._clicked in (place, None):  # or it could be the second half of a double click
            self.page.mouse.move(0, 0)
        self.page.mouse.click(*place)
        self._clicked = place

    def touch(self, target, after=None):
        """Put a finger on a locator or a named button, and give the place.

        It is a new gesture, unless it is dated `after` so many seconds since the last touch.
        """
        control = self.button(target) if isinstance(target, str) else target
        deadline = time.monotonic() + PATIENCE
        while not (place := control.evaluate(MIDDLE_IN_SIGHT)):  # hidden, or just drawn anew
            assert time.monotonic() < deadline, f"{target} does not come into sight"
        self._touch(*place, after)
        return place

    @contextmanager
    def double_tap(self, target):
        """Two taps that are dated 0.2 s apart, however long the block between them takes."""
        x, y = place = self.touch(target)
        yield place
        self._touch(x + 5, y - 5, 0.2)

    def end_gesture(self):
        """Let the next tap count even on the same spot, as a pause would."""
        self.page.keyboard.press("Shift")

    def _touch(self, x, y, after):
        if after is None:
            self.end_gesture()
        self._touched = time.time() if after is None else self._touched + after
        for kind, points in [("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])]:
            event = {"type": kind, "touchPoints": points, "timestamp": self._touched}
            self._screen.send("Input.dispatchTouchEvent", event)
        self._clicked = None

    def reaches(self, step, state="yours"):
        """Wait until the page shows this step as "yours", "waiting", "over", or None for any."""
        self._wait_for(f'[data-step="{step}"]' + (f'[data-state="{state}"]' if state else ""))

    def _wait_for(self, selector):
        self.page.wait_for_function(IS_IN_THIS_MATCH, arg=selector, polling=10)

    def pieces(self):
        """The pieces' colours by their cells, as a screen reader is told them."""
        labels = self.page.locator(".cell").evaluate_all("all => all.map(c => c.ariaLabel)")
        said = dict(label.split(", ")[:2] for label in labels)
        return {cell: words.split()[0] for cell, words in said.items() if words != "empty"}

    def cells_called(self, word):
        """The cells of which a screen reader is told this, such as "playable"."""
        cells = self.page.locator(f'.cell[aria-label*=", {word}"]')
        return set(cells.evaluate_all("all => all.map(cell => cell.dataset.cell)"))

    def check_access(self):
        found = Axe().run(self.page)
        assert found.violations_count == 0, found.generate_report()


@pytest.fixture(scope="session")
def executable():
    if found := next(filter(None, map(shutil.which, BROWSERS)), None):
        return found
    reason = f"no browser on PATH: install one of {', '.join(BROWSERS)}"
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="package")  # Playwright holds this thread's event loop while it lives
def browser(executable):
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=executable, args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def server(executable, tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("browser"))
    running.start()
    yield running
    running.kill()


@pytest.fixture
def start(server):
    return lambda game, **settings: Table(server, game, **settings)


@pytest.fixture(scope="package")
def people(browser):
    """Kept from test to test, since opening a browser takes longer than most tests do."""
    return []


@pytest.fixture
def arrive(browser, server, people):
    """Gives another person, by default on a phone that is set to reduce motion."""
    present = []

    def next_person(width=390, height=760, motion="reduce"):
        if len(present) == len(people):
            people.append(Person(browser, server))
        present.append(person := people[len(present)])
        person.page.set_viewport_size({"width": width, "height": height})
        person.page.emulate_media(reduced_motion=motion)
        return person

    yield next_person
    for person in present:
        person.leave()
    assert [fault for person in present for fault in person.take_faults()] == []
