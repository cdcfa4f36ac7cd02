"""Real servers, PostgreSQL and nginx on loopback, set up as docs/hosting.md says."""

import re
import runpy
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

ROOT = Path(__file__).parents[2]
SUPPORT = SimpleNamespace(**runpy.run_path(str(ROOT / "plugins/tools/web/tests/support.py")))
NAME = "play.example.org"
AROUND = """
daemon off; master_process off; pid nginx.pid; error_log stderr crit;
events {{ worker_connections 4096; }}
http {{ {temporary} {site} }}
"""


def documented(language):
    page = (ROOT / "docs/hosting.md").read_text("utf-8")
    return re.search(rf"(?ms)^```{language}\n(.*?)^```$", page)[1]


class Site:
    """Two servers on one database. `servers` are clients that go round the proxy."""

    def __init__(self, stack, folder, postgres):
        self.postgres, self.database, self.log = postgres, postgres.new_database(), folder / "log"
        self.port, *self._ports = (SUPPORT.free_port() for _ in range(3))
        self.url = f"https://{NAME}:{self.port}/"
        self._stack, self._folder = stack, folder
        self.servers = [self._launch(port) for port in self._ports]

    def revive(self):
        """Start the servers that have ended again, at their ports."""
        for index, port in enumerate(self._ports):
            if self.servers[index].process.poll() is not None:
                self.servers[index] = self._launch(port)

    def kill(self, index):
        self.servers[index].process.kill()
        self.servers[index].process.wait()

    def figures(self, name):
        """One metric of each living server."""
        living = [server for server in self.servers if server.process.poll() is None]
        texts = [server.outside("/metrics").text for server in living]
        return [float(re.search(rf"(?m)^{name} (.*)", text)[1]) for text in texts]

    def _launch(self, port):
        settings = dict(line.split("=", 1) for line in documented("properties").splitlines())
        settings |= {"PEGBOX_PUBLIC_URL": self.url, "PEGBOX_DB": self.database}
        flags = ["--port", str(port), "--limit", "takeover_seconds=3"]
        return self._stack.enter_context(SUPPORT.launched(self.log, *flags, **settings))

    @contextmanager
    def behind_nginx(self):
        """Gives a client that goes through it."""
        folder, nginx = self._folder, SUPPORT.program("nginx", "/usr/sbin")
        request = f"req -x509 -newkey rsa:2048 -nodes -subj /CN={NAME} -days 1"
        files = "-keyout privkey.pem -out fullchain.pem"
        command = [SUPPORT.program("openssl"), *request.split(), *files.split()]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        site = documented("nginx").replace("/etc/ssl/pegbox", str(folder))
        site = site.replace("listen 443", f"listen 127.0.0.1:{self.port}")
        site = re.sub(r":864([23]) ", lambda found: f":{self._ports[int(found[1]) - 2]} ", site)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        temporary = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (folder / "nginx.conf").write_text(AROUND.format(temporary=temporary, site=site))
        with (
            subprocess.Popen([nginx, "-e", "stderr", "-p", folder, "-c", "nginx.conf"]) as process,
            SUPPORT.Api(self.port, headers={"host": NAME}) as client,
        ):
            try:
                client.base_url = client.base_url.copy_with(scheme="https")
                SUPPORT.eventually(lambda: (folder / "nginx.pid").exists() or process.poll())
                yield client
            finally:
                process.terminate()


@pytest.fixture(scope="session")
def support():
    return SUPPORT


@pytest.fixture(scope="session")
def _site(tmp_path_factory):
    with ExitStack() as stack:
        postgres = stack.enter_context(SUPPORT.Postgres())
        yield Site(stack, tmp_path_factory.mktemp("site"), postgres)


@pytest.fixture
def site(_site):
    _site.revive()
    yield _site
    log = _site.log.read_text()
    assert SUPPORT.PASSWORD not in log
    assert "Traceback" not in log


@pytest.fixture
def proxy(site):
    with site.behind_nginx() as client:
        yield client
