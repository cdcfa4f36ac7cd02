"""Splitting an animation's drawings in two: the wood takes most of the time, and never changes."""

import re
from collections.abc import Sequence
from xml.etree import ElementTree

_SVG = "{http://www.w3.org/2000/svg}"
_OWN_IDS = re.compile(r"pegbox-[0-9a-f]{8}-")  # each drawing has others, to share a page


def layered(drawings: Sequence[str]) -> list[tuple[str, str]]:
    """For each drawing a backdrop, shared by those of its size, and what goes on top of it."""
    first_boards: dict[str | None, list[bytes]] = {}
    shared: dict[str | None, int] = {}
    for root in map(_parsed, drawings):
        size, board = root.get("viewBox"), [ElementTree.tostring(part) for part in _board(root)]
        pairs = zip(first_boards.setdefault(size, board), board, strict=False)
        same = next((n for n, (one, other) in enumerate(pairs) if one != other), len(board))
        shared[size] = min(same, shared.get(size, same))

    backdrops: dict[str | None, str] = {}
    layers = []
    for drawing in drawings:
        top = _parsed(drawing)
        size = top.get("viewBox")
        if size not in backdrops:
            backdrops[size] = _backdrop(_parsed(drawing), shared[size])
        board_at = list(top).index(_board(top))
        del top[board_at][: shared[size]]
        top[:board_at] = top.findall(f"{_SVG}defs")
        layers.append((backdrops[size], ElementTree.tostring(top, "unicode")))
    return layers


def _backdrop(root: ElementTree.Element, shared: int) -> str:
    board = _board(root)
    del board[shared:]
    del root[list(root).index(board) + 1 :]
    return ElementTree.tostring(root, "unicode")


def _parsed(drawing: str) -> ElementTree.Element:
    return ElementTree.fromstring(_OWN_IDS.sub("pegbox-", drawing))


def _board(root: ElementTree.Element) -> ElementTree.Element:
    return next(part for part in root if part.tag == f"{_SVG}g")
