"""What all of this game's desks share: any order can be composed, and a fatal one is questioned first."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.core.decisions import Words, split
from engine.core.errors import IllegalOrder
from engine.core.hexes import Hex, label
from engine.core.names import sentence
from engine.fifth_corps import airmobile
from engine.fifth_corps.forecasts import forecast
from engine.fifth_corps.play import Question
from engine.fifth_corps.state import Unit
from engine.fifth_corps.travel import Move
from engine.fifth_corps.view import SideView
from tui.dialogs import Choice, Item
from tui.fifth_corps.glosses import gloss
from tui.order_desk import ComposingDesk
from tui.sitting import Sitting


def wear(view: SideView, unit: Unit) -> str:
    """Its level against its maximum, then f if it is flipped or + if it has a point to come."""
    return f"{unit.level}/{view.type(unit).maximum}{'+' if unit.owes else 'f' * unit.flipped}"


def figures(view: SideView, unit: Unit) -> str:
    """Its friction and its hex, as a sheet shows them."""
    return f"{wear(view, unit):<5}{label(unit.hex) if unit.hex else 'off':<5}"


def enemy_entries(view: SideView) -> list[Hex]:
    """Where the enemy's reinforcements of this turn come on, the likeliest first."""
    due = [c for c in view.theatre.contingents if c.side != view.eye and c.force.turn == view.state.turn]
    return list(dict.fromkeys(hex for each in due for hex in (*each.via, *sorted(each.entries))))


def now(sitting: Sitting) -> Question:
    """The decision as it stands in the middle of a gesture."""
    decision = sitting.decision
    assert isinstance(decision, Question)
    return decision


class OrderDesk(ComposingDesk[Question]):
    id_width = 6

    @property
    def view(self) -> SideView:
        return self.decision.view

    def gloss(self, words: Words) -> str:
        return gloss(self.decision, words)

    def insist(self, *words: str) -> None:
        """Raises unless this is a legal order."""
        if refusal := self.decision.refusal(words):
            raise IllegalOrder(refusal)

    def give_typed(self, orders: Sequence[str]) -> None:
        dangers = [danger for order in orders for danger in self._dangers_of(split(order))]
        self.risk(dangers, partial(self.sitting.give, *orders))

    def _dangers_of(self, words: Words) -> list[str]:
        """Of a move or a flight. An attack is warned of when its support is chosen."""
        verb = self.decision.verbs.get(words[0])
        if isinstance(verb, airmobile.Lift) and not self.decision.refusal(words):
            helicopter, unit = self.view.alive(words[1:3])
            flight = airmobile.flights(self.view, helicopter, unit)[int(words[3])]
            return [
                each for each in airmobile.warnings(self.view, helicopter, unit, flight) if "destroy" in each
            ]
        plan = verb.plan(words[1:]) if isinstance(verb, Move) and not self.decision.refusal(words) else None
        if not isinstance(plan, tuple):
            return []
        outcome = forecast(self.view, plan[0].units, plan[1])
        return outcome.warnings * bool(outcome.doomed or outcome.endangered)

    def risk(self, dangers: Sequence[str], act: Callable[[], object]) -> None:
        """Going back is the default, so that one Enter too many destroys nothing."""
        if dangers:
            items = [Item("Go back", lambda: None, "b"), Item("Give the order all the same", act, "y")]
            self.sitting.shell.open(Choice("This may destroy a unit", items, list(map(sentence, dangers))))
        else:
            act()
