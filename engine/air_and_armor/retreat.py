"""Retreat (11.6, 11.92) and advance after combat (11.7)."""

from collections.abc import Iterable, Sequence

from engine.air_and_armor import hazards, mines
from engine.air_and_armor.asides import Top
from engine.air_and_armor.combat import TakeLosses, fire_steps, toll_of
from engine.air_and_armor.command import headquarters, superior
from engine.air_and_armor.events import Displaced
from engine.air_and_armor.firepower import defense
from engine.air_and_armor.intelligence import look
from engine.air_and_armor.interrupts import RETREAT, STACKING, asks, careful, policy_at
from engine.air_and_armor.occupation import LeavePosition, enter, settle
from engine.air_and_armor.play import Asking, Do, Order, Play
from engine.air_and_armor.reorganization import ANY_TIME, least_part
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.stacking import LIMIT, free_steps, outsiders, stacking_refusal
from engine.air_and_armor.state import Unit
from engine.air_and_armor.view import SideView
from engine.core.bridges import bridge_at
from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import Hex, label, parse_hex
from engine.core.names import counted


def unbridged(at: Situation, a: Hex, b: Hex) -> bool:
    return bool(at.ground.river(a, b)) and not at.spanned(bridge_at(a, b))


def priorities(at: Situation, hex: Hex) -> dict[Hex, int]:
    """The hexes into which a stack could retreat, each with its number on the chart."""
    stack, chart = at.at(hex), at.theatre.charts.retreat
    side = stack[0].side
    if any(hazards.mined(at, unit) for unit in stack):
        return {}  # 29.22
    leaders = [
        hq.hex for hq in headquarters(at, side) if hq.hex and any(superior(at, hq.id, u.id) for u in stack)
    ]

    def from_hq(place: Hex) -> int:
        return 0 if hex in leaders else min((at.grid.distance(place, each) for each in leaders), default=0)

    found = {}
    for to in at.board.neighbours(hex):
        if at.held_by(to, 1 - side) or at.barred_city(to, side) or unbridged(at, hex, to):
            continue
        nations = {at.type(unit).nation for unit in at.at(to)}
        applies = {
            "minefield": hazards.minefield(at, to) is not None,
            "next to firer": any(unit.attacked for unit in at.beside(to, 1 - side))
            or any(sortie.hex == to for sortie in at.state.sorties),  # 23.42
            "next to enemy": to in at.near(1 - side),
            "away from HQ": from_hq(to) > from_hq(hex),
            "overstacked": bool(nations and stacking_refusal(at, stack, to)),
            "other nationality": bool(nations - {at.type(unit).nation for unit in stack}),
            "same nationality": bool(nations),
            "other": True,
        }
        found[to] = min(chart[name].value for name, holds in applies.items() if holds)
    return found


def retreat_hexes(at: Situation, hex: Hex) -> list[Hex]:
    """Those of the highest priority: the best cover first, and then the farthest from the enemy."""
    ranked, stack = priorities(at, hex), at.at(hex)
    enemies = [unit.hex for unit in at.on_map(1 - stack[0].side)]

    def merit(to: Hex) -> tuple[int, int, Hex]:
        cover = sum(defense(at, unit, to, True) for unit in stack)
        return -cover, -min((at.grid.distance(to, each) for each in enemies), default=0), to

    return sorted((to for to in ranked if ranked[to] == max(ranked.values())), key=merit)


class RetreatStep(Do, tag="retreat step"):
    def run(self, game: Play) -> None:
        mission = game.mission
        hex = mission.objective[0]
        if mission.hits and game.held_by(hex, 1 - mission.side):  # 11.61
            if not mission.reinforced and priorities(game, hex):  # 11.63, 11.64
                game.push(Retreat([1 - mission.side]))
            else:
                game.push(TakeLosses(mission.side, "offensive", hex, mission.hits))


class Stand(Order):
    word, usage, closes = "stand", "stand", True

    def candidates(self, rest: Words) -> Iterable[str]:
        return ()

    def refusal(self, rest: Words) -> Refusal | None:
        return self.misread() if rest else None

    def carry_out(self, game: Play, rest: Words) -> None:
        mission = game.mission
        game.push(TakeLosses(mission.side, "offensive", mission.objective[0], mission.hits))


class FallBack(Order):
    word, usage, closes = "retreat", "retreat HEX", True

    def candidates(self, rest: Words) -> Iterable[str]:
        return () if rest else map(label, retreat_hexes(self.at, self.at.mission.objective[0]))

    def refusal(self, rest: Words) -> Refusal | None:
        to, hex = parse_hex(rest[0]) if len(rest) == 1 else None, self.at.mission.objective[0]
        if to is None:
            return self.misread()
        allowed = retreat_hexes(self.at, hex)
        case = "11.66" if to in priorities(self.at, hex) else "11.63"
        return None if to in allowed else Refusal(case, f"It must go to {' or '.join(map(label, allowed))}.")

    def carry_out(self, game: Play, rest: Words) -> None:
        mission = game.mission
        hex = mission.objective[0]
        left = max(0, mission.hits - toll_of(game, "offensive", hex).by_retreat())
        game.push(TakeLosses(mission.side, "offensive", hex, left), Withdraw(int(rest[0])))


def costs(at: Situation) -> tuple[int, int]:
    """The most steps that the hits can eliminate if the stack stands, and if it retreats."""
    toll, hits = toll_of(at, "offensive", at.mission.objective[0]), at.mission.hits
    return toll.most(hits), toll.most(hits - toll.by_retreat())


class Retreat(Asking, tag="retreat"):
    interrupt, case, orders, takes_done = True, "11.51", (Stand, FallBack), False

    def prompt(self, view: SideView) -> str:
        standing, retreating = costs(view)
        hits = f"{counted(view.mission.hits, 'hit')} on {label(self.focus(view))}"
        return f"{hits}. Stand and lose up to {counted(standing, 'step')}, or retreat and lose {retreating}?"

    def stops(self, view: SideView) -> bool:
        side, hex = view.eye, self.focus(view)
        return careful(view, side, RETREAT, hex) or asks(
            view, side, RETREAT, hex, [u.id for u in view.at(hex)]
        )

    def usual(self, view: SideView) -> list[str]:
        hex = self.focus(view)
        stack, to = view.at(hex), retreat_hexes(view, hex)[0]
        policies = {policy_at(view, view.eye, RETREAT, hex, unit.id) for unit in stack}
        standing, retreating = costs(view)
        safe = hex not in view.theatre.cities and to not in view.near(1 - view.eye)
        wise = retreating < standing and (safe or standing == sum(unit.steps for unit in stack))
        going = "never" not in policies and ("always" in policies or wise)
        return [f"retreat {label(to)}" if going else "stand"]


class Withdraw(Do, tag="withdraw"):
    to: Hex

    def run(self, game: Play) -> None:
        hex, side = game.mission.objective[0], 1 - game.mission.side
        stack = list(game.at(hex))
        if not stack:
            return
        game.tell(Displaced("retreat", [unit.id for unit in stack], [hex, self.to]))
        enter(game, stack, self.to)
        for unit in stack:
            unit.used, unit.stage = True, "moving"  # 11.67
        look(game)
        settle(game, self.to)
        joined = game.at(self.to)  # whether it is overstacked is a secret, which the question must not tell
        game.push(
            *[LeavePosition([side], hex, retreating=True)] * (hex in game.state.positions),
            *mines.on_entering(game, stack),
            *[Restack([side], self.to)] * bool(len(joined) > len(stack) or outsiders(game, joined)),
            RetreatFire(self.to),
        )


class RetreatFire(Do, tag="retreat fire"):
    """11.85, at whatever the mines have left."""

    hex: Hex

    def run(self, game: Play) -> None:
        if stack := [unit for unit in game.at(self.hex) if unit.stage == "moving"]:
            for unit in stack:
                # It was just seen and its losses are announced. A helicopter may fire with nobody beside it.
                unit.seen = unit.steps
            game.push(*fire_steps(game, game.mission.side, "retreat", [self.hex]))


def _any_masked(at: Situation, hex: Hex) -> bool:
    return bool(outsiders(at, at.at(hex))) or sum(unit.steps for unit in at.at(hex)) > LIMIT


class Reorder(Top):
    aside = False

    def refusal(self, rest: Words) -> Refusal | None:
        assert isinstance(self.step, Restack)
        idle = Refusal("9.24", f"No unit in {label(self.step.hex)} is masked.")
        return super().refusal(rest) or (None if _any_masked(self.at, self.step.hex) else idle)


class Restack(Asking, tag="restack"):
    interrupt, case, orders = True, "9.24", (Reorder,)

    hex: Hex

    def prompt(self, view: SideView) -> str:
        if not _any_masked(view, self.hex):
            return f"No unit in {label(self.hex)} is masked. Go on."
        return f"Some units in {label(self.hex)} are masked. Put another on top, or go on."

    def focus(self, view: SideView) -> Hex:
        return self.hex

    def stops(self, view: SideView) -> bool:
        return asks(view, view.eye, STACKING, self.hex)

    def done(self, game: Play, side: Side) -> None:
        game.state.loose = []


def offer_restack(game: Play, side: Side) -> None:
    """9.24, once the last unit has reacted or advanced into the objective."""
    hex = game.mission.objective[0]
    mixed = hex in game.state.loose and bool(outsiders(game, game.at(hex)))
    game.state.loose = [hex] * mixed
    game.push(*[Restack([side], hex)] * mixed)


def advance_refusal(at: Situation, units: Sequence[Unit]) -> Refusal | None:
    hex = at.mission.objective[0]
    if at.barred_city(hex, at.mission.side) and not at.mission.hits:
        return Refusal("15.2", "A city hex is taken only with at least one hit.")
    for unit in units:
        if not unit.attacked:
            return Refusal("11.72", f"{unit.id} did not fire at the objective from next to it.")
        if free_steps(at, unit) < unit.steps:
            return Refusal("9.2", f"{unit.id} has masked steps.")
        if hazards.mined(at, unit):
            return Refusal("29.22", f"{unit.id} may not advance out of a minefield.")
        if unbridged(at, unit.hex, hex):
            return Refusal("11.73", f"{unit.id} would cross a river with no bridge.")
    return stacking_refusal(at, units, hex)


def _must_split(at: Situation) -> list[str]:
    """11.72: the units of which only a part could advance."""
    barred = (unit for unit in at.group() if unit.attacked and advance_refusal(at, [unit]))
    return [unit.id for unit in barred if (part := least_part(at, unit)) and not advance_refusal(at, [part])]


class AdvanceStep(Do, tag="advance step"):
    def run(self, game: Play) -> None:
        mission = game.mission
        game.state.exposed, game.state.loose = [], []
        look(game)
        vacant = len(mission.objective) == 1 and not game.at(mission.objective[0])
        if vacant and (any(not advance_refusal(game, [unit]) for unit in game.group()) or _must_split(game)):
            game.push(Advance([mission.side]))


class MoveUp(Order):
    word, usage = "advance", "advance UNIT..."

    def candidates(self, rest: Words) -> Iterable[str]:
        if rest and self.refusal(rest):
            return ()
        return [unit.id for unit in self.at.of(self.side) if unit.attacked and unit.id not in rest]

    def refusal(self, rest: Words) -> Refusal | None:
        units = self.at.named(self.side, rest) if rest else self.misread()
        return units if isinstance(units, Refusal) else advance_refusal(self.at, units)

    def reversible(self, rest: Words) -> bool:
        hex = self.at.mission.objective[0]
        return hex not in self.at.near(1 - self.side) and not hazards.minefield(self.at, hex)

    def carry_out(self, game: Play, rest: Words) -> None:
        hex, units = game.mission.objective[0], [game.units[id] for id in rest]
        for origin in dict.fromkeys([unit.hex for unit in units]):
            stack = [unit for unit in units if unit.hex == origin]
            game.tell(Displaced("advance", [unit.id for unit in stack], [origin, hex]))
            enter(game, stack, hex)
            game.push(*mines.on_entering(game, stack))
        for unit in units:
            unit.attacked = False
        look(game)
        settle(game, hex)


class Advance(Asking, tag="advance"):
    case, orders = "11.72", (MoveUp, *ANY_TIME)

    def prompt(self, view: SideView) -> str:
        hint = f" Split {' or '.join(ids)} to send a part." if (ids := _must_split(view)) else ""
        return f"{label(self.focus(view))} is clear of the enemy. Advance any units that fired at it.{hint}"

    def lingers(self, view: SideView) -> bool:
        return bool(_must_split(view))

    def forfeits(self, view: SideView) -> list[str]:
        return [] if view.at(self.focus(view)) else [f"nobody advances into {label(self.focus(view))}"]

    def done(self, game: Play, side: Side) -> None:
        offer_restack(game, side)
