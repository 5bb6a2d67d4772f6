"""What helicopters, Air Points and electronic warfare would do to a combat, before any is ordered."""

from copy import deepcopy
from typing import NamedTuple

from engine.core.eyes import Side
from engine.core.names import counted
from engine.fifth_corps import air_support, artillery, odds, sky
from engine.fifth_corps.chances import braced
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import AIR, Combat


class Offer(NamedTuple):
    """One thing that a side could add to the combat as it stands."""

    order: str
    text: str
    columns: int  # that it gains for that side
    working: odds.Working


class Jamming(NamedTuple):
    left: int  # EW Points
    chances: int  # in six
    jammed: odds.Working
    unjammed: odds.Working  # if the defender adds all that he can


def offers(at: Situation, combat: Combat, side: Side) -> list[Offer]:
    """Each helicopter unit, the fewest Air Points that reach each further column, and chemicals by air."""
    if combat.target or (combat.jammed and side != combat.side):  # 11.51, 18.23
        return []
    before, given, found = odds.working(at, combat), combat.support(side), []

    def offer(order: str, text: str, **added: object) -> Offer:
        plan = deepcopy(combat)
        for name, value in added.items():
            setattr(plan.support(side), name, value)
        after = odds.working(at, plan)
        return Offer(order, text, (after.column - before.column) * (1 if side == combat.side else -1), after)

    for unit in artillery.available(at, combat, side):
        if at.type(unit).helicopter and unit.id not in given.fires:
            found.append(offer(f"fire {unit.id}", unit.id, fires=given.fires | {unit.id: 1}))
    reached = {(0, before.enough)}
    for count in range(given.air + 1, sky.air_points(at, side) - (given.chemicals == AIR) + 1):
        each = offer(f"air {count}", counted(count, "Air Point"), air=count)
        if (each.columns, each.working.enough) not in reached:
            reached.add((each.columns, each.working.enough))
            found.append(each)
    if not air_support.chemicals_refusal(at, combat, side):
        found.append(offer(f"chemicals {AIR}", "Chemicals by air", chemicals=AIR))
    return found


def jamming(at: Situation, combat: Combat) -> Jamming | None:
    """None if the attacker has no EW Point for it."""
    left = sky.ew_points(at, combat.side)
    if combat.target or not left:
        return None
    both = odds.working(at, combat), odds.working(at, braced(at, combat))
    return Jamming(left, air_support.jams_on(at, combat.side), *both)


def lines(at: Situation, combat: Combat, side: Side) -> list[str]:
    found = [
        f"{each.text}: {each.working.ratio}, column {each.working.column} ({each.columns:+d})"
        for each in offers(at, combat, side)
    ]
    if side == combat.side and (ew := jamming(at, combat)):
        lost = ew.jammed.column - ew.unjammed.column
        stake = f"saves up to {counted(lost, 'column')}" if lost else "would change no column"
        found.append(f"EW ({ew.left} left): works on {ew.chances} in 6, and {stake}")
    return found
