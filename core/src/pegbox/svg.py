"""A scene as SVG."""

from html import escape

from pegbox.scene import Scene


def draw(scene: Scene) -> str:
    places = {spot.name: (spot.x, spot.y) for spot in scene.cells}
    width, height = (max(along) + 2 for along in zip(*places.values(), strict=True))
    parts = [f'<circle cx="{x}" cy="{y}" r=".08"/>' for x, y in places.values()]
    for piece in scene.pieces:
        x, y = places[piece.cell]
        parts.append(f'<circle cx="{x}" cy="{y}" r=".4" fill="{escape(piece.colour)}"/>')
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 {width} {height}">'
    return f"{head}{''.join(parts)}</svg>"
