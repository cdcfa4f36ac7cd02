"""Finding seki in a finished game: groups that are agreed to be alive, yet lack two eyes.

The Japanese rules define seki by the neutral points that are left, but players leave others
unfilled too. So a group is given all the neutral points that it reaches, then asked for eyes.
"""

from pegbox import Board, Cells, each

LARGEST_EYE = 6  # a larger space always holds two
_ROOM_TO_LIVE = 4  # neutral points away from the opponent, as where a border was never closed


def seki(board: Board, own: Cells, held: Cells, foreign: Cells, dead: Cells) -> Cells:
    """The part of one seat's living buttons (`own`) and territory (`held`) that is in seki.

    `foreign` is the same two of the opponent, whose `dead` buttons lie in `held`.
    """
    found = 0
    for group in board.chains(board.cells & ~foreign):
        room = group & ~(own | held | board.touching(foreign))
        eyes = sum(_eyes(board, space, group, dead) for space in board.chains(group & held))
        if eyes < 2 and room.bit_count() < _ROOM_TO_LIVE:
            found |= group & (own | held)
    return found


def _eyes(board: Board, space: Cells, group: Cells, dead: Cells) -> int:
    """How many eyes a group can make in a space, up to two."""
    size = space.bit_count()
    if size == 1:  # a false eye is all that joins the buttons round it
        return 1 if _is_joined(board, group ^ space) else 0
    if size > LARGEST_EYE or any(
        not _is_joined(board, space ^ point) for point in each(space & ~dead)
    ):
        return 2
    return 1 if size <= 4 or is_lump(board, space & dead) else 2


def _is_joined(board: Board, points: Cells) -> bool:
    return board.chain(points & -points, points) == points


def is_lump(board: Board, buttons: Cells) -> bool:
    """Whether these leave just one eye when they are taken: they cling to one vital point."""
    for point in each(buttons):
        arms = board.touching(point) & buttons
        rest = buttons & ~(point | arms)
        if not rest or (rest.bit_count() == 1 and (board.touching(rest) & arms).bit_count() == 2):
            return True
    return False
