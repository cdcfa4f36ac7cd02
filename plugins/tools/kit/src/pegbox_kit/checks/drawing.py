"""The renderer draws every position, and every move can be clicked in its picture."""

import json
from collections import Counter
from collections.abc import Iterable, Sized
from itertools import combinations
from math import dist
from typing import Any, get_args, get_type_hints

from pegbox import Counts, Game, Mark, Piece, Scene, View
from pegbox_kit.checks.flaws import FlawError, require
from pegbox_kit.checks.snapshots import snapshot
from pegbox_kit.checks.trials import Trial

_CLOSEST = 0.5  # pieces are almost 1 across, so nearer cells cover each other
_STYLES = get_args(get_type_hints(Scene)["style"])
_SHAPES = get_args(get_type_hints(Piece)["shape"])
_MARKS = get_args(get_type_hints(Mark)["kind"])


def check_drawing(trial: Trial) -> None:
    if not trial.moves:
        _check_page(trial.game)
    for viewer in trial.viewers:
        view = trial.match.view(viewer)
        _check_pieces(view)
        _check_dice_and_cards(view)
        before = snapshot(view.state)
        scene = trial.game.render(view)
        require(
            isinstance(scene, Scene),
            f"the renderer gives {type(scene).__name__} for {trial.name(viewer)}",
            "Return `Scene.of(view, ...)`.",
        )
        require(
            snapshot(view.state) == before,
            "the renderer changes the state",
            "Only read `view.state`: it belongs to the match.",
        )
        for side in filter(None, (scene, scene.reverse)):
            _check_parts(side, len(trial.rules.seats))
            _check_stacks(side, view)
        if viewer == trial.match.turn:
            _check_json(scene)
            if not trial.moves or view.outcome:
                scene.svg()


def _check_page(game: Game) -> None:
    try:
        game.read_page()
    except (OSError, UnicodeError) as error:
        raise FlawError(
            f"the rules page cannot be read: {error}",
            'Keep it in your package as UTF-8, and give page=Path(__file__).with_name("rules.md").',
        ) from None


def _check_pieces(view: View[Any]) -> None:
    rules = view.rules
    fix = (
        "Give the state a field `pieces`, or write `pieces(self, state, seat)`: one set of the "
        "board's cells, or one Counts, for each of `colours`."
    )
    try:
        pieces = rules.pieces(view.state, view.seat)
    except AttributeError:
        require(hasattr(view.state, "pieces"), "`pieces` cannot tell where the pieces are", fix)
        raise
    entries = pieces if isinstance(pieces, Iterable) else ()
    sets = (entry.cells if isinstance(entry, Counts) else entry for entry in entries)
    require(
        isinstance(pieces, Sized)
        and len(pieces) == len(rules.colours)
        and all(isinstance(cells, int) and not cells & ~rules.board.cells for cells in sets),
        f"`pieces` gives {pieces!r} for the colours {rules.colours}",
        fix,
    )


def _check_dice_and_cards(view: View[Any]) -> None:
    require(
        all(isinstance(pips, int) and pips > 0 for pips in view.dice),
        f"`shown_dice` gives {view.dice}",
        "Give the pips of each die that has been rolled, and leave the others out.",
    )
    unseen = view.rules.unseen_cards(view.state, view.seat)
    require(
        len(unseen) <= len(view.rules.colours)
        and all(isinstance(n, int) and n >= 0 for n in unseen),
        f"`unseen_cards` gives {unseen!r} for the colours {view.rules.colours}",
        "Give a number for each colour, in their order.",
    )


def _check_stacks(scene: Scene, view: View[Any]) -> None:
    for piece in (*scene.pieces, *(piece for tray in scene.trays for piece in tray.pieces)):
        require(
            piece.shape in _SHAPES and isinstance(piece.count, int) and piece.count >= 0,
            f"the piece {piece.cell!r} has the shape {piece.shape!r} and the count {piece.count!r}",
            f"Give it a whole number, and a shape from {', '.join(_SHAPES)}.",
        )
    counts = view.counts
    for cell, count in Counter(piece.cell for piece in scene.pieces).items():
        require(
            count == 1 or cell in counts,
            f"the scene puts {count} pieces on {cell}, where the rules have no stack",
            "Give a cell one piece. For a stack, let `pieces` give Counts.",
        )


def _check_parts(scene: Scene, seats: int) -> None:
    require(
        scene.style in _STYLES,
        f"there is no style {scene.style!r}",
        f"Choose from {', '.join(_STYLES)}.",
    )
    for kind in {mark.kind for mark in scene.marks}.difference(_MARKS):
        raise FlawError(f"there is no kind of mark {kind!r}", f"Choose from {', '.join(_MARKS)}.")
    cells = {spot.name for spot in scene.cells}
    named = [part.cell for part in (*scene.pieces, *scene.marks)]  # type: ignore[attr-defined]
    named += [cell for zone in scene.zones for cell in zone.cells]
    named += [cell for line in scene.lines for cell in line]
    if strangers := [cell for cell in named if cell not in cells]:
        raise FlawError(
            f"the scene puts something on {strangers[0]!r}, which is not one of its cells",
            "A scene names cells by their texts: use `board.names(cells)`.",
        )
    owners = [hand.seat for hand in scene.hands] + [score.seat for score in scene.scores]
    for seat in owners + [tray.seat for tray in scene.trays if tray.seat is not None]:
        require(
            seat in range(seats),
            f"a hand, a tray or a score belongs to {seat!r}, which is no seat",
            f"Seats are the numbers 0 to {seats - 1}, in the order of `seats`.",
        )


def _check_json(scene: Scene) -> None:
    try:
        json.dumps(scene.as_dict(), allow_nan=False)
    except (TypeError, ValueError) as error:
        raise FlawError(
            f"the scene cannot be sent to a browser: {error}",
            "Put only texts and plain numbers into a scene.",
        ) from None


def check_clicking(trial: Trial) -> None:
    view, board = trial.match.view(trial.match.turn), trial.rules.board
    try:
        scene = trial.game.render(view)
        places = {spot.name: (spot.x, spot.y) for spot in scene.cells}
    except Exception:
        return  # the check of the drawing reports it
    if not trial.moves:
        for a, b in combinations((spot.name for spot in scene.cells if spot.shape != "edge"), 2):
            if dist(places[a], places[b]) < _CLOSEST:
                raise FlawError(
                    f"{a} and {b} are drawn on top of each other",
                    "Spread the board's places out: neighbours should be about 1 apart.",
                )
    offered: dict[tuple[int, int, str], str] = {}
    for text, move in view.moves.items():
        for cell in board.names(move.source | move.target):
            if board.cell(cell) & board.cards:
                require(
                    cell in scene.picks.get(text, ()),
                    f"{text} needs a click on the card {cell}, which the mover is not shown",
                    "Put it face up in a Tray of that seat, or of the seat None.",
                )
            elif cell not in places:
                raise FlawError(
                    f"{text} needs a click on {cell}, which the scene does not show",
                    "Keep every cell that a move can name among the scene's cells.",
                )
        label = scene.buttons.get(text, text).strip()
        earlier = offered.setdefault((move.source, move.target, label), text)
        if earlier != text or not label:
            raise FlawError(
                f"{earlier} and {text} take the same clicks, and both buttons say {label!r}"
                if label
                else f"the button for {text} is blank",
                "In the scene's `buttons`, give each of these moves words of its own.",
            )
