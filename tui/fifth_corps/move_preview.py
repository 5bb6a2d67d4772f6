"""What a move or an attack would come to, as the operations desk shows it before Enter."""

from collections.abc import Sequence

from msgspec.structs import replace
from rich.text import Text

from engine.core.hexes import Hex, label
from engine.core.names import listed
from engine.fifth_corps import attacks, victory
from engine.fifth_corps.journeys import Journey, column_stops, supposing
from engine.fifth_corps.movement import EXIT
from engine.fifth_corps.options import DOCTRINAL_VICTORY
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import KINDS, Unit, points
from tui.desks import Preview
from tui.fifth_corps.charts import Compared
from tui.fifth_corps.marching import hampered
from tui.fifth_corps.workings import results_text, working_text
from tui.hexmap import Mark
from tui.text import BAD, line


def compare(at: Situation, hex: Hex, origin: Hex) -> Compared:
    prospects = attacks.prospects(at, hex, [origin])
    return Compared(prospects, next((kind for kind in KINDS if not prospects[kind].refusal), KINDS[0]))


def _best_attack(compared: Compared) -> Text:
    each = compared.prospects[compared.chosen]
    if each.refusal:
        return line(str(compared.prospects[KINDS[-1]].refusal), BAD)
    if not each.working.enough:
        return line(
            f"It needs support: alone it is under {each.working.ratio}, the least allowed. [8.22]", BAD
        )
    told = f"{compared.chosen.capitalize()}, with no support: column {each.working.column}"
    return line(f"{told}, {results_text(each.working.losses)} (FP: yours/theirs)")


def attack_preview(at: Situation, hex: Hex, origin: Hex) -> Preview:
    compared = compare(at, hex, origin)
    barred = compared.prospects[KINDS[-1]].refusal
    if barred and barred.case != "8.22":  # more stacks could mend a ratio
        return Preview([line(str(barred), BAD)])
    sums = working_text(compared.prospects[compared.chosen].working)
    return Preview(
        [line(f"Enter: plan an attack. {sums}"), _best_attack(compared)], {hex: Mark("target")}, lit=compared
    )


def exit_lines(trip: Journey) -> list[str]:
    """Where the force would leave the map, what it risks, and what that is worth."""
    at, hex, outcome = trip.at, (trip.force.start, *trip.reach[EXIT].path)[-2], trip.forecast(EXIT)
    leaving = [unit for unit in trip.units if unit.id not in outcome.doomed]
    if DOCTRINAL_VICTORY in at.options:
        worth = (
            "It counts as the farthest advance" if at.line(leaving) else "Only a line unit's advance counts"
        )
    else:
        bombed = (replace(unit, level=outcome.levels[unit.id] - 1) for unit in leaving)
        worth = f"That scores {victory.vp(sum(victory.exit_worth(at, unit, hex) for unit in bombed))} VP"
    return [f"By {label(hex)}, for {points(trip.reach[EXIT].cost)} OP", *outcome.warnings, worth]


def move_preview(trip: Journey, stop: Hex, aim: Hex, column: Sequence[Unit] = ()) -> Preview:
    """`aim` is where the cursor is: the stop itself, an enemy beside it, or somewhere beyond."""
    at, route, outcome, units = trip.at, trip.reach[stop], trip.forecast(stop), trip.units
    marks = {hex: Mark("path") for hex in route.path}
    closes = at.held_by(aim, 1 - units[0].side) and aim in at.ground.links.get(stop, ())
    where = f"{'close in at' if closes else 'to' if stop == aim else 'as far as'} {label(stop)}"
    warnings = [*outcome.warnings]
    if blocked := hampered(at, units, stop):
        warnings.insert(0, f"Then {listed(unit.id for unit in blocked)} cannot attack in this phase [8.32]")
    levels = ", ".join(f"{u.id} {outcome.levels[u.id]}/{at.type(u).maximum}" for u in units)
    first = line(
        f"Enter: {where} for {points(route.cost)} OP, {points(outcome.left)} left. FP then: {levels}"
    )
    notes, lit = [line(". ".join(warnings), BAD)] * bool(warnings), None
    if column:
        stops = column_stops(at, units[0].column, route)
        marks |= {hex: Mark("path", id[:4]) for id, hex in reversed(stops.items())}
        late = [unit.id for unit in column if unit.id not in stops]
        told = ", ".join(f"{id} {label(hex)}" for id, hex in stops.items())
        notes.append(line(f"No room yet for {', '.join(late)}. {told}", BAD) if late else line(told))
    elif closes and at.line(units):
        moved = [replace(u, hex=stop, spent=u.spent + route.cost, stage="active", owes=True) for u in units]
        lit = compare(supposing(at, moved, at.state.turn), aim, stop)
        # Stopping in a zone of control goes without saying here; any other warning comes first.
        notes.insert(len(warnings) > (stop in trip.force.zone), _best_attack(lit))
        marks[aim] = Mark("target")
    elif stop != aim:
        notes.append(line(f"It keeps {label(aim)} as its destination: a sends it on in a later phase."))
    return Preview([first, *notes[:1]], marks, lit=lit)
