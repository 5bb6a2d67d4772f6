"""The stages before play (19.1): placing units, and positions, mines and bridges."""

from collections.abc import Collection
from functools import partial

from engine.air_and_armor import set_up_limits
from engine.air_and_armor.deployment import Deploy, debt_text
from engine.air_and_armor.play import Question
from engine.air_and_armor.view import SideView
from engine.air_and_armor.wording import force_place
from engine.core.bridges import ends
from engine.core.decisions import END
from engine.core.errors import HexfrontError
from engine.core.hexes import Hex, label
from engine.core.names import listed
from tui.air_and_armor.order_desk import OrderDesk, UnitOrderDesk, figures
from tui.desks import Preview
from tui.hexmap import Mark
from tui.keymap import cap
from tui.placing_desk import PlacingDesk
from tui.text import LINE, Key, Page, line, wrapped
from tui.unit_desk import Row

_TASKS = {"mine": "Lay your minefields", "bridge": "Place your bridges"}  # the sheet says where


class DeployDesk(PlacingDesk[Question], UnitOrderDesk):
    heading = "id     steps  hex  values"

    def list_rows(self) -> list[Row]:
        view, step, rows = self.view, self.decision.step, []
        assert isinstance(step, Deploy)
        for unit in set_up_limits.to_set_up(view, step.stage):
            kind = view.type(unit)
            text = f"{figures(view, unit)}{kind.values} {kind.designation}"
            rows.append(Row(unit.id, kind.parent or kind.formation, unit.hex, text, not unit.hex))
        return rows

    def _now(self) -> SideView:
        assert isinstance(self.sitting.decision, Question)
        return self.sitting.decision.view

    def places(self, id: str) -> Collection[Hex]:
        view = self._now()
        return set_up_limits.places(view, view.units[id])

    def vacant(self, id: str) -> Collection[Hex]:
        view = self._now()
        return [hex for hex in self.places(id) if not view.at(hex)]

    def title(self, id: str) -> str:
        unit = self.view.units[id]
        return f"{id}, {self.view.type(unit).key}: {force_place(self.view.contingent(unit).force)}"

    def prompt(self) -> str:
        step = self.decision.step
        assert isinstance(step, Deploy)
        owed = listed(debt_text(self.view, debt) for debt in set_up_limits.cuts_left(self.view, step.stage))
        return f"Press {cap('e')} to delete {owed}." if owed else super().prompt()

    def preview(self) -> Preview:
        """A long refusal says where the force sets up, and on a narrow screen needs both lines for it."""
        found = super().preview()
        return found._replace(lines=found.lines[1:]) if found.lines and len(found.lines[1]) > LINE else found

    def more_keys(self) -> list[Key]:
        give = self.sitting.orders.give
        deleting = "delete" in self.decision.choices([])
        return [
            Key(
                "x",
                "lift",
                "Take the unit, or those marked, off the map",
                lambda: give(f"recall {' '.join(self.chosen())}"),
            ),
            Key("X", "", "Take every unit off the map", partial(give, "recall all")),
            Key(
                "c",
                "steps",
                "Move steps to another counter of its type",
                lambda: self.compose("transfer", self.chosen()[0]),
            ),
            Key("w", "dummy", "Split off a dummy", lambda: self.compose("dummy", self.chosen()[0])),
            *[
                Key(
                    "e",
                    "delete",
                    "Delete steps that the scenario takes away",
                    partial(self.compose, "delete"),
                )
            ]
            * deleting,
        ]


class SitesDesk(OrderDesk):
    """Improved positions, minefields and military bridges: each goes at the cursor."""

    sheet_title = "Sites"

    def take(self, decision: Question, first: bool) -> None:
        super().take(decision, first)
        self.verb = next(order.word for order in decision.step.orders if not order.aside)
        words = decision.choices([self.verb]) if self.verb in decision.choices([]) else ()
        self.sites: dict[Hex, list[str]] = {}
        for word in (word for word in words if word[:4].isdigit()):
            for hex in ends(word) or [int(word)]:
                self.sites.setdefault(hex, []).append(word)
        self._marks = dict.fromkeys(self.sites, Mark("area"))
        if first and self.sites and self.cursor not in self.sites:
            self._next()

    def _next(self) -> None:
        hexes = sorted(self.sites)
        if hexes:
            self.sitting.look_at(next((hex for hex in hexes if hex > self.cursor), hexes[0]))

    def _put(self, *more: str) -> None:
        words = self.sites.get(self.cursor) or [label(self.cursor)]
        if self.verb == "bridge" and self.cursor not in self.sites:
            raise HexfrontError("Put the cursor on a marked hex beside the river.")
        acts = {word: partial(self.sitting.orders.give, " ".join([self.verb, word, *more])) for word in words}
        if len(acts) > 1:
            self.choose("Across which hexside?", acts)
        else:
            acts[words[0]]()

    def prompt(self) -> str:
        task = _TASKS.get(self.verb)
        return f"{task} in the marked hexes, and then press {cap('d')}." if task else self.question()

    def keys(self) -> list[Key]:
        every = self.sites and END in self.decision.choices([self.verb, "all"])
        return [
            Key("enter", self.verb, "Put one at the cursor", self._put),
            *[Key("w", "dummy", "Lay a dummy minefield", partial(self._put, "dummy"))]
            * (self.verb == "mine"),
            *[
                Key(
                    "e",
                    "everywhere",
                    "Put one on every site",
                    partial(self.sitting.orders.give, f"{self.verb} all"),
                )
            ]
            * bool(every),
            Key("a", "suggest", "Place the rest as suggested", self.suggest),
            Key("n", "next site", "Go to the next hex that can take one", self._next),
            *super().keys(),
        ]

    def sheet(self, width: int) -> Page:
        return Page(wrapped(map(line, [self.question(), *self.decision.forfeits()]), width))

    def preview(self) -> Preview:
        here = self.sites.get(self.cursor)
        told = f"Enter: {self.verb} {' or '.join(here)}" if here else "The marked hexes can take one."
        return Preview([line(told), line("; ".join(self.decision.forfeits()))], self._marks)
