"""An airmobile move (13.0): the helicopter, the landing hex, and the fire that the flight would draw."""

from engine.core.errors import HexfrontError, IllegalOrder
from engine.core.hexes import label
from engine.fifth_corps import airmobile
from engine.fifth_corps.play import Question
from engine.fifth_corps.state import Unit
from tui.desks import Preview
from tui.fifth_corps.order_desk import OrderDesk, wear
from tui.hexmap import Mark
from tui.menu import after
from tui.order_desk import AsideDesk
from tui.text import BAD, Key, Page, line


class FlightDesk(AsideDesk[Question], OrderDesk):
    passenger: Unit
    helicopters: list[str]

    @classmethod
    def lift(cls, desk: OrderDesk, id: str) -> None:
        view = desk.view
        helicopters = [unit.id for unit in view.on_map(view.eye) if view.type(unit).helicopter]
        able = [each for each in helicopters if desk.decision.verbs["lift"].leads([each, id])]
        if not able:
            # A helicopter that is itself ready gives the reason that lies with the passenger.
            helicopters.sort(key=lambda each: bool(airmobile.helicopter_refusal(view, view.units[each])))
            hex = label(min(view.ground.links[view.units[id].hex]))
            refusal = desk.decision.refusal(["lift", helicopters[0], id, hex]) if helicopters else None
            raise IllegalOrder(refusal) if refusal else HexfrontError("You have no helicopter on the map.")
        flight = cls.open(desk)
        flight.passenger, flight.helicopters = view.units[id], able
        flight._board(
            max(able, key=lambda each: len(airmobile.flights(view, view.units[each], view.units[id])))
        )

    def _board(self, id: str) -> None:
        self.helicopter = self.view.units[id]
        self.flights = airmobile.flights(self.view, self.helicopter, self.passenger)
        self._reach = {
            hex: Mark("reach", f"+{each.fire}" * bool(each.fire)) for hex, each in self.flights.items()
        }

    def _words(self) -> list[str]:
        return ["lift", self.helicopter.id, self.passenger.id, label(self.cursor)]

    def _warnings(self) -> list[str]:
        return airmobile.warnings(self.view, self.helicopter, self.passenger, self.flights[self.cursor])

    def _fly(self) -> None:
        self.insist(*self._words())
        self.sitting.orders.give_typed([" ".join(self._words())])

    def prompt(self) -> str:
        helicopter = f"{self.helicopter.id} ({wear(self.view, self.helicopter)} FP)"
        return f"Fly {self.passenger.id} by {helicopter}: where is it to land?"

    def keys(self) -> list[Key]:
        other = Key(
            "n",
            "helicopter",
            "Another helicopter",
            lambda: self._board(after(self.helicopter.id, self.helicopters)),
        )
        return [
            Key("enter", "fly", "Fly to the cursor by the safest way", self._fly),
            *[other] * (len(self.helicopters) > 1),
            Key("escape d", "cancel", "Do not fly", self.close),
        ]

    def sheet(self, width: int) -> Page:
        assert self.opened_from
        return self.opened_from.sheet(width)

    def preview(self) -> Preview:
        flight = self.flights.get(self.cursor)
        if self.cursor == self.passenger.hex:
            return Preview(
                [line("A figure on a hex is the FP that air defense fire would cost each.")], self._reach
            )
        if flight is None:
            return Preview([line(str(self.decision.refusal(self._words())), BAD)], self._reach)
        told = f"Enter: land in {label(self.cursor)}. Each gains {1 + flight.fire} FP."
        marks = self._reach | dict.fromkeys(flight.path, Mark("path"))
        return Preview([line(told), line(". ".join(self._warnings()), BAD)], marks)
