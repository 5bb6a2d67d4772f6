"""The true game as its steps see it, and the bases of those steps."""

from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from engine.core.drawing import Part, Scenery
from engine.core.events import Event, Picture
from engine.core.eyes import Eye, Side, privy
from engine.core.game import Game
from engine.core.hexes import NOWHERE, Hex
from engine.core.steps import Ask, Roll, Step
from engine.mechwar77.journal import Journal
from engine.mechwar77.knowledge import Knowledge
from engine.mechwar77.situation import Situation
from engine.mechwar77.state import State, Unit
from engine.mechwar77.view import SideView


class Play(Situation, Game[State, SideView]):
    def index(self) -> None:
        super().index()
        self._journal = Journal(self.state.units)
        self._knowledge: dict[Eye, Knowledge] = {}
        self._drawn_in: dict[tuple[Side, str], Hex] = {}

    def window(self, eye: Eye) -> SideView:
        if eye not in self._knowledge:
            self._knowledge[eye] = Knowledge(eye)
        return SideView(self, self.stack, self._knowledge[eye], self._journal.read(eye))

    def scenery(self) -> Scenery:
        state, changed = self.state, self._journal.read("drawings")
        touched: set[Hex] = set()
        for unit in state.units if changed is None else changed:
            key = unit.side, unit.id
            touched |= {self._drawn_in.get(key, NOWHERE), unit.hex}
            self._drawn_in[key] = unit.hex
        markers = state.smoke, state.wrecks, state.positions, state.mines, state.prize
        return Scenery({}, msgspec.msgpack.encode(markers), None if changed is None else touched - {NOWHERE})

    def picture(self, eye: Eye, part: Part) -> Picture:
        """What is known of a unit goes by its own hex alone, so the rest need not be veiled."""
        if part is None:
            return super().picture(eye, part)
        units = [each for hex in part for unit in self.at(hex) for each in self.with_passenger(unit)]
        excerpt = Situation(self.theatre, self.options, replace(self.state, units=units))
        return SideView(excerpt, self.stack, Knowledge(eye), None).picture()

    def tell_of(self, unit: Unit, build: Callable[[str, bool], Event]) -> None:
        """Tell of a unit by the name that each eye knows; `build` also learns if the eye knows its type."""

        def version(eye: Eye) -> Event | None:
            if unit.veil == "hidden" and not privy(eye, unit.side):
                return None
            return build(self.name_for(unit, eye), self.known_to(unit, eye))

        self.tell_each(version)

    def note_shot(self) -> None:
        self.state.first_shot = self.state.first_shot or self.state.turn  # 14.82


Do = Step[Play]
RollFor = Roll[Play]
AskFor = Ask[Play]
