"""This computer's place on the network."""

import errno
import os
import socket
from contextlib import suppress
from ipaddress import IPv4Address

import ifaddr

from pegbox_web.errors import ServeError

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
_ELSEWHERE = ("198.51.100.1", 9)  # reserved for examples, so only the default route leads there
_UNANSWERED_MILLISECONDS = 30_000


def lan_hosts() -> tuple[str, ...]:
    """Its addresses, the likeliest for a home network first, and then its names."""
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    addresses = [IPv4Address(ip) for ip in found if isinstance(ip, str)]
    usable = [address for address in addresses if not address.is_loopback]
    if not usable:
        raise ServeError("--lan needs a network, and this computer is on none")
    usual = default_address()
    usable.sort(key=lambda address: (str(address) != usual, _unlikeliness(address)))
    name = socket.gethostname()
    return (*map(str, usable), name, f"{name.partition('.')[0]}.local")


def default_address() -> str | None:
    """Its address on the default route, if it has one. Connecting a UDP socket sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_ELSEWHERE)
        return str(probe.getsockname()[0])
    return None


def _unlikeliness(address: IPv4Address) -> tuple[object, ...]:
    first, *_, last = address.packed
    # Virtual networks give their host .1, which at home is the router. Containers take 172.16/12.
    return address.is_link_local, not address.is_private, last == 1, first == 172, first != 192


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # With the protocol named, asyncio turns off the delay before small packets.
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name == "posix":  # so that a restart finds the port free at once
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        # A phone that leaves the network closes nothing, and would seem present for minutes.
        if option := getattr(socket, "TCP_USER_TIMEOUT", None):
            with suppress(OSError):
                listener.setsockopt(socket.IPPROTO_TCP, option, _UNANSWERED_MILLISECONDS)
        listener.bind((host, port))
        listener.listen()
    except OSError as error:
        listener.close()
        if isinstance(error, socket.gaierror) or error.errno == errno.EADDRNOTAVAIL:
            raise ServeError(
                f"cannot listen at {host}: it is no address of this computer"
            ) from None
        is_taken = error.errno == errno.EADDRINUSE
        reason = "it is in use, perhaps by another `pegbox serve`" if is_taken else error.strerror
        raise ServeError(f"cannot listen on port {port}: {reason}; choose with --port") from None
    return listener
