"""`--lan` as another device finds it. Both live in network namespaces that the test makes."""

import json
import subprocess
import sys
from contextlib import ExitStack

import pytest

HOST_NETWORK = """
link set dev lo up
link add name home type veth peer name phone netns {phone}
link add name virtualbox type veth peer name vpn
address add 192.168.1.23/24 dev home
address add 192.168.56.1/24 dev virtualbox
address add 192.168.200.7/24 dev vpn
link set dev home up
link set dev virtualbox up
link set dev vpn up
route add default via 192.168.1.1
"""
PHONE_NETWORK = "address add 192.168.1.50/24 dev phone\nlink set dev phone up\n"
ASK = """
import json, sys, httpx
method, url, body = json.loads(sys.argv[1])
answer = httpx.request(method, url, json=body, timeout=90, trust_env=False, verify=False)
print(json.dumps([answer.status_code, answer.json() if answer.content else None]))
"""


class Device:
    """A network namespace, which lasts as long as the process that holds it."""

    def __init__(self, stack, *making):
        self._stack, self.enter = stack, []
        holder = self.start(*making, "sh", "-c", "echo made; exec cat")
        self.pid, self.exists = holder.pid, bool(holder.stdout.readline())
        self.enter = [
            "nsenter",
            f"--target={self.pid}",
            "--user",
            "--net",
            "--preserve-credentials",
        ]

    def start(self, *command):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        process = self._stack.enter_context(subprocess.Popen([*self.enter, *command], **pipes))
        self._stack.callback(process.kill)
        return process

    def run(self, *command, typed=None):
        return subprocess.check_output([*self.enter, *command], input=typed, text=True)

    def ask(self, *request):
        return json.loads(self.run(sys.executable, "-c", ASK, json.dumps([*request, None][:3])))


@pytest.fixture
def devices(support):
    ip, unshare = support.program("ip", "/usr/sbin"), support.program("unshare")
    with ExitStack() as stack:
        host = Device(stack, unshare, "--map-root-user", "--net")
        if not host.exists:
            support.lacking("this user may not make network namespaces")
        phone = Device(stack, *host.enter, unshare, "--net")
        host.run(ip, "-batch", "-", typed=HOST_NETWORK.format(phone=phone.pid).lstrip())
        phone.run(ip, "-batch", "-", typed=PHONE_NETWORK)
        yield host, phone


def test_a_phone_joins_at_the_default_routes_address_and_has_no_privilege(
    devices, support, tmp_path
):
    host, phone = devices
    server = host.start(*support.PEGBOX, "serve", "--lan", "--no-browser", "--db", tmp_path / "db")
    here, there, others = (server.stdout.readline() for _ in range(3))
    assert there.split()[-1] == "http://192.168.1.23:8642/"
    assert all(f"http://{other}:8642/" in others for other in ("192.168.56.1", "192.168.200.7"))
    here, there = (f"{line.split()[-1]}api" for line in (here, there))

    _, made = host.ask("POST", f"{here}/matches", {"game": "gomoku", "players": ["human"] * 2})
    match = f"{there}/matches/{made['id']}"
    assert phone.ask("GET", f"{there}/server")[1]["lan"] == "http://192.168.1.23:8642/"
    assert phone.ask("POST", f"{match}/join", {"invite": made["invites"][1]})[1]["seat"] == 1
    assert phone.ask("GET", f"{there}/matches") == [200, []]
    assert phone.ask("DELETE", match)[0] == 403
