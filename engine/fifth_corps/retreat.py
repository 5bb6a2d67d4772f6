"""The defender's result: Friction Points, or some of them and a retreat (8.8, 11.55)."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.hexes import Hex, label, parse_hex
from engine.core.news import Announced
from engine.core.standing import ASK
from engine.fifth_corps import gas, supply
from engine.fifth_corps.artillery import defenders, firing_cost
from engine.fifth_corps.events import Displaced
from engine.fifth_corps.friction import destroy, suffer
from engine.fifth_corps.german_doctrine import forward_defense
from engine.fifth_corps.interrupts import BATTERY, RETREAT, policy_at
from engine.fifth_corps.occupation import follow
from engine.fifth_corps.odds import unfulfilled
from engine.fifth_corps.play import Asking, Bare, Do, Order, Play
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.stacking import counting, excess, joined, mixed
from engine.fifth_corps.state import Combat, Unit
from engine.fifth_corps.view import SideView

Path = tuple[Hex, ...]


def retreaters(at: Situation, combat: Combat, length: int) -> list[Unit]:
    """Those that live through the Friction Points that a retreat of this length leaves to be taken."""
    taken = combat.defender_loss - length
    return [unit for unit in counting(at, defenders(at, combat)) if at.room(unit) >= at.toll(unit, taken)]


def length_refusal(at: Situation, combat: Combat, length: int) -> Refusal | None:
    taken, units = combat.defender_loss - length, retreaters(at, combat, length)
    if any(at.type(unit).helicopter for unit in defenders(at, combat)):
        return Refusal("12.12", "A stack with a helicopter unit never retreats.")
    if taken < 1:
        return Refusal("8.8", "At least 1 FP must be taken.")
    if not units:
        return Refusal("8.82", f"No unit that could retreat would survive {taken} FP.")
    if taken < 2 and any(at.type(unit).soft for unit in units):
        return Refusal("8.87", "A soft unit takes at least 2 FP before it retreats.")
    return forward_defense(at, combat, units, taken)


def _step_refusal(at: Situation, units: Sequence[Unit], hex: Hex, to: Hex) -> Refusal | None:
    side, link = units[0].side, at.ground.links[hex].get(to)
    if link is None or at.grid.distance(units[0].hex, to) <= at.grid.distance(units[0].hex, hex):
        return Refusal("8.89", "Each hex of a retreat is on the map, next to the last and one farther away.")
    if to in at.theatre.barred[side]:
        return Refusal("5.26", f"{label(to)} is out of bounds.")
    if at.held_by(to, 1 - side) or (to in at.zone(1 - side) and not at.at(to)):  # 6.14
        return Refusal("8.83", f"The enemy holds or controls {label(to)}.")
    if at.unbridged(link):
        return Refusal("8.83", "A retreat crosses rivers by bridges only.")
    return excess(at, joined(at, units, to)) and Refusal("8.83", f"{label(to)} would be overstacked.")


def _cost(at: Situation, units: Sequence[Unit], route: str, to: Hex) -> int:
    """What moving into a hex would cost them unflipped, gas included (34.32)."""
    side, route, held = units[0].side, at.route(route, to), bool(at.at(to))
    cost = max(at.ground.cost(to, route, side, at.type(unit).motorized, held) for unit in units)
    return cost * at.dearness(to) + gas.tolls(at, side).get(to, 0)


def _paths(at: Situation, units: Sequence[Unit], hex: Hex, length: int) -> list[Path]:
    """8.85: they end with another nationality only if no way of this length avoids it."""
    return _best(at, units, hex, length, mixing=False) or _best(at, units, hex, length, mixing=True)


def _best(at: Situation, units: Sequence[Unit], hex: Hex, length: int, mixing: bool) -> list[Path]:
    """8.83: of the steps from which the retreat can be completed, only the best are allowed."""
    if not length:
        return [()] if mixing or not _meets_allies(at, units, hex) else []
    ranked: dict[tuple[bool, bool, int], list[Path]] = {}
    for to, link in at.ground.links[hex].items():
        if not _step_refusal(at, units, hex, to) and (onward := _best(at, units, to, length - 1, mixing)):
            road = link.road and to not in at.state.craters
            # Among roads the defender has a free choice.
            rank = bool(at.at(to)), not road, 0 if road else _cost(at, units, link.route, to)
            ranked.setdefault(rank, []).extend((to, *rest) for rest in onward)
    return ranked[min(ranked)] if ranked else []


def _meets_allies(at: Situation, units: Sequence[Unit], hex: Hex) -> bool:
    """Whether the hex holds a unit that is foreign to any of them."""
    return any(mixed(at, [unit, other]) for other in at.at(hex) for unit in units)


def retreat_paths(at: Situation, combat: Combat) -> list[Path]:
    """Every retreat that is open, the shortest first."""
    lengths = (n for n in range(1, combat.defender_loss) if not length_refusal(at, combat, n))
    return [path for n in lengths for path in _paths(at, retreaters(at, combat, n), combat.hex, n)]


def cornered(at: Situation, combat: Combat, loss: int) -> Refusal | None:
    """Why the defenders could not retreat from a result that is large enough for it."""
    combat = replace(combat, defender_loss=loss)
    if loss < 2 or retreat_paths(at, combat):
        return None
    if not counting(at, defenders(at, combat)):
        return Refusal("25.2", "A static battalion never retreats.")
    reasons = [length_refusal(at, combat, length) for length in range(1, loss)]
    if None in reasons:
        return Refusal("8.84", "The defender has no way of retreat.")
    return next((each for each in reasons if each and each.case != "8.82"), reasons[-1])


class Choice(NamedTuple):
    """One way of taking the result in hand. A length of 0 is standing."""

    taken: int
    paths: list[Path]
    levels: dict[str, int]  # with the points for firing; above a unit's maximum, it is destroyed


def choices(at: Situation, combat: Combat) -> dict[int, Choice]:
    """By the length of the retreat, the shortest first."""
    found: dict[int, Choice] = {}
    for path in [(), *retreat_paths(at, combat)]:
        if len(path) not in found:
            taken = combat.defender_loss - len(path)
            levels = {
                unit.id: at.type(unit).maximum + 1
                if path and at.type(unit).static  # 25.22
                else unit.level + at.toll(unit, taken) + firing_cost(at, combat, unit)
                for unit in defenders(at, combat)
            }
            found[len(path)] = Choice(taken, [], levels)
        found[len(path)].paths.append(path)
    return found


def _way_back(game: Play, units: Sequence[Unit], path: Path) -> Iterator[Hex]:
    """8.83: if a static battalion comes to light and bars the next hex, they take the nearest legal way."""
    setting_out, hex, rest = [replace(unit) for unit in units], units[0].hex, path
    while rest:
        if _step_refusal(game, setting_out, hex, rest[0]):
            ways = (_paths(game, setting_out, hex, length) for length in range(len(rest), 0, -1))
            if not (others := next(filter(None, ways), None)):
                return
            rest = min(others, key=lambda way: (game.grid.distance(way[-1], path[-1]), way))
        hex, rest = rest[0], rest[1:]
        yield hex


def take_result(game: Play, path: Path, no_choice: Refusal | None = None) -> None:
    combat = game.combat
    stack = defenders(game, combat)
    ids, left = [unit.id for unit in stack], unfulfilled(game, stack, combat.defender_loss)
    combat.defender_loss -= len(path)
    suffer(game, stack, combat.defender_loss, "in the defense", "8.51", no_choice)
    stack = game.alive(ids)
    if not stack:
        combat.vacated, combat.pursuit = [combat.hex], left  # 8.92
    elif path:
        for unit in stack:
            if game.type(unit).static:
                game.tell(Announced(f"{unit.id} is left behind, and lost", "25.22", unit.hex))
                destroy(game, unit)
        going = game.alive(ids)
        trail = [combat.hex, *follow(game, going, _way_back(game, going, path))]
        game.tell(Displaced("retreat", [unit.id for unit in going], trail))
        combat.vacated, combat.pursuit = trail[:-1], len(trail) - 1  # 8.91
        # A static battalion that comes to light can bar the rest of the way (8.84).
        if going := game.alive(ids):
            combat.defender_loss += len(path) - combat.pursuit  # 9.23: helicopters in support share it
            suffer(game, going, len(path) - combat.pursuit, "for a retreat cut short", "8.84")


class DefenderResult(Do, tag="defender's result"):
    def run(self, game: Play) -> None:
        combat = game.combat
        if retreat_paths(game, combat):
            game.push(Retreat([1 - combat.side]))
        else:
            take_result(game, (), cornered(game, combat, combat.defender_loss))


class Stand(Bare):
    word, usage, closes = "stand", "stand", True

    def carry_out(self, game: Play, rest: Words) -> None:
        take_result(game, ())


class FallBack(Order):
    """Each hex of the path stands in for one Friction Point."""

    word, usage, closes = "retreat", "retreat HEX...", True

    def candidates(self, rest: Words) -> Iterable[str]:
        ways = ([*map(label, path)] for path in retreat_paths(self.at, self.at.combat))
        return dict.fromkeys(way[len(rest)] for way in ways if way[: len(rest)] == list(rest) != way)

    def refusal(self, rest: Words) -> Refusal | None:
        at, combat = self.at, self.at.combat
        path = tuple(filter(None, map(parse_hex, rest)))
        if not path or len(path) != len(rest):
            return self.misread()
        if refusal := length_refusal(at, combat, len(path)):
            return refusal
        units = retreaters(at, combat, len(path))
        for hex, to in zip((combat.hex, *path), path, strict=False):
            if refusal := _step_refusal(at, units, hex, to):
                return refusal
        best = _paths(at, units, combat.hex, len(path))
        if _meets_allies(at, units, path[-1]) and not _meets_allies(at, units, best[0][-1]):
            return Refusal("8.85", "A retreat ends with another nationality only if it has no other hex.")
        reason = (
            f"A retreat prefers empty hexes, then roads, then cheap ones: {' '.join(map(label, best[0]))}."
        )
        return None if path in best else Refusal("8.83", reason)

    def carry_out(self, game: Play, rest: Words) -> None:
        take_result(game, tuple(map(int, rest)))


def _policy(view: SideView) -> str:
    combat = view.combat
    if combat.target:
        return view.policy(view.eye, BATTERY, combat.target, label(combat.hex))
    return policy_at(view, view.eye, RETREAT, combat.hex)


class Retreat(Asking, tag="retreat"):
    interrupt, case, orders, takes_done = True, "8.8", (Stand, FallBack), False

    def prompt(self, view: SideView) -> str:
        result = f"{view.combat.defender_loss} FP on {label(view.combat.hex)}"
        return f"{result}. Stand and take them all, or shed one for each hex retreated."

    def stops(self, view: SideView) -> bool:
        return _policy(view) == ASK

    def usual(self, view: SideView) -> list[str]:
        combat, paths = view.combat, retreat_paths(view, view.combat)
        policy, lengths = _policy(view), [0, *map(len, paths)]
        length = 0 if policy == "never" else max(lengths) if policy == "always" else _wisest(view)
        if not length:
            return ["stand"]
        enemies, sources = [unit.hex for unit in view.on_map(combat.side)], supply.sources(view, view.eye)

        def merit(path: Path) -> tuple[int, int, Path]:
            danger, home = (
                min((view.grid.distance(path[-1], hex) for hex in hexes), default=0)
                for hexes in (enemies, sources)
            )
            return -danger, home, path

        return [
            " ".join(
                ["retreat", *map(label, min((path for path in paths if len(path) == length), key=merit))]
            )
        ]


def _wisest(at: Situation) -> int:
    """The shortest retreat that leaves everyone able to operate, or else that saves most units."""
    combat, stack = at.combat, defenders(at, at.combat)
    prized = combat.hex in at.ground.cities or combat.hex in at.theatre.objectives
    anchored = prized or any(at.type(unit).static for unit in stack)
    ways = choices(at, combat)

    def merit(length: int) -> tuple[int, bool, int]:
        spare = [at.type(unit).maximum - ways[length].levels[unit.id] for unit in counting(at, stack)]
        return sum(room < 0 for room in spare), anchored or min(spare, default=0) <= 0, length

    return min(ways, key=merit)
