"""Retreats, advances and other short decisions, as lists of answers with their consequences."""

from collections.abc import Iterable, Iterator

from engine.core.decisions import DONE
from engine.core.hexes import label
from engine.core.wording import hexes
from engine.fifth_corps import advance, retreat
from engine.fifth_corps.play import Question
from engine.fifth_corps.view import SideView
from tui.answers_desk import AnswersDesk
from tui.fifth_corps.order_desk import OrderDesk
from tui.list_desk import Answer

_PROMPTS = {
    "station": "Are any helicopter units to stay off the map for good? [35.32]",
    "chemical turn": "You may use chemicals in one turn only. Is it this one? [36.52]",
}


def _advances(view: SideView) -> Iterator[str]:
    """Whole stacks and then single units, each along the path of retreat, the farthest first."""
    units, vacated = view.alive(view.combat.advancing), view.combat.vacated
    stacks = [
        [unit for unit in units if unit.hex == hex] for hex in dict.fromkeys(unit.hex for unit in units)
    ]
    for force in [*(stack for stack in stacks if len(stack) > 1), *([unit] for unit in units)]:
        ways = [path for path in advance.destinations(view, force).values() if path == vacated[: len(path)]]
        for path in sorted(ways, key=len, reverse=True):
            yield " ".join(["advance", *(unit.id for unit in force), *map(label, path)])


class QuestionDesk(AnswersDesk[Question], OrderDesk):
    composed = {"advance": "Choose the units and the path yourself"}
    last_resorts = ("advance",)

    def prompt(self) -> str:
        if self.decision.kind == "advance":
            duty = ": Soviet doctrine says that one attacker must" * bool(advance.duty(self.view))
            return f"Advance up to {hexes(self.view.combat.pursuit)}{duty}. [8.9]"
        return _PROMPTS.get(self.decision.kind) or super().prompt()

    def offers(self, verb: str) -> Iterable[str] | None:
        view = self.view
        if verb == "retreat":
            return (" ".join([verb, *map(label, path)]) for path in retreat.retreat_paths(view, view.combat))
        if verb in ("station", "recall"):
            return (f"{verb} {id}" for id in self.decision.choices([verb]))
        return _advances(view) if verb == "advance" else None

    def answer(self, orders: tuple[str, ...]) -> Answer:
        """A path is shown by its end."""
        answer = super().answer(orders)
        if orders[0].startswith(("retreat", "advance")):
            return answer._replace(hexes=answer.hexes[::-1])
        return (
            answer._replace(act=self.finish)
            if orders == (DONE,) and self.decision.kind != "advance"
            else answer
        )
