"""The Combat Results Table (8.6) as numbers."""

from collections.abc import Collection
from fractions import Fraction
from itertools import pairwise

from engine.core.errors import DataError
from engine.fifth_corps.kit import COLUMNS, Charts


def terrain_row(ground: str, added: Collection[str]) -> str:
    """The row of `Charts.ratios` for a hex. By our ruling, woods add nothing to a marsh."""
    if "woods" in added and ground in ("flat", "broken", "rough"):
        return {"flat": "broken", "broken": "rough", "rough": "rough woods"}[ground]
    return "rough" if ground == "marsh" else ground


class CombatTable:
    """Columns count from 1, as the chart's cells do."""

    def __init__(self, charts: Charts) -> None:
        self.labels = {name: dict(enumerate(r.ratios.split(), r.column)) for name, r in charts.ratios.items()}
        self.ratios = {
            name: {column: Fraction(label.replace("-", "/")) for column, label in labels.items()}
            for name, labels in self.labels.items()
        }
        for name, ratios in self.ratios.items():
            if max(ratios) > COLUMNS or any(low >= high for low, high in pairwise(ratios.values())):
                raise DataError(f"the ratios for {name} must rise, and fit in {COLUMNS} columns.")
        self._steps = {
            name: [(column, *ratios[column].as_integer_ratio()) for column in reversed(ratios)]
            for name, ratios in self.ratios.items()
        }
        self._results = {
            int(key): [(int(cell[0]), int(cell[2])) for cell in row.results.split()]
            for key, row in charts.results.items()
        }
        self._added = {attack: row.value for attack, row in charts.attack_rows.items()}
        if not all(0 <= added <= len(self._results) - 6 for added in self._added.values()):
            raise DataError("`attack_rows` must keep every die within the rows of `results`.")

    def column(self, row: str, attack: int, defense: int) -> int | None:
        """Rounded in the defender's favor, before shifts. None is below the row's first ratio (8.22)."""
        reached = (column for column, over, under in self._steps[row] if attack * under >= over * defense)
        return next(reached, None) if attack > 0 else None

    def shifted(self, row: str, column: int, shift: int) -> int:
        """8.42."""
        steps = self._steps[row]
        return max(steps[-1][0], min(column + shift, steps[0][0]))

    def line(self, attack: str, die: int) -> int:
        """The row of `Charts.results` that a prepared, hasty or march attack reads."""
        return die + self._added[attack]

    def result(self, column: int, attack: str, die: int) -> tuple[int, int]:
        """The attacker's and the defender's Friction Points."""
        return self._results[self.line(attack, die)][column - 1]
