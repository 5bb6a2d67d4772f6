"""The Engineering Phase (28)."""

from functools import partial

from engine.air_and_armor import engineering
from engine.core.errors import IllegalOrder, Refusal
from engine.core.hexes import label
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
_RIVER_WORK = {"bridge": "28.21", "demolish": "28.3"}


def _text(words: list[str]) -> str:
    verb, _, *more = words
    if verb in _RIVER_WORK:
        return f"{_ACTIONS[verb][1]} to {more[0]}" + ": fails on a 1 or 2" * (verb == "demolish")
    return "Lay a dummy minefield" if more else _ACTIONS[verb][1]


class EngineerDesk(UnitOrderDesk):
    sheet_title = "Engineers"
    heading = "id     steps  hex"

    def list_rows(self) -> list[Row]:
        able = engineering.able(self.view, self.decision.side)
        return [Row(unit.id, "", unit.hex, figures(self.view, unit), True) for unit in able]

    def _actions(self) -> list[str]:
        return engineering.actions(self.view, self.view.units[self.current]) if self.current else []

    def _act(self, verb: str = "") -> None:
        """River work needs its hexside, so it goes to the current engineer alone."""
        if self.marked and verb and verb not in _RIVER_WORK:
            orders = [f"{verb} {id}" for id in self.chosen()]
            refusal = partial(self.sitting.table.game.refusal, self.decision.side)
            if all(map(refusal, orders)):
                raise IllegalOrder(self._refusal(verb, self.chosen()[0]))
            self.sitting.orders.give_each(order for order in orders if not refusal(order))
            self.ordered()
            return
        id = self.current or self.chosen()[0]
        found = [order.split() for order in self._actions() if verb in ("", order.split()[0])]
        acts = {_text(words): partial(self.sitting.orders.give, " ".join(words)) for words in found}
        if not found:
            raise IllegalOrder(self._refusal(verb or "dig", id))
        if len(acts) > 1:
            self.choose(f"What does {id} do?", acts)
        else:
            self.sitting.orders.give(" ".join(found[0]))

    def _refusal(self, verb: str, id: str) -> Refusal:
        hex = self.view.units[id].hex
        banks = [label(to) for to, way in self.view.ground.ways(hex).items() if way.hexside]
        if verb in _RIVER_WORK and not banks:
            return Refusal(_RIVER_WORK[verb], f"No river runs beside {label(hex)}.")
        refusal = self.decision.refusal([verb, id, *banks[: verb in _RIVER_WORK]])
        assert refusal is not None
        return refusal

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
