"""Advance after combat (8.9), and the Soviet doctrine that compels it (8.9A)."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random

from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.hexes import Hex, label
from engine.fifth_corps import columns
from engine.fifth_corps.events import Displaced
from engine.fifth_corps.movement import FALLOUT
from engine.fifth_corps.occupation import follow, uneventful
from engine.fifth_corps.play import Asking, Do, Order, Play
from engine.fifth_corps.scenario import PACT
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.stacking import counting, stacking_refusal
from engine.fifth_corps.state import Unit
from engine.fifth_corps.travel import read_itinerary
from engine.fifth_corps.view import SideView


def way_refusal(at: Situation, units: Sequence[Unit], path: Sequence[Hex]) -> Refusal | None:
    """Why they may not go this way, whether or not they could stop at its end."""
    combat, side, hex, astray = at.combat, units[0].side, units[0].hex, False
    if len(path) > combat.pursuit:
        return Refusal("8.91", f"The advance is of no more than {combat.pursuit}.")
    if path[0] != combat.hex:
        return Refusal("8.94", f"An advance begins with {label(combat.hex)}.")
    for count, to in enumerate(path):
        link = at.ground.links[hex].get(to)
        if astray and hex in at.zone(1 - side):
            return Refusal("8.94", "Off the path of retreat, an advance stops in an enemy zone of control.")
        if link is None or at.held_by(to, 1 - side):
            return Refusal("8.94", f"{label(to)} is not an adjacent hex free of the enemy.")
        if to in at.fallout(side):
            return FALLOUT
        if to in at.theatre.barred[side]:
            return Refusal("5.26", f"{label(to)} is out of bounds.")
        if at.unbridged(link) and (count or len(at.line(units)) < len(units)):
            return Refusal("8.98" if count else "5.34", f"There is no bridge to {label(to)}.")
        if any(columns.ahead(at, unit)[count : count + 1] not in ([], [to]) for unit in units):
            return Refusal("17.23", "Its column went another way.")
        hex, astray = to, astray or combat.vacated[count : count + 1] != [to]
    return None


def end_refusal(at: Situation, units: Sequence[Unit], path: Sequence[Hex]) -> Refusal | None:
    return stacking_refusal(at, units, path[-1]) or columns.company_refusal(at, units, path[-1])


def _under_doctrine(at: Situation, unit: Unit) -> bool:
    """13.34, 15.41: airborne and airmobile units are exempt, unless stacked with any other kind."""
    return not all(at.type(each).airborne or at.type(each).airmobile for each in at.at(unit.hex))


def duty(at: Situation) -> tuple[Unit, list[Hex]] | None:
    """8.9A: the farthest that an attacker can follow the retreat, and one that can."""
    combat = at.combat
    free = (unit for unit in at.alive(combat.attackers) if unit.id in combat.advancing)
    units = [unit for unit in free if _under_doctrine(at, unit)]
    for length in range(len(combat.vacated) * combat.bound, 0, -1):
        path = combat.vacated[:length]
        for unit in units:
            if not way_refusal(at, [unit], path) and not end_refusal(at, [unit], path):
                return unit, path
    return None


def _took_part(at: Situation, ids: Iterable[str]) -> bool:
    """8.9A: whether any of them attacked, as a gun that fired directly did."""
    return not {*at.combat.attackers, *at.combat.direct}.isdisjoint(ids)


def doctrine_refusal(at: Situation, units: Sequence[Unit] = (), path: Sequence[Hex] = ()) -> Refusal | None:
    """The advance that doctrine calls for is made first, so that no other can get in its way."""
    owed = duty(at)
    if owed is None:
        return None
    if _took_part(at, (unit.id for unit in units)) and list(path[: len(owed[1])]) == owed[1]:
        eliminated = len(at.combat.vacated) < at.combat.pursuit
        if eliminated or len(path) == len(owed[1]):
            return None
    return Refusal("8.9A", f"An attacking unit must first follow by {' '.join(map(label, owed[1]))}.")


def destinations(at: Situation, units: Sequence[Unit]) -> dict[Hex, list[Hex]]:
    """Where these units of one hex may advance to, each with its shortest way."""
    found: dict[Hex, list[Hex]] = {}
    seen, paths = set[tuple[Hex, int, bool]](), [[at.combat.hex]]
    for path in paths:
        # Two ways that reach a hex together go on alike, unless one is the path of retreat.
        key = path[-1], len(path), path == at.combat.vacated[: len(path)]
        if key in seen or way_refusal(at, units, path):
            continue
        if not doctrine_refusal(at, units, path):
            seen.add(key)
            if not end_refusal(at, units, path):
                found.setdefault(path[-1], path)
        elif not key[2]:
            continue
        paths += [[*path, to] for to in at.ground.links[path[-1]] if to not in path]
    return found


def _as_far_as_allowed(game: Play, units: Sequence[Unit], path: Sequence[Hex]) -> Iterator[Hex]:
    """8.94: off the path of retreat, the zone of a static battalion that comes to light stops it."""
    for count, hex in enumerate(path, 1):
        yield hex
        if list(path[:count]) != game.combat.vacated[:count] and hex in game.zone(1 - units[0].side):
            return


class OpenAdvance(Do, tag="open advance"):
    def run(self, game: Play) -> None:
        combat, attackers = game.combat, game.alive(game.combat.attackers)
        if not combat.pursuit:
            return
        origins = {unit.party for unit in game.alive([*combat.attackers, *combat.company, *combat.direct])}
        stacks = [unit for unit in counting(game, game.on_map(combat.side)) if unit.hex in origins]
        combat.advancing = [unit.id for unit in stacks if not game.type(unit).helicopter]  # 8.95, 8.96
        combat.bound = combat.side == PACT and any(_under_doctrine(game, unit) for unit in attackers)
        step = Advance([combat.side])
        if MoveUp(game, combat.side, step).leads([]):
            game.push(step)


class MoveUp(Order):
    word, usage = "advance", "advance UNIT... HEX..."

    def read(self, rest: Words) -> tuple[list[Unit], list[Hex]] | Refusal:
        itinerary = read_itinerary(rest)
        if itinerary is None:
            return self.misread()
        units, path = self.at.named(self.side, itinerary[0]), itinerary[1]
        if isinstance(units, Refusal):
            return units
        for unit in units:
            if unit.id not in self.at.combat.advancing:
                return Refusal("8.96", f"{unit.id} may not advance, or has done so.")
            if unit.hex != units[0].hex:
                return Refusal("8.97", "Units in different hexes advance by separate orders.")
        return (way_refusal(self.at, units, path) if path else None) or (units, path)

    def refusal(self, rest: Words) -> Refusal | None:
        plan = self.read(rest)
        if isinstance(plan, Refusal) or not plan[1]:
            return plan if isinstance(plan, Refusal) else self.misread()
        return end_refusal(self.at, *plan) or doctrine_refusal(self.at, *plan)

    def candidates(self, rest: Words) -> Iterable[str]:
        combat = self.at.combat
        plan = self.read(rest) if rest else None
        if isinstance(plan, Refusal):
            return []
        if plan is None or not plan[1]:
            return [*(id for id in combat.advancing if id not in rest), *[label(combat.hex)] * bool(rest)]
        units, path = plan
        owed = duty(self.at)
        hopeless = stacking_refusal(self.at, units, 0) or (
            owed and (path[: len(owed[1])] != owed[1][: len(path)] or not _took_part(self.at, rest))
        )
        return [] if hopeless else [label(to) for to in self.at.ground.links[path[-1]] if to not in path]

    def reversible(self, rest: Words) -> bool:
        plan = self.read(rest)
        return not isinstance(plan, Refusal) and uneventful(self.at, self.side, plan[1])

    def carry_out(self, game: Play, rest: Words) -> None:
        plan = self.read(rest)
        assert not isinstance(plan, Refusal)
        combat, (units, path) = game.combat, plan
        ids, start = [unit.id for unit in units], units[0].hex
        combat.advancing, combat.bound = [id for id in combat.advancing if id not in ids], False
        game.tell(
            Displaced("advance", ids, [start, *follow(game, units, _as_far_as_allowed(game, units, path))])
        )


class Advance(Asking, tag="advance"):
    case, orders = "8.9", (MoveUp,)

    def prompt(self, view: SideView) -> str:
        way = " ".join(map(label, view.combat.vacated))
        must = " Doctrine says that one attacker must." * bool(duty(view))
        return f"The enemy has given up {way}. Advance up to {view.combat.pursuit}.{must}"

    def unfinished(self, view: SideView) -> Refusal | None:
        return doctrine_refusal(view)

    def suggestion(self, view: SideView, rng: Random) -> list[str]:
        owed = duty(view)
        return [" ".join(["advance", owed[0].id, *map(label, owed[1])])] if owed else []

    def forfeits(self, view: SideView) -> list[str]:
        untried = not view.at(view.combat.hex) and all(u.hex == u.party for u in view.active())
        return [f"nobody advances into {label(view.combat.hex)}"] * untried
