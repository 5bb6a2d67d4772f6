"""Standing orders on the map: if this hex is attacked, these react, these guns fire, stand or retreat."""

from functools import partial

from engine.air_and_armor.interrupts import DEFENSE, GUNS, REACTION, RETREAT, STOPS, policy_at
from engine.air_and_armor.reaction import could_react
from engine.air_and_armor.view import SideView
from engine.core.errors import HexfrontError
from engine.core.hexes import label
from engine.core.standing import STANDING, Interrupt
from tui.dialogs import Choice, Item
from tui.menu import after
from tui.sitting import Sitting

# What can be said of one unit; None leaves it to the order for the hex.
_FOR_ONE = {REACTION.name: ("always", "never", "pays"), GUNS.name: ("all", "none", "enough")}
_WORDS = {
    "ask": "asks you",
    "always": "reacts",
    "never": "stays",
    "pays": "reacts if it pays",
    "all": "fires",
    "none": "holds",
    "enough": "fires if needed",
}


def hex_orders(sitting: Sitting) -> Choice:
    hex, side = sitting.cursor, sitting.side
    if hex not in sitting.own_view().board.hexes:
        raise HexfrontError("That hex is out of play.")

    def item(view: SideView, interrupt: Interrupt, unit: str = "") -> Item:
        now = policy_at(view, side, interrupt, hex, unit)
        then = after(now, _FOR_ONE[interrupt.name] if unit else list(interrupt.policies))
        text = (
            f"  {unit} {_WORDS.get(now, interrupt.policies[now])}"
            if unit
            else f"{interrupt.question}: {interrupt.policies[now]}"
        )
        return Item(
            text, partial(sitting.give, f"{STANDING} {interrupt.name} {then} {label(hex)} {unit}"), stays=True
        )

    def items() -> list[Item]:
        if sitting.view.progress.verdict:
            return []
        view = sitting.own_view()
        assert isinstance(view, SideView)
        guns = [
            u
            for u in view.on_map(side)
            if view.type(u).artillery and view.grid.distance(u.hex, hex) <= view.type(u).range + 1
        ]
        return [
            item(view, REACTION),
            *(item(view, REACTION, unit.id) for unit in could_react(view, side, hex)),
            item(view, GUNS),
            *(item(view, GUNS, gun.id) for gun in guns),
            *(item(view, interrupt) for interrupt in (DEFENSE, RETREAT, STOPS)),
        ]

    return Choice(
        f"If {label(hex)} is attacked", items, ["Enter changes a line. O has the orders for everywhere else."]
    )
