"""Overruns (13.0)."""

from engine.core.errors import Refusal
from engine.core.hexes import Hex, label
from engine.core.steps import SideField
from engine.mechwar77.advance import Settle, act, arrive, set_off, step_to, take_turn
from engine.mechwar77.combat import Shot, exposed_parts
from engine.mechwar77.concealment import look_around, turn_up, turn_up_all
from engine.mechwar77.counters import UNKNOWN
from engine.mechwar77.direct_fire import silence
from engine.mechwar77.events import Moved, Working
from engine.mechwar77.mines import MineAttack
from engine.mechwar77.movement import is_mined, march_refusal, price_of
from engine.mechwar77.opportunity import Lanes, lane_steps, triggered
from engine.mechwar77.play import Do, Play
from engine.mechwar77.procedure import counterattacks_by, melee, on_table
from engine.mechwar77.results import apply_results, attacks, stops
from engine.mechwar77.situation import Situation
from engine.mechwar77.stacking import is_vacant, stack_refusal
from engine.mechwar77.state import Unit
from engine.mechwar77.terrain import ONE_POINT, points


def defenders(at: Situation, unit: Unit, hex: Hex) -> list[Unit]:
    return [other for other in at.on_ground(hex) if other.side != unit.side]


def overrun_cost(at: Situation, unit: Unit, target: Hex, exit: Hex) -> int:
    """13.4: the whole move is paid for again as if there were no roads."""
    through = price_of(at, unit, unit.hex, target).off_road + price_of(at, unit, target, exit).off_road
    return unit.spent_off_road + through + ONE_POINT


def _working(at: Situation, attacker: Unit, defender: Unit) -> Working:
    return melee(at.type(attacker), at.type(defender))


def overrun_shot(at: Situation, unit: Unit, hex: Hex, chosen: str = "") -> Shot | None:
    """The overrun's own attack; there is none on units inside a position (13.21)."""
    outside = [other for other in defenders(at, unit, hex) if not other.inside]
    victim = next((other for other in outside if other.id == chosen), outside[0] if outside else None)
    if victim is None:
        return None
    known = at.type(victim) is not UNKNOWN
    return Shot(victim, on_table(at.theatre.charts, _working(at, unit, victim)) if known else None)


def counterattacks(at: Situation, unit: Unit, hex: Hex) -> list[tuple[Unit, Working]]:
    """Made whatever the defender's state (13.5), and at the table's lowest column if need be (13.6)."""
    made = []
    for defender in defenders(at, unit, hex):
        times = counterattacks_by(at.type(defender), defender.inside)
        made += [(defender, on_table(at.theatre.charts, _working(at, defender, unit)))] * times
    return made


def _counterattack_shots(at: Situation, defender: Unit, unit: Unit) -> list[Shot]:
    """23: what is fired at a tank strikes its rider too."""
    charts = at.theatre.charts
    return [Shot(each, on_table(charts, _working(at, defender, each))) for each in exposed_parts(at, unit)]


def target_refusal(at: Situation, unit: Unit, target: Hex) -> Refusal | None:
    name = at.name_of(unit)
    if unit.dummy:
        return Refusal("13.0", "A dummy cannot overrun.")
    if not at.type(unit).overruns:
        return Refusal("13.0", f"{name} is not a Hard M class vehicle with attack and defense of five.")
    if refusal := march_refusal(at, unit):
        return refusal
    if unit.overran:
        return Refusal("13.22", f"{name} has already overrun this turn.")
    if not unit.hex or target not in at.board.neighbours(unit.hex) or not is_vacant(at, unit, unit.hex):
        return Refusal("13.24", f"{name} must start the overrun alone, next to {label(target)}.")
    enemies = defenders(at, unit, target)
    if not enemies or any(at.type(enemy).vehicle for enemy in enemies):
        return Refusal("13.0", f"{label(target)} must hold enemy units that are not vehicles.")
    if target in at.theatre.ground.concealing:
        return Refusal("13.23", "Nobody can be overrun in a town or woods.")
    lowest = at.theatre.charts.results.lowest_column
    outside = [enemy for enemy in enemies if not enemy.inside]  # 13.21: the others are not attacked at all
    if outside and all(_working(at, unit, enemy).column < lowest for enemy in outside):
        return Refusal("6.81", f"The overrun would be below the table's {lowest}.")
    return None


def overrun_refusal(at: Situation, unit: Unit, target: Hex, exit: Hex) -> Refusal | None:
    if refusal := target_refusal(at, unit, target):
        return refusal
    if exit not in at.board.neighbours(target) or not is_vacant(at, unit, exit):
        return Refusal("13.24", f"The overrun must exit into a vacant hex next to {label(target)}.")
    cost, allowance = overrun_cost(at, unit, target, exit), at.type(unit).allowance
    if cost > allowance:
        needed = f"{points(cost)} points" if cost < 100 else "impassable ground"
        return Refusal(
            "13.4", f"Without roads the move takes {needed}; the allowance is {points(allowance)}."
        )
    return stack_refusal(at, unit, exit)


def overrun(play: Play, unit: Unit, target: Hex, exit: Hex, chosen: str) -> None:
    take_turn(play, unit)
    turn_up_all(play, defenders(play, unit, target), "13.0")
    enemies = defenders(play, unit, target)
    if not enemies or any(play.type(enemy).vehicle for enemy in enemies):
        set_off(play, unit, [target, exit])  # 22.1: a dummy is driven through at no extra cost
        return
    turn_up(play, unit)
    side, start = unit.side, unit.hex
    unit.spent = unit.spent_off_road = overrun_cost(play, unit, target, exit)
    unit.overran = True
    lanes = Lanes(play, 1 - side)
    lanes.before_step(unit, target)
    step_to(play, unit, target)
    play.tell_of(unit, lambda name, _: Moved(name, (start, target)))
    turn_up_all(play, look_around(play, unit))
    arrive(play, unit)
    lanes.after_step(unit, start)
    shot = overrun_shot(play, unit, target, chosen)
    play.push(
        MineAttack(side, start),
        *attacks("overrun", play.name_for(unit, side), [shot] if shot else [], start),
        *(
            roll
            for defender, _ in counterattacks(play, unit, target)
            for roll in attacks(
                "counterattack", play.name_for(defender, side), _counterattack_shots(play, defender, unit)
            )
        ),
        *lane_steps(play, 1 - side, (start, target), overrun=True),
        MineAttack(side, target),  # 17.15: going in, and coming out
        MineAttack(side, target),
        LeaveOverrun(side, start, exit),
    )


class LeaveOverrun(Do, tag="leave overrun"):
    """13.8: results are taken in the exit hex, which may then draw fire of its own."""

    side: SideField
    start: Hex
    exit: Hex

    def run(self, game: Play) -> None:
        unit = game.mover(self.side)
        assert unit is not None
        target = unit.hex
        # 17.13, 17.15: mines end the move as ever, though in the exit hex.
        stopped = stops(game, unit, unit.hits) or is_mined(game, unit, target)
        clear = is_vacant(game, unit, self.exit)  # a hidden unit may be there
        to, enemy = self.exit if clear else self.start, 1 - self.side
        Lanes(game, enemy).before_step(unit, to)
        step_to(game, unit, to)
        game.tell_of(unit, lambda name, _: Moved(name, (target, unit.hex), unit.spent))
        if not clear:
            act(game, unit, "halts")
        turn_up_all(game, look_around(game, unit))
        arrive(game, unit)
        apply_results(game)
        for firer, plot in triggered(game, enemy):
            if not unit.hex or silence(game, firer):  # 6.59: the overrun's results come first
                plot.triggered = []
        if unit.hex:
            Lanes(game, enemy).after_step(unit, target)
            game.push(
                *lane_steps(game, enemy, (target, unit.hex), overrun=True),
                MineAttack(self.side, unit.hex),
                Settle(self.side, target),
                *[FinishMove(self.side)] * stopped,
            )


class FinishMove(Do, tag="finish move"):
    side: SideField

    def run(self, game: Play) -> None:
        if unit := game.mover(self.side):
            unit.stage = "moved"
