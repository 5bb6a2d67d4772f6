"""Dropping airborne units (15.1 to 15.4, 35.31, 36.21)."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from random import Random

from msgspec.structs import replace

from engine.core.decisions import END, Words
from engine.core.dice import D6, Request
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import Hex, label, parse_hex
from engine.core.wording import hexes
from engine.fifth_corps.air_events import Rolled
from engine.fifth_corps.airmobile import BY_AIR
from engine.fifth_corps.attacks import Attack
from engine.fifth_corps.bridges import Blow
from engine.fifth_corps.events import Term
from engine.fifth_corps.friction import Halt, finish, gain
from engine.fifth_corps.occupation import enter
from engine.fifth_corps.play import Asking, Do, Order, Play, RollFor
from engine.fifth_corps.scenario import halves
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import State, Unit
from engine.fifth_corps.theatre import Theatre
from engine.fifth_corps.travel import Move
from engine.fifth_corps.view import SideView

Plan = Mapping[str, Hex]
NO_DROP = ("city", "rough")  # 15.2


def awaiting(at: Situation, side: Side) -> list[str]:
    """The airborne units that are due and have not been dropped, whatever the weather."""
    due = (c for c in at.theatre.contingents if c.force.drop and c.side == side)
    return [
        id for c in due if c.force.turn <= at.state.turn for id in c.units if id not in at.state.sky.landed
    ]


def ready(at: Situation, side: Side) -> list[str]:
    """Those that may drop now (15.1). Fog stops a force that needs clear weather, even under its own sky."""
    superior, forces = at.state.sky.superior, at.theatre.contingent_of
    if superior == 1 - side or (at.state.fog and superior is None):
        return []
    return [id for id in awaiting(at, side) if not (at.state.fog and forces[id].force.clear_weather)]


def _comrades(at: Situation, id: str, other: str) -> bool:
    a, b = at.theatre.members[id], at.theatre.members[other]
    return id == other or (bool(a.regiment) and (a.formation, a.regiment) == (b.formation, b.regiment))


def regiment(at: Situation, id: str) -> list[str]:
    """The units that must drop with it, itself included."""
    return [each for each in at.theatre.contingent_of[id].units if _comrades(at, id, each)]


def _near(at: Situation, id: str, a: Hex, b: Hex) -> bool:
    within = at.theatre.contingent_of[id].force.drop_within
    return not within or at.grid.distance(a, b) <= within


def drop_refusal(at: Situation, id: str, hex: Hex, plan: Plan) -> Refusal | None:
    """15.2, 36.21."""
    side, others = at.theatre.members[id].side, {each: to for each, to in plan.items() if each != id}
    if hex not in at.board.hexes or hex in at.theatre.barred[side] or hex in at.fallout(side):
        return Refusal("15.2", f"{label(hex)} is not in play, or is closed to your side.")
    if at.theatre.ground[hex] in NO_DROP:
        return Refusal("15.2", f"{label(hex)} is {at.theatre.ground[hex]} terrain.")
    if at.at(hex) or hex in others.values():
        return Refusal("15.2", f"{label(hex)} is occupied, or is another unit's drop hex.")
    if hex in at.zone(1 - side):
        return Refusal("15.2", f"The enemy controls {label(hex)}.")
    for mate, to in others.items():
        if _comrades(at, id, mate) and not _near(at, id, hex, to):
            within = hexes(at.theatre.contingent_of[id].force.drop_within)
            return Refusal("36.21", f"{id} must land within {within} of {mate}.")
    return None


def escort_refusal(at: Situation, id: str, hex: Hex, plan: Plan) -> Refusal | None:
    """36.21: artillery drops with a regiment."""
    members = at.theatre.members
    if members[id].type.line or any(
        members[o].type.line and _near(at, id, hex, to) for o, to in plan.items()
    ):
        return None
    return Refusal("36.21", f"{id} drops only with a regiment, and close to one of its units.")


def _open_hexes(at: Situation, id: str) -> Iterator[Hex]:
    plan, within = at.state.sky.drops, at.theatre.contingent_of[id].force.drop_within
    mates = [hex for mate, hex in plan.items() if mate != id and _comrades(at, id, mate)]
    side = at.theatre.members[id].side
    zones = _drop_zones(at.theatre, side)
    for mate in mates if within else ():
        zones = zones.intersection(at.grid.within(mate, within))
    doubtful = {*at.stacks, *at.zone(1 - side), *at.fallout(side), *plan.values()}
    return (hex for hex in zones if hex not in doubtful or not drop_refusal(at, id, hex, plan))


@lru_cache(maxsize=4)
def _drop_zones(theatre: Theatre, side: Side) -> frozenset[Hex]:
    return frozenset(
        hex for hex in theatre.board.hexes - theatre.barred[side] if theatre.ground[hex] not in NO_DROP
    )


def drop_hexes(at: Situation, id: str) -> list[Hex]:
    return sorted(_open_hexes(at, id))


def modifiers(at: Situation, hex: Hex) -> list[Term]:
    """15.6."""
    charts, river = at.theatre.charts, any(link.river for link in at.ground.links[hex].values())
    kinds = [*sorted(at.board.terrain[hex]), *["river"] * river]
    terms = [Term(kind, charts.terrain[kind].drop, "15.6") for kind in kinds]
    if at.state.sky.superior is None:
        terms.append(Term("no superiority", charts.airdrop_modifiers["no superiority"].value, "15.33"))
    return [term for term in terms if term.value]


def drop_losses(at: Situation, hex: Hex) -> list[int]:
    """The Friction Points for each face of the die."""
    table, added = at.theatre.charts.airdrop, sum(term.value for term in modifiers(at, hex))
    return [table[str(max(1, min(die + added, 7)))].value for die in D6]


class OpenPhase(Do, tag="open air phase"):
    def run(self, game: Play) -> None:
        sky, side = game.state.sky, game.phasing
        sky.flown, sky.newcomers = [], [unit.id for unit in game.of(side) if not unit.hex]
        if game.initial and ready(game, side):
            game.push(Airdrop([side]))


class Drop(Order):
    word, usage = "drop", "drop UNIT HEX"

    def candidates(self, rest: Words) -> Iterable[str]:
        """Only words that lead on, since there are many hexes."""
        ids = ready(self.at, self.side)
        if not rest:
            return (id for id in ids if any(_open_hexes(self.at, id)))
        return map(label, drop_hexes(self.at, rest[0])) if len(rest) == 1 and rest[0] in ids else []

    def leads(self, rest: Words) -> bool:
        return not self.refusal(rest) or any(self.candidates(rest))

    def choices(self, rest: Words) -> list[str]:
        return [*self.candidates(rest)] if self.refusal(rest) else [END]

    def refusal(self, rest: Words) -> Refusal | None:
        hex = parse_hex(rest[1]) if len(rest) == 2 else None
        if hex is None:
            return self.misread()
        if rest[0] not in ready(self.at, self.side):
            return Refusal("15.1", f"{rest[0]!r} is not an airborne unit that is ready to drop.")
        return drop_refusal(self.at, rest[0], hex, self.at.state.sky.drops)

    def carry_out(self, game: Play, rest: Words) -> None:
        game.state.sky.drops[rest[0]] = int(rest[1])


class Recall(Order):
    word, usage, aside = "recall", "recall UNIT", True

    def candidates(self, rest: Words) -> Iterable[str]:
        return [] if rest else list(self.at.state.sky.drops)

    def refusal(self, rest: Words) -> Refusal | None:
        return self.pick_refusal(rest, "15.1", "{} has no drop hex.")

    def carry_out(self, game: Play, rest: Words) -> None:
        del game.state.sky.drops[rest[0]]


def _best_hex(at: Situation, id: str, plan: Plan) -> Hex | None:
    """The scenario's hint, or else the softest landing close to it or to the rest of the drop."""
    posts = at.theatre.contingent_of[id].posts.get(id, ())
    mates = [plan[mate] for mate in regiment(at, id) if mate in plan]
    anchor = [*mates, *posts, *plan.values(), at.grid.middle][0]
    for near in (posts, at.grid.within(anchor, 3)):
        free = [h for h in near if not drop_refusal(at, id, h, plan) and not escort_refusal(at, id, h, plan)]
        if free:
            return free[0] if near is posts else min(free, key=lambda h: (sum(drop_losses(at, h)), h))
    return None


class Airdrop(Asking, tag="drop"):
    case, orders = "15.1", (Drop, Recall)

    def prompt(self, view: SideView) -> str:
        left = [id for id in ready(view, view.eye) if id not in view.state.sky.drops]
        wanted = f"Give drop hexes to any regiments among {', '.join(left)}, and say" if left else "Say"
        return f"{wanted} done" + (" to drop." if view.state.sky.drops else " to keep them for a later turn.")

    def undrafted(self, at: Situation) -> State:
        return replace(at.state, sky=replace(at.state.sky, drops={}))

    def unfinished(self, view: SideView) -> Refusal | None:
        plan = view.state.sky.drops
        for id, hex in plan.items():
            if missing := [mate for mate in regiment(view, id) if mate not in plan]:
                case = "36.21" if view.theatre.contingent_of[id].force.drop_within else "35.31"
                return Refusal(case, f"{', '.join(missing)} must drop in the same turn as {id}.")
            if refusal := escort_refusal(view, id, hex, plan):
                return refusal
        return None

    def suggestion(self, view: SideView, rng: Random) -> list[str]:
        """Completes the regiments that have been begun, or with none begun plans them all."""
        given, members = view.state.sky.drops, view.theatre.members
        ids, plan = (
            [mate for id in given for mate in regiment(view, id)] or ready(view, view.eye),
            dict(given),
        )
        for id in sorted(dict.fromkeys(ids), key=lambda id: not members[id].type.line):
            if id not in plan and (hex := _best_hex(view, id, plan)):
                plan[id] = hex
        whole = {id: hex for id, hex in plan.items() if all(mate in plan for mate in regiment(view, id))}
        whole = {id: hex for id, hex in whole.items() if not escort_refusal(view, id, hex, whole)}
        recalls = [f"recall {id}" for id in given if id not in whole]
        return recalls + [f"drop {id} {label(hex)}" for id, hex in whole.items() if id not in given]

    def lingers(self, view: SideView) -> bool:
        return bool(view.state.sky.drops)

    def done(self, game: Play, side: Side) -> None:
        sky = game.state.sky
        plan, sky.drops, sky.dropped = sky.drops, {}, list(sky.drops)
        sky.landed, sky.newcomers = sky.landed + sky.dropped, sky.newcomers + sky.dropped
        for id, hex in plan.items():
            force = game.theatre.contingent_of[id].force
            unit = Unit(id, side, level=force.level, allowance=min(BY_AIR, halves(force.allowance)))  # 15.4
            game.add(unit)
            enter(game, [unit], hex)
        if plan:
            game.state.acted = True
            game.push(*(RollDrop(unit.id) for unit in game.alive(plan)), AirborneOperations([side]))


class RollDrop(RollFor, tag="drop roll"):
    id: str

    def request(self, game: Play) -> Request:
        return Request(f"The airdrop of {self.id}", "15.3")

    def rolled(self, game: Play, die: int) -> None:
        for unit in game.alive([self.id]):
            loss, terms = drop_losses(game, unit.hex)[die - 1], modifiers(game, unit.hex)
            what, added = f"{unit.id} drops on {label(unit.hex)}", {term.what: term.value for term in terms}
            game.tell(Rolled(what, die, f"{loss} FP", "15.6", added, unit.hex))
            gain(game, [unit], loss, "in the drop", "15.32")


class AirborneOperations(Asking, tag="airborne"):
    case, orders = "15.11", (Move, Attack, Blow, Halt)

    def prompt(self, view: SideView) -> str:
        ids = ", ".join(unit.id for unit in view.alive(view.state.sky.dropped) if unit.stage != "done")
        return f"{ids or 'The airborne units'} may spend {BY_AIR // 2} OP now. Say done to go on to the rest."

    def done(self, game: Play, side: Side) -> None:
        """15.4: they gain a point and flip, whether or not they have operated."""
        units = [unit for unit in game.alive(game.state.sky.dropped) if unit.stage != "done"]
        game.state.sky.dropped = []
        for unit in units:
            unit.owes = True
        finish(game, units)
