"""West German Doctrine, an optional rule: forward defense."""

from collections.abc import Iterable

from engine.core.errors import Refusal
from engine.fifth_corps.options import GERMAN_DOCTRINE
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Combat, Unit


def forward_defense(at: Situation, combat: Combat, units: Iterable[Unit], taken: int) -> Refusal | None:
    """Why these may not retreat with only `taken` Friction Points. Counterbattery fire is exempt."""
    for unit in units if GERMAN_DOCTRINE in at.options and not combat.target else ():
        least = at.type(unit).maximum - 1
        if at.member(unit).nation == "WG" and unit.level + taken < least:
            return Refusal("west-german-doctrine", f"{unit.id} does not retreat until it has {least} FP.")
    return None
