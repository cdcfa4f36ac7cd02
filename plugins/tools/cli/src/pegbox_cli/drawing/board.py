"""A scene's board as lines of text."""

from collections.abc import Collection, Iterator
from itertools import groupby, zip_longest

from attrs import evolve
from rich.cells import cell_len
from rich.text import Text

import pegbox
from pegbox_cli.drawing.areas import AREAS, draw_areas
from pegbox_cli.drawing.canvas import Canvas
from pegbox_cli.drawing.cells import Cell, cells_of
from pegbox_cli.drawing.edges import draw_edges
from pegbox_cli.drawing.layout import Layout, lay_out
from pegbox_cli.drawing.theme import Surface, Theme
from pegbox_cli.streams import printable

GAP = 2


def draw_board(
    scene: pegbox.Scene, theme: Theme, columns: int, rows: int, targets: Collection[str] = ()
) -> list[Text]:
    """The board within `columns` and `rows`, if it can be. `targets` are cells to point out."""
    if scene.boards:
        return _several(scene, theme, columns, rows, targets)
    if not scene.cells:
        return []
    # Chess and backgammon are played from either side. A plain board reads best as it is named.
    if scene.rotation == 180 and any(spot.shape not in ("", "edge") for spot in scene.cells):
        scene = _upside_down(scene)
    canvas, cells = Canvas(theme.unicode), cells_of(scene, theme, targets)
    if any(spot.shape in AREAS for spot in scene.cells):
        draw_areas(canvas, scene, cells, theme)
    else:
        _draw_cells(canvas, scene, cells, theme, columns, rows)
    lines = canvas.lines(theme.surface.background, margin=1)
    return _framed(lines, theme.surface, rows) if theme.painted else lines


def _upside_down(scene: pegbox.Scene) -> pegbox.Scene:
    cells = (evolve(s, x=-s.x, y=-s.y, dx=-s.dx, dy=-s.dy) for s in scene.cells)
    labels = ((text, -x, -y) for text, x, y in scene.labels)
    return evolve(scene, cells=tuple(cells), labels=tuple(labels))


def width_of(lines: list[Text]) -> int:
    return max((line.cell_len for line in lines), default=0)


def side_by_side(left: list[Text], right: list[Text]) -> list[Text]:
    width = width_of(left) + GAP if left else 0
    pairs = zip_longest(left, right, fillvalue=Text())
    return [Text.assemble(a, " " * (width - a.cell_len), b) if b else a for a, b in pairs]


def _several(
    scene: pegbox.Scene, theme: Theme, columns: int, rows: int, targets: Collection[str]
) -> list[Text]:
    """Each board under its title, in the rows that they stand in, as far as those fit."""
    parts = groupby(_parts(scene, targets), key=lambda part: min(spot.y for spot in part[1].cells))
    shelves = [list(shelf) for _, shelf in parts]
    lines: list[Text] = []
    for shelf in shelves:
        room, drawn = (columns + GAP) // len(shelf) - GAP, list[Text]()
        for title, part, pointed_out in shelf:
            board = draw_board(part, theme, room, rows // len(shelves) - 1, pointed_out)
            board.insert(0, Text(printable(f" {title}"), "italic"))
            if width_of(drawn) + width_of(board) > columns + room:
                lines, drawn = lines + drawn, []
            drawn = side_by_side(drawn, board)
        lines += drawn
    return lines


def _parts(
    scene: pegbox.Scene, targets: Collection[str]
) -> Iterator[tuple[str, pegbox.Scene, list[str]]]:
    """The title, the scene and the targets of each board, with its cells' own short names."""
    for title, names in scene.boards:
        short = {name: name.removeprefix(f"{title}:") for name in names}
        spots = tuple(evolve(s, name=short[s.name]) for s in scene.cells if s.name in short)
        part = evolve(
            scene,
            boards=(),
            cells=spots,
            lines=tuple((short[a], short[b]) for a, b in scene.lines if a in short and b in short),
            labels=tuple(label for label in scene.labels if _is_beside(label, spots)),
            zones=tuple(
                evolve(z, cells=filter(None, map(short.get, z.cells))) for z in scene.zones
            ),
            pieces=tuple(evolve(p, cell=short[p.cell]) for p in scene.pieces if p.cell in short),
            marks=tuple(evolve(m, cell=short[m.cell]) for m in scene.marks if m.cell in short),
            path=tuple(short[name] for name in scene.path if name in short),
        )
        yield title, part, [short[name] for name in targets if name in short]


def _is_beside(label: pegbox.Label, spots: Collection[pegbox.Spot]) -> bool:
    return any(abs(spot.x - label[1]) < 1 and abs(spot.y - label[2]) < 1 for spot in spots)


def _draw_cells(
    canvas: Canvas,
    scene: pegbox.Scene,
    cells: dict[str, Cell],
    theme: Theme,
    columns: int,
    rows: int,
) -> None:
    surface, shapes = theme.surface, {spot.name: spot.shape for spot in scene.cells}
    widest = max(cell.width for name, cell in cells.items() if shapes[name] != "edge")
    is_chequered = "dark" in shapes.values()
    # Tinted squares need no lines between them.
    layout = lay_out(scene, widest, columns, rows, is_flat=is_chequered and theme.painted)
    is_ruled = scene.style == "squares" and _draw_squares(canvas, scene, layout, theme)
    for start, end in scene.lines if layout.has_lines else ():
        canvas.line(layout.cells[start], layout.cells[end], surface.line)
    for text, at in layout.labels:
        canvas.write(at, printable(text), surface.label)
    draw_edges(canvas, scene, layout, cells, theme)

    for name, (column, row) in layout.cells.items():
        cell = cells[name]
        is_crossing = canvas.is_joint((column, row)) and theme.unicode and not cell.extras
        if cell.sign:
            canvas.write((column, row), cell.sign, cell.ink)
        elif is_chequered:
            is_shaded = shapes[name] == "dark" and not theme.painted
            canvas.write((column, row), theme.sign("░", ":") * is_shaded, surface.faint)
        elif not (is_ruled or scene.style == "dots" or (is_crossing and scene.style == "points")):
            canvas.write((column, row), _vacancy(scene, layout, theme, cell), surface.faint)
        end_column = column + (cell_len(cell.sign) or 1)
        for text, ink in cell.extras:
            end_column = canvas.write((end_column, row), text, ink)
        if cell.tint:
            width = (
                layout.pitch[0] - bool(is_ruled or layout.edges) if layout.pitch else cell.width + 2
            )
            canvas.tint((column - 1, row), width, cell.tint)
    for name, (column, row) in layout.cells.items():
        if brackets := cells[name].brackets:
            canvas.write((column - 1, row), brackets[0], surface.accent)
            canvas.write((column + cells[name].width, row), brackets[1], surface.accent)

    for column, row in layout.cells.values():  # room for brackets, so that the size never changes
        canvas.reserve((column - 1, row), (column + widest, row))


def _vacancy(scene: pegbox.Scene, layout: Layout, theme: Theme, cell: Cell) -> str:
    """The sign of an empty cell. Among slanting lines a dot would be lost."""
    if layout.pitch is None:
        return theme.sign("∘", "+")
    return theme.sign("·" if cell.extras or scene.style == "squares" else "∘", ".")


def _draw_squares(canvas: Canvas, scene: pegbox.Scene, layout: Layout, theme: Theme) -> bool:
    """Rule lines between the squares if there is room, and say so. Or else chequer them."""
    if layout.pitch is None:
        return False
    across, down = layout.pitch
    places = set(layout.cells.values())
    columns, rows = sorted({c for c, _ in places}), sorted({r for _, r in places})
    dark = {layout.cells[spot.name] for spot in scene.cells if spot.shape == "dark"}
    if layout.edges or (dark and theme.painted):
        for column, row in places if theme.painted else ():
            tint = theme.surface.dark if (column, row) in dark else theme.surface.light
            canvas.tint((column - 1, row), across - bool(layout.edges), tint)
        return False
    if down == 1 or len(places) < len(columns) * len(rows) or 1 in (len(columns), len(rows)):
        for column, row in places if theme.painted else ():
            if (column // across + row // down) % 2:
                canvas.tint((column - 1, row), across, theme.surface.chequer)
        return False
    for column in columns[1:]:
        canvas.line((column - 2, rows[0]), (column - 2, rows[-1]), theme.surface.line)
    for row in rows[1:]:
        left, right = columns[0] - 1, columns[-1] + across - 3
        canvas.line((left, row - 1), (right, row - 1), theme.surface.line)
    return True


def _framed(lines: list[Text], surface: Surface, rows: int) -> list[Text]:
    """The board in a wooden rim, without the top and bottom of it if there is no room."""
    side, width = (" ", f"on {surface.frame}"), lines[0].cell_len
    if len(lines) + 2 <= rows:
        ink = f"{surface.frame} on {surface.background}"
        lines = [Text.assemble(("▀" * width, ink)), *lines, Text.assemble(("▄" * width, ink))]
    return [Text.assemble(side, line, side) for line in lines]
