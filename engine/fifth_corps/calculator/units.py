"""Units as they are typed into the calculator: a type, a designation, an id or the counter's figures."""

import re
from typing import Any, NamedTuple

from engine.core.errors import DataError
from engine.core.reckoning import Names, tagged
from engine.fifth_corps.counters import OrderOfBattle, UnitType
from engine.fifth_corps.kit import Charts, Counter, Counters
from engine.fifth_corps.scenario import PACT

_FIGURES = re.compile(r"(\d\d?)(?:-([1-9]\d?)(?:-([1-9]\d?))?|\((\d\d?)\)([1-9]\d?))?", re.ASCII)
_SEVERAL = re.compile(r"([1-9])(?: ?[x×] ?| )(.+)", re.IGNORECASE)
_KINDS = {"engineer": "engineer", "rocket": "rocket artillery", "helicopter": "attack helicopter"}
_TAGS = (*_KINDS, "soft", "hard", "direct", "indirect", "silent", "[x×] ?[1-5]")


class Piece(NamedTuple):
    name: str
    type: UnitType
    pact: bool | None  # None if only its figures were given
    tags: tuple[str, ...] = ()

    @property
    def multiple(self) -> int:
        return next((int(tag[-1]) for tag in self.tags if tag[-1].isdigit()), 1)


class Units:
    def __init__(self, counters: Counters, charts: Charts) -> None:
        self._charts, self._names = charts, Names[Piece]("unit")
        order = OrderOfBattle(counters, charts, {})
        sides = {member.type.key: member.side == PACT for member in order.members.values()}
        for key, kind in order.types.items():
            self._names.add(key, Piece(key, kind, sides.get(key)), key, kind.name)
        self._designations = {m.designation.casefold(): m.id for m in order.members.values()}
        for id, member in order.members.items():
            self._names.add(id, Piece(id, member.type, member.side == PACT), id, member.designation)

    def pieces(self, text: str) -> list[Piece]:
        """One item of a list, which may be several alike: "3 su-tank"."""
        several = _SEVERAL.fullmatch(text)
        if several and text not in self._names and tagged(text, _TAGS)[0] != several[1]:
            return [self.piece(several[2])] * int(several[1])
        return [self.piece(text)]

    def piece(self, text: str) -> Piece:
        name, tags = (text, []) if text in self._names else tagged(text, _TAGS)
        if found := _FIGURES.fullmatch(name):
            return Piece(name, self._made(found, tags), None, tuple(tags))
        # The slashes of a designation matter, and a name is found without them.
        return self._names.find(self._designations.get(name.casefold(), name))._replace(tags=tuple(tags))

    def _made(self, found: re.Match[str], tags: list[str]) -> UnitType:
        """A lone figure serves as attack and defense. A hard unit's mobile strength is usually its attack."""
        attack, defense = int(found[1]), int(found[2] or found[5] or found[1])
        if not defense:
            raise DataError("a unit's strength is at least 1.")
        kind: Any = next(
            (_KINDS[tag] for tag in tags if tag in _KINDS), "field artillery" if found[4] else "armor"
        )
        if kind == "field artillery" and "hard" in tags:
            kind = "self-propelled artillery"
        line = kind in ("armor", "engineer")
        soft = "soft" in tags or not (line or "hard" in tags)
        mobile = int(found[3] or (attack if line and not soft else 1))
        reach = 0 if line else int(found[4] or 1) or 1
        return UnitType(
            "typed", Counter("typed", kind, "battalion", attack, defense, mobile, reach, soft), self._charts
        )
