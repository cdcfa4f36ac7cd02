"""Ids, invites and tokens."""

import hashlib
import json
import secrets
from base64 import urlsafe_b64encode

_ID_BYTES, _SECRET_BYTES = 12, 24


def new_id(*origin: object) -> str:
    """A random id, or with an `origin`, the id that always follows from it."""
    return _bytes(origin)[:_ID_BYTES].hex()


def new_secret(*origin: object) -> str:
    """A random invite or token, or the one that always follows from a secret `origin`.

    The second kind lets a request be repeated with the same answer, though no answer is stored.
    """
    return urlsafe_b64encode(_bytes(origin)[:_SECRET_BYTES]).decode()


def digest(secret: str) -> str:
    """What is stored of an invite or a token. They are random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _bytes(origin: tuple[object, ...]) -> bytes:
    if not origin:
        return secrets.token_bytes(_SECRET_BYTES)
    return hashlib.sha256(json.dumps(origin).encode()).digest()
