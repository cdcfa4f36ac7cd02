"""Who sits in a seat, and who may take it back."""

from dataclasses import dataclass, field
from time import time

HUMAN = "human"
LONGEST_NAME = 40


def tidy_name(name: object) -> str:
    """One short printable line."""
    words = name.split() if isinstance(name, str) else ()
    kept = (c for c in " ".join(words) if c.isprintable() or c in "\u200c\u200d")  # joiners
    return "".join(kept)[:LONGEST_NAME]


@dataclass(frozen=True, kw_only=True)
class Claim:
    """One person's right to a seat: the digest of an invite, and later that of its token.

    Attributes:
        is_lasting: whether it outlives a hand-over. A token does, and so does an invite that
            was given in exchange for one.
    """

    invite: str | None = None
    token: str | None = None
    is_lasting: bool = False


@dataclass(frozen=True, kw_only=True)
class Chair:
    """One seat of a stored match.

    Attributes:
        player: `HUMAN`, or the name of a bot.
        claims: the oldest first. In a person's seat, the last is that of the one who plays.
        was_held: whether a person or a bot has ever sat here, and so may have seen its secrets.
        since: when a person last took it, in seconds since 1970.
    """

    player: str
    name: str = ""
    claims: tuple[Claim, ...] = ()
    was_held: bool = False
    since: float = field(default_factory=time)

    @property
    def token(self) -> str | None:
        """The digest of the token that plays here, if a person has joined."""
        return self.claims[-1].token if self.player == HUMAN and self.claims else None
