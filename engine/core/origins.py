"""Where each figure in a data file comes from: the rulebook, another source, or our own reconstruction."""

from typing import Literal

from engine.core.board import Data

Origin = Literal["printed", "sourced", "reconstructed"]


class Piece(Data, frozen=True, kw_only=True):
    """A counter's figures. Few are known, so a cell is reconstructed unless it is named here."""

    printed: tuple[str, ...] = ()
    sourced: tuple[str, ...] = ()

    def origin(self, cell: str) -> Origin:
        return "printed" if cell in self.printed else "sourced" if cell in self.sourced else "reconstructed"


class Row(Data, frozen=True, kw_only=True):
    """A row of a chart. A cell is printed unless it is named here; ("all",) names every one."""

    reconstructed: tuple[str, ...] = ()
    sourced: tuple[str, ...] = ()

    def origin(self, cell: str) -> Origin:
        if {cell, "all"} & set(self.reconstructed):
            return "reconstructed"
        return "sourced" if {cell, "all"} & set(self.sourced) else "printed"
