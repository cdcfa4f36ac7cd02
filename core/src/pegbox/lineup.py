"""Pieces that each have an owner and a kind, as in chess."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from pegbox.cells import Cells


@frozen
class Lineup(Sequence[Cells]):
    """The cells of each owner's pieces, and those of each kind.

    As a sequence it gives the cells of each of `piece_types`, and so serves as a state's `pieces`.
    """

    owners: tuple[Cells, ...]
    kinds: tuple[Cells, ...]

    @staticmethod
    def empty(owners: int, kinds: int) -> "Lineup":
        """No piece yet, for so many owners and kinds."""
        return Lineup((0,) * owners, (0,) * kinds)

    @staticmethod
    def of(pieces: Sequence[Cells], owners: int = 2) -> "Lineup":
        """The lineup from the cells of each of `piece_types`, which `arrange` is given."""
        kinds = len(pieces) // owners
        lineup = Lineup.empty(owners, kinds)
        for index, cells in enumerate(pieces):
            lineup = lineup.placed(cells, index // kinds, index % kinds)
        return lineup

    def __len__(self) -> int:
        return len(self.owners) * len(self.kinds)

    def __iter__(self) -> Iterator[Cells]:
        for owner in self.owners:
            for kind in self.kinds:
                yield owner & kind

    def __getitem__(self, index: int) -> Cells:  # type: ignore[override]
        return self.owners[index // len(self.kinds)] & self.kinds[index % len(self.kinds)]

    @property
    def occupied(self) -> Cells:
        """The cells with a piece on them."""
        found = 0
        for cells in self.owners:
            found |= cells
        return found

    def owner_at(self, cell: Cells) -> int:
        """The owner of the piece on a cell, or -1 if it is empty."""
        return _holder(self.owners, cell)

    def kind_at(self, cell: Cells) -> int:
        """The kind of the piece on a cell, or -1 if it is empty."""
        return _holder(self.kinds, cell)

    def moved(self, source: Cells, target: Cells) -> "Lineup":
        """The lineup once the piece on `source` stands on `target`, in place of any other."""
        return Lineup(_moved(self.owners, source, target), _moved(self.kinds, source, target))

    def placed(self, cells: Cells, owner: int, kind: int) -> "Lineup":
        """The lineup with such a piece on each of `cells`, in place of any other."""
        return Lineup(_placed(self.owners, cells, owner), _placed(self.kinds, cells, kind))

    def without(self, cells: Cells) -> "Lineup":
        """The lineup with `cells` empty."""
        return self.placed(cells, -1, -1)


def _holder(sets: tuple[Cells, ...], cell: Cells) -> int:
    found = -1
    for index, cells in enumerate(sets):
        found = index if cells & cell else found
    return found


def _moved(sets: tuple[Cells, ...], source: Cells, target: Cells) -> tuple[Cells, ...]:
    return tuple(cells & ~(source | target) | (target if cells & source else 0) for cells in sets)


def _placed(sets: tuple[Cells, ...], new: Cells, holder: int) -> tuple[Cells, ...]:
    return tuple(cells | new if n == holder else cells & ~new for n, cells in enumerate(sets))
