"""What every game works out once from its kit, and shares among its games, views and guesses."""

from engine.core.areas import read_area
from engine.core.board import Board
from engine.core.eyes import Side
from engine.core.hexes import Hex
from engine.core.names import match


class BaseTheatre:
    board: Board

    def __init__(self, names: tuple[str, str]) -> None:
        self.names = names  # of the sides

    def area(self, text: str) -> frozenset[Hex]:
        return read_area(self.board, text)

    def side(self, name: str) -> Side:
        return self.names.index(match("side", name, self.names))
