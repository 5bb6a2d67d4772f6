"""The orders of a Player Phase that are not moves or attacks, each on its key while it can be given."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial

from engine.core.errors import HexfrontError, Refusal
from engine.core.hexes import Hex
from engine.fifth_corps import adm, artillery, counterbattery
from engine.fifth_corps.conversion import homecomers
from engine.fifth_corps.support import MULTIPLES
from tui.dialogs import Choice, Item
from tui.fifth_corps.flight_desk import FlightDesk
from tui.fifth_corps.force_desk import ForceDesk
from tui.fifth_corps.glosses import battery, battery_odds
from tui.text import Key

_STRENGTHS = {1: "Normal", 2: "Double", 3: "Triple", 4: "Fourfold", 5: "Fivefold"}


def _offer(desk: ForceDesk, title: str, orders: Mapping[str, str]) -> None:
    """Each order has its name in plain words."""
    give = desk.sitting.orders.give
    desk.choose(
        title,
        {f"{name}: {desk.gloss(order.split())}": partial(give, order) for order, name in orders.items()},
    )


def offer_shots(desk: ForceDesk, orders: Sequence[str]) -> None:
    """Under a heading for each gun and target."""
    view, items = desk.view, list[Item]()
    for number, order in enumerate(orders, 1):
        combat = battery(desk.decision, order.split()[1:])
        (gun,), target = view.alive(combat.attack.fires), view.units[combat.target]
        what = _STRENGTHS[combat.attack.fires[gun.id]] + " + chemicals" * bool(combat.attack.chemicals)
        text = f"{what}, costs {artillery.firing_cost(view, combat, gun)} FP: {battery_odds(view, combat)}"
        pair = " fires on ".join(f"{u.id} ({u.level}/{view.type(u).maximum} FP)" for u in (gun, target))
        items.append(
            Item(text, partial(desk.sitting.orders.give, order), str(number) * (number < 10), group=pair)
        )
    notes = ["A hit silences it for this phase. Kills assume that it stands. [11.55]"]
    desk.sitting.shell.open(Choice("Counterbattery fire [11.5]", items, notes))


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
        counterbattery.firer_refusal(view, gun) or desk.decision.refusal(["battery", gun.id, target.id])
        for gun in desk.force()
        for target in view.at(hex)
        if gun.hex and target.side != gun.side and view.type(gun).artillery and view.type(target).artillery
    )
    return next(refusals, None)


def _convert(desk: ForceDesk) -> None:
    view, id = desk.view, desk.chosen()[0]
    conversions = view.state.sky.conversions
    parents = [each.parent for each in conversions if id in each.substitutes]
    # 13.1: it may stand in for a battalion of a like regiment whose vehicles are here.
    here = [each.parent for each in conversions if view.units[id] in homecomers(view, each)]
    parents = [
        each for each in dict.fromkeys([*parents, *here]) if not desk.decision.refusal(["reconvert", each])
    ] or parents
    words = ["reconvert", parents[0]] if parents else ["convert", id]
    desk.insist(*words)
    name = f"Re-form {parents[0]}" if parents else f"Convert {id}"
    _offer(desk, "Airmobile status [13.1]", {" ".join(words): name})


def _detonate(desk: ForceDesk) -> None:
    if not (
        orders := {
            f"detonate {id} {hex}": f"{id} wrecks {hex}"
            for id in desk.decision.choices(["detonate"])
            for hex in desk.decision.choices(["detonate", id])
            if hex
        }
    ):
        raise HexfrontError("No holder of a demolition is in a hex that it could wreck.")
    _offer(desk, "Set off an atomic demolition [24.72]", orders)


def keys(desk: ForceDesk) -> list[Key]:
    view, verbs = desk.view, desk.decision.verbs
    unit = view.units.get(desk.current)
    kind = view.type(unit) if unit and unit.hex else None
    delivering = "deliver" in verbs and verbs["deliver"].leads([])
    offered = [
        ("blow" in verbs, Key("b", "bridges", "Try to destroy bridges", desk.list_bridges)),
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
