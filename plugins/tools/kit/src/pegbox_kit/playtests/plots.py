"""Small SVG plots that need no script, font or network."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from math import ceil

from pegbox_kit.playtests.findings import Share

# Okabe and Ito's colours, which colour-blind readers can tell apart.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#999999")
_WIDTH, _RIGHT, _ROW, _AXIS = 560, 24, 30, 26
_LETTER = 7  # about the width of one
_BINS = 24


class _Plot:
    """A drawing whose x axis runs from 0 to 1, with room for labels on its left."""

    def __init__(self, title: str, labels: Iterable[str], height: float) -> None:
        self._title, self._height = title, height
        self._left = min(16 + _LETTER * max(map(len, labels), default=0), _WIDTH // 2)
        self._parts: list[str] = []

    def x(self, part: float) -> float:
        return round(self._left + part * (_WIDTH - self._left - _RIGHT), 1)

    def add(self, tag: str, text: str = "", **attributes: object) -> None:
        """Add an element. The `text` of a shape is its tooltip."""
        pairs = (f'{key.strip("_").replace("_", "-")}="{v}"' for key, v in attributes.items())
        inner = escape(text) if tag == "text" or not text else f"<title>{escape(text)}</title>"
        self._parts.append(f"<{tag} {' '.join(pairs)}>{inner}</{tag}>")

    def label(self, text: str, y: float) -> None:
        self.add("text", text, x=self._left - 8, y=y + 4, text_anchor="end")

    def box(self, text: str, span: tuple[float, float], y: float, high: float, fill: str) -> None:
        left, right = map(self.x, span)
        self.add("rect", text, x=left, y=y, width=round(right - left, 1), height=high, fill=fill)

    def axis(self, ticks: Mapping[float, str]) -> None:
        for part, text in ticks.items():
            x = self.x(part)
            self.add("line", x1=x, x2=x, y1=0, y2=self._height + 4, class_="grid")
            self.add("text", text, x=x, y=self._height + 19, text_anchor="middle")

    def svg(self) -> str:
        box = f"0 0 {_WIDTH} {self._height + _AXIS}"
        head = f'<svg viewBox="{box}" role="img" aria-label="{escape(self._title)}">'
        return f"{head}{''.join(self._parts)}</svg>"


_PERCENT = {part / 4: f"{part * 25}%" for part in range(5)}


def _colour(index: int) -> str:
    return _COLOURS[index % len(_COLOURS)]


def _legend(names: Iterable[str]) -> str:
    keys = (f'<li><i style="background:{_colour(n)}"></i>{escape(t)}' for n, t in enumerate(names))
    return f"<ul>{''.join(keys)}</ul>"


def intervals(title: str, rows: Sequence[tuple[str, Share, float | None]]) -> str:
    """A dot in its interval for each (label, share, fair share)."""
    plot = _Plot(title, (label for label, _, _ in rows), _ROW * len(rows))
    plot.axis(_PERCENT)
    for number, (label, share, fair) in enumerate(rows):
        y = _ROW * (number + 0.5)
        plot.label(label, y)
        plot.box(str(share), (share.low, share.high), y - 4, 8, f"{_COLOURS[0]}66")
        if fair is not None:
            x = plot.x(fair)
            plot.add("line", x1=x, x2=x, y1=y - _ROW / 2, y2=y + _ROW / 2, class_="fair")
        plot.add("circle", str(share), cx=plot.x(share.value), cy=y, r=6, fill=_COLOURS[0])
    return plot.svg()


def stacks(title: str, labels: Sequence[str], parts: Mapping[str, Sequence[float]]) -> str:
    """A bar for each label, split into the `parts` of its whole."""
    plot = _Plot(title, labels, _ROW * len(labels))
    plot.axis(_PERCENT)
    for row, label in enumerate(labels):
        plot.label(label, _ROW * (row + 0.5))
        start = 0.0
        for index, (name, shares) in enumerate(parts.items()):
            span = (start, start := start + shares[row])
            plot.box(f"{name}: {shares[row]:.0%}", span, _ROW * row + 4, _ROW - 8, _colour(index))
    return plot.svg() + _legend(parts)


def histograms(title: str, rows: Mapping[str, Sequence[int]]) -> str:
    """A histogram for each label, all on one scale."""
    width = max(map(max, rows.values())) // _BINS + 1
    counts = {label: Counter(n // width for n in numbers) for label, numbers in rows.items()}
    tallest, room = max(max(bins.values()) for bins in counts.values()), 2 * _ROW
    plot = _Plot(title, rows, room * len(rows))
    plot.axis({part / 4: str(part * width * _BINS // 4) for part in range(5)})
    for row, (label, bins) in enumerate(counts.items()):
        plot.label(label, room * (row + 0.6))
        for slot, count in bins.items():
            high = round((room - 8) * count / tallest, 1)
            text = f"{slot * width} to {(slot + 1) * width - 1} moves: {count} games"
            span = (slot / _BINS, (slot + 0.92) / _BINS)
            plot.box(text, span, room * (row + 1) - high, high, _colour(row))
    return plot.svg()


def curves(title: str, rows: Mapping[str, Sequence[float]]) -> str:
    """A line for each label, from the start of a game to its end."""
    step, height = max(ceil(max(map(max, rows.values())) / 4), 1), 190
    plot = _Plot(title, [str(4 * step)], height)
    plot.axis({0: "start", 0.5: "middle", 1: "end"})

    def y(value: float) -> float:
        return round(height - value / (4 * step) * (height - 10), 1)

    for value in range(0, 5 * step, step):
        plot.label(str(value), y(value))
        plot.add("line", x1=plot.x(0), x2=plot.x(1), y1=y(value), y2=y(value), class_="grid")
    for row, (label, values) in enumerate(rows.items()):
        points = " ".join(f"{plot.x((n + 0.5) / len(values))},{y(v)}" for n, v in enumerate(values))
        plot.add("polyline", label, points=points, stroke=_colour(row))
    return plot.svg() + _legend(rows)
