"""The picture of a Go game, with the count when there is one."""

from typing import cast

from pegbox import PASS, Cells, Hand, Mark, Piece, Scene, Score, Seat, View
from pegbox_go.handicap import handicap_points, most_handicap
from pegbox_go.rules import ACCEPT, BLACK, DEAD, WHITE, Go, State


def render(view: View[State]) -> Scene:
    rules, state = cast("Go", view.rules), view.state
    board, seats = rules.board, rules.seats
    dots = min(most_handicap(rules.size), 9 if rules.size > 13 else 5)
    marks = [Mark(cell, "dot") for cell in board.names(handicap_points(board, rules.size, dots))]
    hands, scores = [], []
    for seat in (BLACK, WHITE):
        if state.passes == 2:
            territory = board.names(rules.territory(state, seat))
            marks += [Mark(cell, "territory", seats[seat]) for cell in territory]
            scores.append(Score(seat, rules.score(state, seat), _sum(rules, state, seat)))
            continue
        if rules.supply != "unlimited":
            hands.append(Hand(seat, "in the box", seats[seat], max(rules.in_box(state, seat), 0)))
        hands.append(Hand(seat, "prisoners", seats[1 - seat], state.prisoners[seat]))

    dead = board.names(state.count.dead)
    if state.passes == 2 and not view.outcome:
        marks += [Mark(cell, "highlight") for cell in board.names(_marked_anew(view))]
    prompt = "place a button, or pass" + (" to end the game" if state.passes else "")
    return Scene.of(
        view,
        pieces=[Piece(cell, colour, faded=cell in dead) for cell, colour in view.pieces.items()],
        marks=marks,
        hands=hands,
        scores=scores,
        prompt="mark dead buttons, then accept or resume" if state.passes == 2 else prompt,
        buttons={"accept": "Accept the count", "resume": "Resume play"},
    )


def _marked_anew(view: View[State]) -> Cells:
    """The buttons that have changed between dead and alive since the viewer last accepted."""
    viewer = view.turn if view.seat is None else view.seat
    changed = 0
    for step in reversed(view.history):
        if not step.move or step.text == PASS or (step.text == ACCEPT and step.seat == viewer):
            break
        if step.move.kind == DEAD:
            for own in view.state.pieces:
                changed ^= view.rules.board.chain(step.move.target & own, own)
    return changed


def _sum(rules: Go, state: State, seat: Seat) -> str:
    count = rules.buttons_scored(state, seat)
    buttons = ("button" if rules.scoring == "area" else "prisoner") + ("" if count == 1 else "s")
    territory = rules.territory(state, seat).bit_count()
    komi = f" + {rules.komi:g} komi" if seat == WHITE and rules.komi else ""
    given = rules.compensation(state) - rules.komi
    handicap = f" + {given:g} for the handicap" if seat == WHITE and given else ""
    return f"{territory} territory + {count} {buttons}{komi}{handicap}"
