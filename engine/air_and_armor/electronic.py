"""Who may jam whom, and with what odds (22). All of it goes by facts that both players know."""

from collections.abc import Sequence

from engine.air_and_armor import support
from engine.air_and_armor.command import commands, headquarters, in_command, superior
from engine.air_and_armor.kit import DISTANT
from engine.air_and_armor.scenario import NATO, PACT
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.state import Unit
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import NOWHERE, Hex, label, parse_hex

BURNT_OUT = 2  # an unmodified roll up to this eliminates the asset (22.26, 22.35)


def asset_refusal(at: Situation, hq: Unit) -> Refusal | None:
    asset = support.ew(at, hq.id)
    if not asset:
        return Refusal("22.12", f"{hq.id} has no EW asset.")
    if asset == "spent":
        return Refusal("22.13", f"{hq.id} has made its jamming attempt for this turn.")
    if not hq.hex:
        return Refusal("19.24", f"{hq.id} is off the map.")
    if at.theatre.armies[hq.side].surprised and at.state.turn == at.theatre.scenario.first_turn:
        return Refusal(at.theatre.scenario.case, "Your side is surprised, and may not jam on this turn.")
    return None


def assets(at: Situation, side: Side) -> list[Unit]:
    """The HQs that could make an attempt now."""
    return [hq for hq in headquarters(at, side) if not asset_refusal(at, hq)]


def _with_its_hq(at: Situation, unit: Unit) -> bool:
    """An HQ of a regiment does not shelter itself, or the SEGF could never be jammed."""
    others = (hq for hq in at.at(unit.hex) if at.type(hq).hq and (hq is not unit or at.type(hq).independent))
    return any(superior(at, hq.id, unit.id) for hq in others)


def _may_act(at: Situation, unit: Unit) -> bool:
    """Whether the active formation could give it a mission."""
    kind = at.type(unit)
    if unit.side == NATO:
        return kind.formation in at.active_formations() or (
            kind.independent and kind.nation == support.acting_nation(at)
        )
    return kind.formation in at.active_formations() or kind.army_level


def affected(at: Situation, side: Side, target: str) -> list[Unit] | Refusal:
    """The units that maneuver jamming by `side` would affect. `target` is a hex or a regiment."""
    hex, case = parse_hex(target), "22.23" if side == PACT else "22.24"
    if hex is None or label(hex) != target:  # a regiment's number, such as 112, reads as a hex too
        return _regiment(at, target) if side == NATO else Refusal(case, "The Pact jams a hex.")
    stack = [unit for unit in at.at(hex) if unit.side != side]
    units = [unit for unit in stack if side == NATO or _may_act(at, unit)]
    units = [unit for unit in units if side == PACT or at.type(unit).independent]
    if not any(_may_act(at, unit) for unit in units):
        return Refusal(
            case, f"{label(hex)} holds no {'independent ' * (side == NATO)}unit that could act now."
        )
    if side == PACT:
        sheltered = {at.type(unit).nation for unit in stack if at.type(unit).hq}
        units = [unit for unit in units if at.type(unit).nation not in sheltered]
    else:
        units = [unit for unit in units if not _with_its_hq(at, unit)]
    return units or Refusal(case, f"The units in {label(hex)} are with an HQ, and cannot be jammed.")


def _regiment(at: Situation, id: str) -> list[Unit] | Refusal:
    units = [unit for unit in at.on_map(PACT) if at.type(unit).parent == id and _may_act(at, unit)]
    if not units:
        return Refusal("22.24", f"The active formation has no regiment {id!r} on the map.")
    if any(_with_its_hq(at, unit) for unit in units):
        return Refusal("22.24", f"A unit of {id} is with a superior HQ, so the regiment cannot be jammed.")
    stacked = (unit for hex in dict.fromkeys(unit.hex for unit in units) for unit in at.at(hex))
    return [unit for unit in stacked if not (at.type(unit).independent and _with_its_hq(at, unit))]


def target_refusal(at: Situation, side: Side, target: str) -> Refusal | None:
    units = affected(at, side, target)
    if isinstance(units, Refusal):
        return units
    if target in at.state.jams.values():
        return Refusal("22.25", f"An attempt on {target} is declared already.")
    if all(unit.used or not _may_act(at, unit) for unit in units):
        return Refusal("22.22", f"Every unit of {target} that could act is used.")
    return None


def targets(at: Situation, side: Side) -> list[str]:
    enemies = [unit for unit in at.on_map(1 - side) if _may_act(at, unit)]
    regiments = sorted({at.type(unit).parent for unit in enemies} - {""}) if side == NATO else []
    hexes = map(label, sorted({unit.hex for unit in enemies}))
    return [target for target in (*regiments, *hexes) if not target_refusal(at, side, target)]


def modifiers(at: Situation, hq: Unit, units: Sequence[Unit], hex: Hex = NOWHERE) -> dict[str, int]:
    """22.43. `hex` is the objective, in combat jamming."""
    hexes = {unit.hex for unit in units}
    ours = {unit.hex for unit in at.on_map(hq.side) if superior(at, hq.id, unit.id)}
    cover = {at.ground.cover[each] for each in hexes or {hex}} if hq.side == PACT else set()
    applies = {
        "out of command": bool(units) and not any(in_command(at, unit) for unit in units),
        "improved position": not hexes.isdisjoint(at.state.positions),
        "distant": any(all(at.grid.distance(each, own) > DISTANT for own in ours) for each in hexes),
        "town": "town" in cover,
        "city": "city" in cover,
    }
    return {name: at.theatre.charts.jamming_modifiers[name].value for name in applies if applies[name]}


def combat_modifiers(at: Situation, hq: Unit) -> dict[str, int]:
    hex = at.mission.objective[0]
    return modifiers(at, hq, at.at(hex), hex)


def combat_refusal(at: Situation, hq: Unit) -> Refusal | None:
    """Why an HQ may not jam for the mission in hand."""
    objective = at.mission.objective
    if refusal := asset_refusal(at, hq):
        return refusal
    if len(objective) != 1 or at.held_by(objective[0], hq.side):
        return Refusal("22.31", "Combat jamming needs an objective hex.")
    for enemy in headquarters(at, 1 - hq.side):
        if enemy.hex and any(unit.active for unit in at.beside(enemy.hex, hq.side)):
            return Refusal("22.33", f"The enemy HQ {enemy.id} is next to an active unit.")
    if not any(unit.active and commands(at, hq, unit) for unit in at.beside(objective[0], hq.side)):
        return Refusal("22.34", f"{hq.id} commands no active unit next to the objective.")
    return None


def combat_jammers(at: Situation) -> list[Unit]:
    return [hq for hq in headquarters(at, at.mission.side) if not combat_refusal(at, hq)]
