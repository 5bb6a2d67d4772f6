"""Retreats, advances and other short decisions, as lists of answers with their consequences."""

from collections.abc import Iterable, Iterator
from functools import partial

from engine.core.decisions import DONE
from engine.core.errors import HexfrontError
from engine.core.hexes import Hex, label
from engine.core.wording import hexes
from engine.fifth_corps import advance, retreat
from engine.fifth_corps.play import Question
from engine.fifth_corps.view import SideView
from tui.answers_desk import AnswersDesk
from tui.desks import Preview
from tui.fifth_corps.order_desk import OrderDesk
from tui.hexmap import Mark
from tui.list_desk import Answer
from tui.text import Key

_PROMPTS = {
    "station": "Are any helicopter units to stay off the map for good? [35.32]",
    "chemical turn": "You may use chemicals in one turn only. Is it this one? [36.52]",
}


def _advances(view: SideView) -> Iterator[tuple[str, list[Hex]]]:
    """Each order with its path: whole stacks and then single units, the farthest first."""
    units = view.alive(view.combat.advancing)
    stacks = [
        [unit for unit in units if unit.hex == hex] for hex in dict.fromkeys(unit.hex for unit in units)
    ]
    for force in [*(stack for stack in stacks if len(stack) > 1), *([unit] for unit in units)]:
        for path in sorted(advance.destinations(view, force).values(), key=len, reverse=True):
            yield " ".join(["advance", *(unit.id for unit in force), *map(label, path)]), path


def _retreats(view: SideView) -> Iterator[tuple[str, list[Hex]]]:
    for path in retreat.retreat_paths(view, view.combat):
        yield " ".join(["retreat", *map(label, path)]), list(path)


class QuestionDesk(AnswersDesk[Question], OrderDesk):
    composed = {"advance": "Choose the units and the path yourself"}
    last_resorts = ("advance",)

    def take(self, decision: Question, first: bool) -> None:
        ways = {"advance": _advances, "retreat": _retreats}.get(decision.kind)
        self._ways = dict(ways(decision.view)) if ways else {}
        super().take(decision, first)

    def _listed(self, path: list[Hex]) -> bool:
        """Advances off the path of retreat are too many to list, and are picked on the map (8.94)."""
        return path == self.view.combat.vacated[: len(path)]

    def _to_cursor(self) -> None:
        answers = [self.answer((order,)) for order, path in self._ways.items() if path[-1] == self.cursor]
        what, case = ("a retreat", "8.83") if self.decision.kind == "retreat" else ("an advance", "8.94")
        if not answers:
            raise HexfrontError(f"Put the cursor on a lit hex, where {what} can end.")
        title = f"{self.decision.kind.capitalize()} to {label(self.cursor)} [{case}]"
        self.choose(title, {each.text: each.act for each in answers})

    def keys(self) -> list[Key]:
        enter, *rest = super().keys()
        verb = self.decision.kind.capitalize()
        aim = Key("e", "to the cursor", f"{verb} to the lit hex under the cursor", self._to_cursor)
        return [enter, *[aim] * bool(self._ways), *rest]

    def preview(self) -> Preview:
        shown = super().preview()
        return shown._replace(
            marks={path[-1]: Mark("reach") for path in self._ways.values()} | {**shown.marks}
        )

    def prompt(self) -> str:
        if self.decision.kind == "advance" and not self._ways:
            return "No more units can advance. [8.9]"
        if self.decision.kind == "advance":
            duty = ": Soviet doctrine says that one attacker must" * bool(advance.duty(self.view))
            return f"Advance up to {hexes(self.view.combat.pursuit)}{duty}. [8.9]"
        return _PROMPTS.get(self.decision.kind) or super().prompt()

    def offers(self, verb: str) -> Iterable[str] | None:
        if verb == "retreat":
            return self._ways
        if verb in ("station", "recall"):
            return (f"{verb} {id}" for id in self.decision.choices([verb]))
        if verb == "advance":
            return (order for order, path in self._ways.items() if self._listed(path))
        return None

    def _follow(self, answer: Answer) -> None:
        """The cursor goes with the units: left behind, it would aim their next move back there."""
        self.sitting.look_at(answer.hexes[-1])
        answer.act()

    def answer(self, orders: tuple[str, ...]) -> Answer:
        """A path is shown by its end."""
        answer = super().answer(orders)
        if orders[0].startswith(("retreat", "advance")):
            return answer._replace(hexes=answer.hexes[::-1], act=partial(self._follow, answer))
        return (
            answer._replace(act=self.finish)
            if orders == (DONE,) and self.decision.kind != "advance"
            else answer
        )
