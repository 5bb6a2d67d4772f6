"""The Movement Phase, one unit at a time, so that each move can heed what the last one found."""

from collections.abc import Iterable

from engine.core.commander import Advice
from engine.core.decisions import DONE, split
from engine.core.hexes import label
from engine.mechwar77.computer import objectives, transfers
from engine.mechwar77.computer.atlas import turns_to
from engine.mechwar77.computer.fighting import HOLD
from engine.mechwar77.computer.hazards import Hazards
from engine.mechwar77.computer.manoeuvre import Manoeuvre
from engine.mechwar77.computer.roster import Errand
from engine.mechwar77.computer.weighing import Claims
from engine.mechwar77.entry import exit_refusal
from engine.mechwar77.journeys import Journey
from engine.mechwar77.movement_phase import Moves
from engine.mechwar77.state import Unit
from engine.mechwar77.view import SideView


def _turns(view: SideView, unit: Unit, errand: Errand) -> float:
    if not errand.goals:
        return 0.0
    return turns_to(view.theatre, view.type(unit), objectives.whereabouts(view, unit), errand.goals)


def in_order_of_march(view: SideView, units: Iterable[Unit], errands: dict[str, Errand]) -> list[Unit]:
    """Urgent errands have first pick of the hexes, and the foremost clear the way for those behind."""

    def place(unit: Unit) -> tuple[bool, float]:
        errand = errands.get(unit.id, HOLD)
        return bool(errand.standoff), _turns(view, unit, errand)

    return sorted(units, key=place)


def leaves_now(view: SideView, unit: Unit, errand: Errand) -> bool:
    if not errand.leaves or unit.inside or view.state.turn < objectives.first_paid_exit(view, unit.side):
        return False
    near = _turns(view, unit, errand) < 1 and any(not exit_refusal(view, unit, hex) for hex in errand.goals)
    return near and Journey(view, unit).way_off() is not None


class March:
    def __init__(self, view: SideView, hazards: Hazards, errands: dict[str, Errand]) -> None:
        self.appraisal, self.errands, self.claims = hazards.appraisal, errands, Claims(hazards)
        counters = (view.own[id] for id in errands)
        self._places = {unit.id: n for n, unit in enumerate(in_order_of_march(view, counters, errands))}
        self._claimed: set[str] = set()

    def advice(self, moves: Moves) -> Advice:
        view = moves.view
        self._note_moves(view)
        for unit in moves.able("shift"):
            hex = next(moves.next_words("shift", unit))
            return Advice(
                [f"shift {unit.id} {hex}"], "Clear the headquarters for infantry that can be lifted."
            )
        waiting = sorted((u for u in moves.free if not u.stage), key=lambda u: self._places.get(u.id, 0))
        for unit in waiting:
            if advice := self._mount(moves, unit):
                return advice
        for unit in waiting:
            advice = self._move(moves, unit)
            if advice and not moves.refusal(split(advice.orders[0])):
                return advice
            if unit in moves.owing():
                return Advice(
                    [moves.least_order(unit)], f"{view.name_of(unit)} was plotted to move, so it must."
                )
        return Advice([DONE], "Every unit that was plotted to move has done what it can.")

    def _note_moves(self, view: SideView) -> None:
        """Let the units that are in their places be counted on."""
        for id, errand in self.errands.items():
            unit = view.own[id]
            if id not in self._claimed and unit.hex and (unit.stage or not view.plotted(unit, "MV")):
                self._claimed.add(id)
                Manoeuvre(view, self.appraisal, unit, errand._replace(goals=frozenset()), self.claims).claim(
                    unit.hex
                )

    def _mount(self, moves: Moves, unit: Unit) -> Advice | None:
        view = moves.view
        passenger = transfers.meets(view, unit, self.errands)
        if passenger is None or moves.refusal(["mount", unit.id, passenger.id]):
            return None
        reason = f"{view.name_of(passenger)} mounts {view.name_of(unit)} {self.errands[passenger.id].why}."
        return Advice([f"mount {unit.id} {passenger.id}"], reason)

    def _move(self, moves: Moves, unit: Unit) -> Advice | None:
        view, errand = moves.view, self.errands.get(unit.id, HOLD)
        name = view.name_of(unit)
        if unit.inside:
            return Advice([f"outside {unit.id}"], f"{name} has to climb out before it can go anywhere.")
        if leaves_now(view, unit, errand):
            journey = Journey(view, unit)
            return Advice(
                [journey.order(journey.way_off() or [], off=True)], f"Take {name} off {errand.why}."
            )
        ways = Manoeuvre(view, self.appraisal, unit, errand, self.claims)
        choice = ways.best(plotting=False)
        halted = choice is None or choice.value < ways.value(unit.hex or choice.hex) + 1
        why = transfers.drops(view, self.appraisal, unit, errand, halted)
        if why and (hexes := [int(word) for word in moves.next_words("dismount", unit)]):
            order = f"dismount {unit.id} {label(max(hexes, key=ways.value))}"
            return Advice([order], f"{name} puts its passenger down {why}.")
        if choice is None:
            return None
        orders = [" ".join(["move", unit.id, *map(label, choice.path)])] * bool(choice.path)
        if foe := choice.overrun:
            through = f"overrun {unit.id} {label(foe.hex)} {label(choice.hex)}"
            return Advice(
                [*orders, through], f"{name} overruns {foe.name}, which gets no help from the ground."
            )
        orders += [f"inside {unit.id}"] * (choice.hex in ways.dug)
        return (
            Advice(orders, f"Move {name} to {label(choice.hex)} {ways.reason(choice.hex)}.")
            if orders
            else None
        )
