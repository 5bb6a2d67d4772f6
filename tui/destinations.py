"""Where each unit is bound. It is the player's own note, kept in the save from turn to turn."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.core.errors import IllegalOrder, Refusal
from engine.core.hexes import NOWHERE, Hex, label, parse_hex
from tui.sitting import Sitting

_MEMO, _OFF = "bound ", "off"


class Destination(NamedTuple):
    hex: Hex  # NOWHERE: off the map
    column: bool = False  # it keeps to the track of those ahead

    def __str__(self) -> str:
        return self.note[1:] + " column" * self.column

    @property
    def note(self) -> str:
        """As a sheet shows it."""
        return f">{label(self.hex) if self.hex else _OFF}"


def destinations(sitting: Sitting) -> dict[str, Destination]:
    found = {}
    for key, text in sitting.table.memos(sitting.side).items():
        where, _, how = text.partition(" ")
        hex = parse_hex(where) or NOWHERE
        if key.startswith(_MEMO) and (hex in sitting.view.board.hexes or where == _OFF):
            found[key.removeprefix(_MEMO)] = Destination(hex, bool(how))
    return found


def to_the_cursor(sitting: Sitting, case: str = "") -> Destination:
    """One that `destinations` will give back: the cursor can also stand where no unit may go."""
    if sitting.cursor not in sitting.view.board.hexes:
        raise IllegalOrder(Refusal(case, f"{label(sitting.cursor)} is not a hex in play."))
    return Destination(sitting.cursor)


def remember(sitting: Sitting, changes: Mapping[str, Destination | None]) -> None:
    memos = sitting.table.memos(sitting.side) | {_MEMO + id: str(to or "") for id, to in changes.items()}
    sitting.table.set_memos(sitting.side, {key: text for key, text in memos.items() if text})
