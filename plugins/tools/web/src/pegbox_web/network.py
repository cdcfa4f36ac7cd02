"""This computer's place on the network."""

import errno
import os
import socket
from ipaddress import IPv4Address

import ifaddr

from pegbox_web.errors import ServeError

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"


def lan_hosts() -> tuple[str, ...]:
    """Its addresses, the likeliest for a home network first, and then its names."""
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    addresses = [IPv4Address(ip) for ip in found if isinstance(ip, str)]
    usable = [address for address in addresses if not address.is_loopback]
    if not usable:
        raise ServeError("--lan needs a network, and this computer is on none")
    # 172.16/12 is mostly taken by the bridges of containers.
    usable.sort(key=lambda a: (a.is_link_local, not a.is_private, a.packed[0] == 172, -int(a)))
    name = socket.gethostname()
    return (*map(str, usable), name, f"{name.partition('.')[0]}.local")


def listen(host: str, port: int) -> socket.socket:
    # With the protocol named, asyncio turns off the delay before small packets.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name == "posix":  # so that a restart finds the port free at once
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        listener.listen()
    except OSError as error:
        listener.close()
        is_taken = error.errno == errno.EADDRINUSE
        reason = "it is in use, perhaps by another `pegbox serve`" if is_taken else error.strerror
        raise ServeError(f"cannot listen on port {port}: {reason}; choose with --port") from None
    return listener
