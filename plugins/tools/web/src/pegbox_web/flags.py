"""Reading the flags of `pegbox serve` that have a form of their own."""

from contextlib import suppress
from ipaddress import ip_network
from math import inf
from urllib.parse import urlsplit

import attrs
import click

from pegbox.text import quoted, unknown
from pegbox_web.settings import Limits

_USUAL_PORTS = {"http": 80, "https": 443}


def read_public_url(_: click.Context, __: click.Parameter, text: str | None) -> str | None:
    """The address as a browser writes its origin, with a slash after it."""
    if text is None:
        return None
    with suppress(ValueError):
        url = urlsplit(text.strip())
        is_bare = url.path in ("", "/") and not (url.query or url.fragment or "@" in url.netloc)
        if url.scheme in _USUAL_PORTS and url.hostname and is_bare:
            host = f"[{url.hostname}]" if ":" in url.hostname else url.hostname
            port = "" if url.port in (None, _USUAL_PORTS[url.scheme]) else f":{url.port}"
            return f"{url.scheme}://{host.encode('idna').decode()}{port}/"
    raise click.BadParameter("it must be like https://play.example.org, with no path")


def read_proxies(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> tuple[str, ...]:
    try:
        return tuple(str(ip_network(each, strict=False)) for each in _items(texts))
    except ValueError:
        raise click.BadParameter("it must be an address or a network, like 10.0.0.0/8") from None


def read_limits(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> dict[str, float]:
    fields, limits = attrs.fields_dict(Limits), {}
    for name, _is, value in (each.partition("=") for each in _items(texts)):
        if (field := fields.get(name.replace("-", "_"))) is None:
            raise click.BadParameter(unknown("limit", name, fields))
        try:
            limits[field.name] = number = int(value) if field.type is int else float(value)
        except ValueError:
            number = -1
        if not (0 < number < inf if name.endswith("seconds") else number >= 0):
            raise click.BadParameter(f"{name} cannot be {quoted(value)}: write NAME=NUMBER")
    return limits


def read_days(_: click.Context, __: click.Parameter, days: float | None) -> float | None:
    if days is not None and not 0 < days < inf:
        raise click.BadParameter("it must be a number above 0")
    return days


def _items(texts: tuple[str, ...]) -> list[str]:
    return [item for text in texts for item in text.replace(",", " ").split()]
