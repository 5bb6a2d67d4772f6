"""When infantry and guns get on and off their carriers (9.0)."""

from engine.mechwar77.computer.appraisal import Appraisal
from engine.mechwar77.computer.roster import Errand
from engine.mechwar77.state import Unit
from engine.mechwar77.view import SideView

CONTACT = 3  # hexes from the enemy at which passengers get down, whatever else their carrier could do
NEAR = 7  # and at which they do once it has come to a halt


def meets(view: SideView, unit: Unit, errands: dict[str, Errand]) -> Unit | None:
    """The partner with which it can mount this turn."""
    partner = view.own.get(errands[unit.id].partner) if unit.id in errands else None
    if not partner or partner.id not in errands or errands[partner.id].partner != unit.id:
        return None
    ready = not any(u.pinned or u.disruption or u.delayed_panic or u.inside for u in (unit, partner))
    return partner if ready and partner.hex in view.board.neighbours(unit.hex) else None


def drops(view: SideView, appraisal: Appraisal, unit: Unit, errand: Errand, halted: bool) -> str:
    """Why it should put its passenger down here, if it should."""
    passenger, flying = view.passenger(unit), view.type(unit).helicopter
    if (
        not (passenger and unit.hex)
        or errand.leaves
        or (flying and (unit.hex in view.theatre.ground.concealing or view.minefield(unit.hex)))
    ):
        return ""
    if errand.spared:
        safe = not (flying or appraisal.duels(view.type(passenger), False, unit.hex, False))
        return "to wait in safety, so that its carrier can fight" if safe and view.type(unit).missile else ""
    if errand.posted:
        return errand.why if unit.hex in errand.goals and not view.on_ground(unit.hex)[not flying :] else ""
    if (flying and view.on_ground(unit.hex)) or (errand.goals and not errand.standoff):
        return ""
    ranges = (view.grid.distance(unit.hex, foe.hex) for foe in appraisal.foes if not foe.kind.helicopter)
    if min(ranges, default=NEAR + 1) <= (NEAR if halted else CONTACT):
        return "to fight on foot, since a passenger dies with its carrier"
    return ""
