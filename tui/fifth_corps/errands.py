"""The orders of a Player Phase that are not moves or attacks, each on its key while it can be given."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from engine.core.errors import HexfrontError, Refusal
from engine.core.hexes import Hex
from engine.fifth_corps import adm, counterbattery
from engine.fifth_corps.support import MULTIPLES
from tui.fifth_corps.bridges_desk import BridgesDesk
from tui.fifth_corps.flight_desk import FlightDesk
from tui.fifth_corps.force_desk import ForceDesk
from tui.text import Key


def offer(desk: ForceDesk, title: str, orders: Sequence[str]) -> None:
    acts = {
        f"{order}: {desk.gloss(order.split())}": partial(desk.sitting.orders.give, order) for order in orders
    }
    desk.choose(title, acts)


def shots(desk: ForceDesk, hex: Hex) -> list[str]:
    """The force's counterbattery fire at a hex."""
    view = desk.view
    orders = (
        f"battery {gun.id} {target.id} {times} {chemicals}".split()
        for gun in desk.force()
        if not counterbattery.firer_refusal(view, gun)
        for target in view.at(hex)
        if view.type(target).artillery
        for times in ("", *MULTIPLES)
        for chemicals in ("", counterbattery.CHEMICALS)
    )
    return [" ".join(words) for words in orders if not desk.decision.refusal(words)]


def no_shot(desk: ForceDesk, hex: Hex) -> Refusal | None:
    """Why the force's artillery may not fire on the enemy's in a hex."""
    view = desk.view
    refusals = (
        desk.decision.refusal(["battery", gun.id, target.id])
        for gun in desk.force()
        for target in view.at(hex)
        if gun.hex and target.side != gun.side and view.type(gun).artillery and view.type(target).artillery
    )
    return next(refusals, None)


def _convert(desk: ForceDesk) -> None:
    id = desk.chosen()[0]
    parents = [each.parent for each in desk.view.state.sky.conversions if id in each.substitutes]
    words = ["reconvert", parents[0]] if parents else ["convert", id]
    desk.insist(*words)
    offer(desk, "Airmobile status [13.1]", [" ".join(words)])


def _detonate(desk: ForceDesk) -> None:
    if not (
        orders := [
            f"detonate {id} {hex}"
            for id in desk.decision.choices(["detonate"])
            for hex in desk.decision.choices(["detonate", id])
            if hex
        ]
    ):
        raise HexfrontError("No holder of a demolition is in a hex that it could wreck.")
    offer(desk, "Set off an atomic demolition [24.72]", orders)


def keys(desk: ForceDesk) -> list[Key]:
    view, verbs = desk.view, desk.decision.verbs
    unit = view.units.get(desk.current)
    kind = view.type(unit) if unit and unit.hex else None
    delivering = "deliver" in verbs and verbs["deliver"].leads([])
    offered = [
        ("blow" in verbs, Key("b", "bridges", "Try to destroy bridges", partial(BridgesDesk.open, desk))),
        (
            kind and "convert" in verbs and (kind.substitutes or kind.airmobile),
            Key("o", "convert", "Convert it to airmobile, or back", partial(_convert, desk)),
        ),
        (
            kind and "lift" in verbs and kind.liftable,
            Key("l", "lift", "Fly it by helicopter", lambda: FlightDesk.lift(desk, desk.current)),
        ),
        (
            delivering,
            Key("i", "deliver", "Fly a reinforcement to an airhead", partial(desk.compose, "deliver")),
        ),
        (adm.armed(view), Key("!", "detonate", "Set off an atomic demolition", partial(_detonate, desk))),
    ]
    return [key for wanted, key in offered if wanted]
