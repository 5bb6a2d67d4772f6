"""The Engineering Phase (28)."""

from functools import partial

from engine.air_and_armor import engineering
from tui.air_and_armor.order_desk import UnitOrderDesk, figures
from tui.desks import Preview
from tui.text import Key, line
from tui.unit_desk import Row

_ACTIONS = {
    "dig": ("i", "Dig an improved position"),
    "mine": ("m", "Lay a minefield"),
    "obstruct": ("o", "Place obstacles"),
    "bridge": ("b", "Build a bridge"),
    "demolish": ("x", "Demolish a bridge"),
    "clear": ("c", "Clear the minefield"),
    "unblock": ("r", "Remove the obstacles"),
}


class EngineerDesk(UnitOrderDesk):
    sheet_title = "Engineers"
    heading = "id     steps  hex"

    def list_rows(self) -> list[Row]:
        able = engineering.able(self.view, self.decision.side)
        return [Row(unit.id, "", unit.hex, figures(self.view, unit), True) for unit in able]

    def _actions(self) -> list[str]:
        return engineering.actions(self.view, self.view.units[self.current]) if self.current else []

    def _act(self, verb: str = "") -> None:
        if self.marked and verb:
            orders = (f"{verb} {id}" for id in self.chosen())
            self.sitting.orders.give_each(
                o for o in orders if not self.sitting.table.game.refusal(self.decision.side, o)
            )
            self.ordered()
            return
        id = self.current or self.chosen()[0]
        found = [order.split() for order in self._actions() if verb in ("", order.split()[0])]
        acts = {
            " ".join([_ACTIONS[w[0]][1], *w[2:]]): partial(self.sitting.orders.give, " ".join(w))
            for w in found
        }
        if len(acts) > 1:
            self.choose(f"What does {id} do?", acts)
        else:
            self.sitting.orders.give(" ".join(found[0]) if found else f"{verb} {id}")

    def keys(self) -> list[Key]:
        open = {order.split()[0] for order in self._actions()}
        return [
            Key("enter", "choose", "List what this engineer can do", self._act),
            *(
                Key(key, verb * (verb in open), help, partial(self._act, verb))
                for verb, (key, help) in _ACTIONS.items()
            ),
            *super().keys(),
        ]

    def preview(self) -> Preview:
        verbs = dict.fromkeys(order.split()[0] for order in self._actions())
        return Preview(
            [line(f"{self.who(self.current)} can: {', '.join(_ACTIONS[verb][1].lower() for verb in verbs)}.")]
            * bool(verbs)
        )
