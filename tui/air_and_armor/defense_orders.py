"""Standing orders on the map: if this hex is attacked, these react, these guns fire, stand or retreat."""

from engine.air_and_armor.interrupts import DEFENSE, GUNS, REACTION, RETREAT, STOPS, policy_at
from engine.air_and_armor.reaction import could_react
from engine.air_and_armor.view import SideView
from engine.core.hexes import Hex, label
from engine.core.standing import Interrupt
from tui.hex_orders import Setting
from tui.sitting import Sitting

# What can be said of one unit, and how.
_FOR_ONE = {
    REACTION.name: {"always": "reacts", "never": "stays", "pays": "reacts if it pays"},
    GUNS.name: {"all": "fires", "none": "holds", "enough": "fires if needed"},
}


def hex_settings(sitting: Sitting, hex: Hex) -> list[Setting]:
    side, view = sitting.side, sitting.own_view()
    assert isinstance(view, SideView)

    def setting(interrupt: Interrupt, unit: str = "") -> Setting:
        now, words = policy_at(view, side, interrupt, hex, unit), _FOR_ONE[interrupt.name] if unit else None
        return Setting(interrupt, now, f"{label(hex)} {unit}", unit, words)

    guns = [
        u
        for u in view.on_map(side)
        if view.type(u).artillery and view.grid.distance(u.hex, hex) <= view.type(u).range + 1
    ]
    return [
        setting(REACTION),
        *(setting(REACTION, unit.id) for unit in could_react(view, side, hex)),
        setting(GUNS),
        *(setting(GUNS, gun.id) for gun in guns),
        *map(setting, (DEFENSE, RETREAT, STOPS)),
    ]
