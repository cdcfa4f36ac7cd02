import psycopg
import pytest
from playwright.sync_api import sync_playwright

# The public name leads to loopback, and every other name nowhere.
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    "--host-resolver-rules=MAP play.example.org 127.0.0.1, MAP * ~NOTFOUND",
]


@pytest.fixture
def browser(support):
    executable = support.program("chromium")
    with sync_playwright() as playwright:
        yield (chromium := playwright.chromium.launch(executable_path=executable, args=FLAGS))
        chromium.close()


def test_the_proxy_gives_nobody_a_privilege(site, proxy):
    proxy.headers["x-forwarded-for"] = "192.0.2.7"
    table = proxy.start()
    assert proxy.get("server").json()["public"] == site.url
    assert proxy.get("matches").json() == []
    assert table.ask(None, method="DELETE").status_code == 401
    assert (proxy.outside("/health").status_code, proxy.outside("/metrics").status_code) == (
        200,
        404,
    )
    with psycopg.connect(site.database) as database:
        [(client,)] = database.execute("SELECT client FROM matches WHERE id = %s", [table.id])
    assert client == "127.0.0.1"
    record = b"(;GM[1]SZ[9];B[ee])".ljust(2 * 1024 * 1024)
    assert proxy.post("files/contents", content=record).status_code == 200


def test_two_browsers_play_on_through_a_killed_server_and_a_crashed_database(site, proxy, browser):
    made = proxy.post("matches", json={"game": "gomoku", "players": ["human"] * 2}).json()
    pages, faults = [], []
    for invite in made["invites"]:
        how = {"ignore_https_errors": True, "reduced_motion": "reduce", "device_scale_factor": 0.5}
        pages.append(page := browser.new_page(**how))
        page.set_default_timeout(120_000)
        page.on("pageerror", faults.append)
        page.goto(f"{site.url}#/join/{made['id']}/{invite}")
    moves = enumerate(["a1", "a2", "b1", "b2", "c1", "c2", "d1", "d2", "e1"])

    def play(count):
        for _ in range(count):
            step, cell = next(moves)
            page = pages[step % 2]
            page.wait_for_selector(f'[data-step="{step}"][data-state="yours"]')
            box = page.locator(f'[data-cell="{cell}"]').bounding_box()
            page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            for each in pages:
                each.wait_for_selector(f'[data-step="{step + 1}"]')

    play(2)
    streams = site.figures("pegbox_streams")
    site.kill(streams.index(max(streams)))
    play(3)
    site.postgres.crash()
    site.postgres.start()
    play(4)
    for page in pages:
        page.wait_for_selector('[data-state="over"]')
    assert proxy.get(f"matches/{made['id']}").json()["outcome"]["winners"] == [0]
    assert faults == []
