"""Coming on to the map (20.6) and leaving it (7.23, 20.5)."""

from engine.core.errors import Refusal
from engine.core.hexes import Hex, label
from engine.mechwar77.scenario import Exit
from engine.mechwar77.situation import Situation
from engine.mechwar77.stacking import barred
from engine.mechwar77.state import Unit
from engine.mechwar77.terrain import Price


def is_due(at: Situation, unit: Unit) -> bool:
    force = at.force(unit)
    return unit.status == "waiting" and bool(force.enter) and force.turn <= at.state.turn


def column_ahead(at: Situation, unit: Unit) -> list[str]:
    """The units that must enter before this one (20.63). A gun with no carrier never can, and is passed."""
    columns, own = at.state.secrets[unit.side].columns, at.units[unit.side]
    mine = dict(columns).get(unit.id)
    column = [id for id, hex in columns if hex == mine]
    return [id for id in column[: column.index(unit.id)] if at.type(own[id]).allowance] if mine else []


def entry_hexes(at: Situation, unit: Unit) -> list[Hex]:
    force, secrets = at.force(unit), at.state.secrets[unit.side]
    assigned = dict(secrets.columns).get(unit.id)
    hexes = [assigned] if assigned else sorted(at.theatre.area(force.enter))
    if force.one_edge and secrets.edges:
        hexes = [hex for hex in hexes if set(at.board.edges_of(hex)) & set(secrets.edges)]
    return sorted({way for hex in hexes for way in _way_in(at, unit, hex)})


def _way_in(at: Situation, unit: Unit, hex: Hex) -> list[Hex]:
    """20.68: an entry hex that the enemy holds gives way to the nearest on the same edge."""
    if not barred(at, unit, hex):
        return [hex]
    if all(other.side == unit.side for other in at.at(hex)):
        return []
    free = [h for edge in at.board.edges_of(hex) for h in at.board.edge(edge) if not barred(at, unit, h)]
    nearest = min((at.grid.distance(hex, other) for other in free), default=0)
    return [other for other in free if at.grid.distance(hex, other) == nearest]


def entry_price(at: Situation, unit: Unit, hex: Hex) -> Price:
    """20.62: each unit ahead in the column is one more hex to cover."""
    ground, mobility = at.theatre.ground, at.type(unit).mobility
    ahead = at.state.secrets[unit.side].entered.count(hex)
    off_road = ground.hex_cost(mobility, hex) + ahead * ground.cost(mobility, "clear")
    if hex not in at.board.roads and hex not in at.board.road_exits:  # 20.61: any road hex will do
        return Price(off_road, off_road)
    road = ground.cost(mobility, "road")
    return Price(
        ahead * road + (ground.hex_cost(mobility, hex) if hex in at.state.wrecks else road), off_road
    )


def exit_cost(at: Situation, unit: Unit, hex: Hex) -> int:
    ground, mobility = at.theatre.ground, at.type(unit).mobility
    # 20.5: the hex beyond a town is town too, and so is entered at the road rate (10.14).
    paved = hex in at.board.road_exits or "town" in at.board.terrain[hex]
    by_road = paved and hex not in at.state.wrecks and not unit.overran
    return ground.cost(mobility, "road") if by_road else ground.hex_cost(mobility, hex)


def admits(at: Situation, way: Exit, unit: Unit) -> bool:
    """21.4: an exit may be for some types only, with their carriers."""
    allowed = at.theatre.types_named(unit.side, way.types)
    return not allowed or any(each.type in allowed for each in at.with_passenger(unit))


def exit_refusal(at: Situation, unit: Unit, hex: Hex) -> Refusal | None:
    theatre, turn, case = at.theatre, at.state.turn, at.theatre.scenario.case
    refusal = Refusal("7.23", f"The scenario gives you no way off the map from {label(hex)}.")
    for way in theatre.armies[unit.side].exits:
        if hex not in theatre.area(way.area):
            continue
        gone = sum(other.left_on == turn and not other.carrier for other in at.units[unit.side].values())
        if turn < way.from_turn:
            refusal = Refusal(case, f"You may not exit until turn {way.from_turn}.")
        elif turn > way.to_turn:
            refusal = Refusal(case, f"You could exit only through turn {way.to_turn}.")
        elif not admits(at, way, unit):
            allowed = theatre.types_named(unit.side, way.types)
            refusal = Refusal(case, f"Only these may exit: {', '.join(sorted(allowed))}.")
        elif gone >= way.per_turn:
            refusal = Refusal(case, f"Only {way.per_turn} may exit in a turn.")
        else:
            return None
    return refusal
