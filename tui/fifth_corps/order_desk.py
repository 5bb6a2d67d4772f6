"""What all of this game's desks share: a unit's figures, and composing any order."""

from engine.core.decisions import Words
from engine.core.errors import IllegalOrder
from engine.core.hexes import Hex, label
from engine.fifth_corps.play import Question
from engine.fifth_corps.state import Unit
from engine.fifth_corps.view import SideView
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
