"""From the bytes of a PGN file to the words of each game."""

import codecs
import re
from collections.abc import Iterator

from attrs import Factory, define

from pegbox_chess.state import BLACK, WHITE

RESULTS = {"1-0": (WHITE,), "0-1": (BLACK,), "1/2-1/2": ()}
VARIANTS = ("standard", "chess", "classical", "normal", "from position")
TOKEN = re.compile(
    r'\[\s*+(?P<tag>\w++)\s*+"(?P<value>(?:[^\n\\"]|\\.|"(?! *+\])){,2000}+)" *+\]'
    r"|\{(?P<comment>[^}]*+)\}|;(?P<remark>.*)|^%.*|\$\d+|\d++(?=[.\s])|\.++|[!?]++|e\.p\."
    r"|(?P<result>1-0|0-1|1/2-1/2|\*)|(?P<bracket>[(){])|(?P<move>[^\s(){;$]++)",
    re.MULTILINE,
)


@define
class Record:
    """One game as its file tells it."""

    tags: dict[str, str] = Factory(dict)
    moves: list[str] = Factory(list)
    comments: dict[int, list[str]] = Factory(dict)  # by the number of moves before them
    notes: set[str] = Factory(set)
    fault: str = ""

    @property
    def is_standard(self) -> bool:
        return self.tags.get("Variant", "standard").lower() in VARIANTS


def records(text: str) -> Iterator[Record]:
    """The games of a file. One ends with its result, or where the tags of the next begin."""
    record, depth = Record(), 0
    for token in TOKEN.finditer(text):
        if token["tag"]:
            if record.moves or token["tag"] in record.tags:
                yield _closed(record, depth)
                record, depth = Record(), 0
            record.tags[token["tag"]] = re.sub(r"\\(.)", r"\1", token["value"])
        elif token["bracket"] == "{":
            record.fault = "a comment is never closed"
            break
        elif token["bracket"]:
            depth += 1 if token["bracket"] == "(" else -1
            record.notes.add("variations were left out")
        elif depth:
            continue
        elif token["move"]:
            record.moves.append(token["move"])
        elif words := (token["comment"] or token["remark"] or "").split():
            record.comments.setdefault(len(record.moves), []).append(" ".join(words))
        elif token["result"]:
            record.tags.setdefault("Result", token["result"])
            yield record
            record = Record()
    if record.tags or record.moves or record.fault:
        yield _closed(record, depth)


def _closed(record: Record, depth: int) -> Record:
    if depth:
        record.fault = "the brackets of a variation do not match"
    return record


def decoded(data: bytes) -> str:
    """UTF-8, UTF-16 with its mark, or else the Latin-1 of the standard."""
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8")
    except UnicodeDecodeError:
        text = data.decode("cp1252", "replace")
    return re.sub("\r\n?", "\n", text)
