"""Filling in a view's blanks at random, to get a whole state that gives the same view."""

from random import Random

import msgspec
from msgspec.structs import replace

from engine.core.eyes import SIDES, Side, privy
from engine.core.hexes import Hex
from engine.core.standing import ASK
from engine.core.steps import Ask
from engine.mechwar77 import artillery, combat, spotting
from engine.mechwar77.counters import muster, unit_order
from engine.mechwar77.entry import is_due
from engine.mechwar77.options import COUNTERBATTERY, DISPLACE, LANE, TARGET
from engine.mechwar77.setting_up import ChooseTown, Deploy, towns_of
from engine.mechwar77.situation import Situation
from engine.mechwar77.state import LOOSE, TIGHT, Minefield, Mission, Plot, Position, State, Unit
from engine.mechwar77.transport import pairing_refusal
from engine.mechwar77.view import SideView


def guessed_state(view: SideView, rng: Random) -> State:
    state = msgspec.msgpack.decode(msgspec.msgpack.encode(view.state), type=State)
    at = Situation(view.theatre, view.options, state)
    for side in SIDES:
        if not privy(view.eye, side):
            deploying = any(isinstance(s, Deploy) and s.works and side in s.sides for s in view.stack)
            _identify(at, side, rng, deploying)
            if not deploying:
                _build(at, side, rng)
            _scheme(at, view, side, rng)
    return state


def _identify(at: Situation, side: Side, rng: Random, deploying: bool) -> None:
    """Give each face-down counter an identity, and find a place for every unit that is left over."""
    army, state = at.theatre.armies[side], at.state
    backs = [unit for unit in at.units[side].values() if unit.id.startswith("?")]
    unknown = [unit for unit in at.units[side].values() if unit.status == "unlocated"]
    dummies = [unit for unit in muster(side, army, at.theatre.types[side], at.options) if unit.dummy]
    for dummy in dummies[: state.tallies[side].dummies_shown]:
        dummy.status = "removed"
    for unit in unknown:
        unit.status = "waiting"
    state.units = sorted(
        [u for u in state.units if u.side != side or u not in backs] + dummies, key=unit_order
    )
    at.index()
    rng.shuffle(unknown)
    late = state.turn == 1 and not backs
    placed = [u for u in unknown if not (deploying or at.force(u).enter or (at.force(u).towns and late))]
    spare = [dummy for dummy in dummies if dummy.status == "waiting"]
    arrived = [unit for unit in unknown if is_due(at, unit)]
    wanted = sum(not at.force(dummy).dummies_optional for dummy in spare) + len(placed) - len(backs)
    if army.counters != "hidden":
        for passenger in placed:
            carrier = next((other for other in placed if not pairing_refusal(at, other, passenger)), None)
            if wanted > 0 and carrier:
                at.load(passenger, carrier)
                wanted -= 1
    pool = [unit for unit in placed if not unit.carrier] + spare + arrived
    chosen = pool[: len(backs)]
    rng.shuffle(chosen)
    chosen.sort(key=lambda unit: at.type(unit).helicopter or not at.type(unit).allowance)
    backs.sort(key=lambda back: not (back.stage or back.inside or back.pinned))
    for unit, back in zip(chosen, backs, strict=True):
        _lay_face_down(at, unit, back)
    if not deploying:
        for dummy in spare:
            if not dummy.hex and not at.force(dummy).enter:
                dummy.status = "removed"
        if army.counters == "hidden":
            _hide(at, [unit for unit in placed if not unit.hex], rng)
    at.index()


def _lay_face_down(at: Situation, unit: Unit, back: Unit) -> None:
    kept = {"id": unit.id, "type": unit.type, "force": unit.force, "dummy": unit.dummy}
    laid = replace(back, **kept, passenger=unit.passenger, depleted=unit.depleted)
    for name in Unit.__struct_fields__:
        setattr(unit, name, getattr(laid, name))
    if passenger := at.passenger(unit):
        passenger.status, passenger.hex, passenger.veil = "on map", unit.hex, "face down"
        passenger.disruption, passenger.pinned = unit.disruption, unit.pinned


def _hide(at: Situation, units: list[Unit], rng: Random) -> None:
    """21.7: in cover, and not next to anybody who would have found them."""
    for unit in units:
        near = {hex for other in at.state.units if other.hex for hex in at.grid.within(other.hex, 1)}
        area = at.theatre.area(at.force(unit).area or "anywhere") - near
        if hexes := sorted(area & at.theatre.ground.concealing or area):
            unit.status, unit.hex, unit.veil = "on map", rng.choice(hexes), "hidden"


def _build(at: Situation, side: Side, rng: Random) -> None:
    army, state = at.theatre.armies[side], at.state

    def sites(area: frozenset[Hex], taken: set[Hex], count: int) -> list[Hex]:
        free = sorted(area - taken - {unit.hex for unit in state.units})
        return rng.sample(free, max(0, min(count, len(free))))

    found = [field for field in state.mines if field.side == side]
    for works in army.mines:
        area, taken = at.theatre.works_area(side, works), {field.hex for field in state.mines}
        # Any others were laid by artillery (23).
        laid = [field for field in found if field.hex in area and field.kind == works.kind][: works.count]
        found = [field for field in found if field not in laid]
        left = works.count - len(laid)
        state.mines += [Minefield(side, hex, works.kind) for hex in sites(area, taken, left)]
    if (dug := army.positions) and dug.secret:
        left = dug.count - sum(position.side == side for position in state.positions)
        area, taken = at.theatre.works_area(side, dug), {position.hex for position in state.positions}
        state.positions += [Position(side, hex) for hex in sites(area, taken, left)]


def _scheme(at: Situation, view: SideView, side: Side, rng: Random) -> None:
    army, secrets, turn = at.theatre.armies[side], at.state.secrets[side], at.state.turn
    hexes = sorted(at.board.hexes)
    if at.state.tallies[side].multiplying:
        secrets.multiple = rng.randint(1, 6)
    if towns_of(at, side) and not any(isinstance(step, ChooseTown) and step.sides for step in view.stack):
        secrets.town = rng.choice(list(towns_of(at, side).values()))
    secrets.standing = {LANE.name: rng.choice(["best", "left", "entered"])}
    if side in view.waiting_for and isinstance(asking := view.stack[-1], Ask) and asking.interrupt:
        # Everybody can see that no standing order has answered for it.
        secrets.standing = {each.name: ASK for each in (TARGET, LANE, COUNTERBATTERY, DISPLACE)}
    guns = [id for id, battery in artillery.batteries(at, side).items() if not battery.air]
    later = range(max(turn + (at.state.phase != "Set-up"), army.artillery_from), army.preplanned + 1)
    secrets.plan = [
        Mission(t, id, rng.choice(hexes), rng.choice([TIGHT, LOOSE])) for t in later for id in guns
    ]
    if at.state.phase == "Set-up":
        return
    for unit in at.on_map(side):
        if plot := _some_plot(at, unit, rng):
            secrets.plots[unit.id] = plot
    if not artillery.call_refusal(at, side):
        seen = [u.hex for u in at.on_map(1 - side) if spotting.is_spotted_hex(at, side, u.hex)]
        secrets.plots |= {id: Plot("IF", rng.choice(seen), TIGHT) for id in guns if seen}
    if at.state.phase == "Indirect Fire":
        for plot in secrets.plots.values():
            plot.spent = True


def _some_plot(at: Situation, unit: Unit, rng: Random) -> Plot | None:
    words = [] if unit.dummy else [word for word in combat.weapons(at, unit) if word != LOOSE]
    mobile = at.type(unit).allowance and not unit.pinned
    if unit.disruption or unit.fired_on == at.state.turn:
        return None
    if unit.stage or (mobile and (not words or rng.random() < 0.5)):
        return Plot("MV")
    if not words:
        return None
    word = rng.choice(words)
    weapon = combat.weapons(at, unit)[word]
    ends = [hex for hex in at.grid.within(unit.hex, min(weapon.range, 12)) if hex in at.board.hexes]
    end = rng.choice(ends)
    usable = end != unit.hex and not combat.range_refusal(at, unit, weapon, end)
    return Plot("OF", end, word) if usable and spotting.line_of_sight(at, unit.hex, end) else None
