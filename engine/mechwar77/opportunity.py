"""Opportunity fire (6.5): the lanes, what triggers them, and the firer's choices."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.core.decisions import DONE, Decision, Menu, Words
from engine.core.eyes import Side
from engine.core.hexes import NOWHERE, Hex, label
from engine.core.lines import Line, may_touch, trace
from engine.core.standing import ASK
from engine.core.steps import SideField
from engine.mechwar77 import combat, spotting
from engine.mechwar77.concealment import expose
from engine.mechwar77.counters import UNKNOWN
from engine.mechwar77.direct_fire import silence
from engine.mechwar77.events import Working
from engine.mechwar77.options import HOLD_FIRE, LANE, TRIGGER
from engine.mechwar77.play import AskFor, Do, Play
from engine.mechwar77.results import aimed_fire
from engine.mechwar77.situation import Situation
from engine.mechwar77.state import Plot, Unit
from engine.mechwar77.view import SideView


class Lanes:
    """One side's live lines of opportunity fire, by the hexes and hexsides that trigger them (6.53)."""

    def __init__(self, play: Play, side: Side) -> None:
        self.play, self.side = play, side
        self.lanes = [
            (firer, (firer.hex, plot.hex), (*play.grid.centre(firer.hex), *play.grid.centre(plot.hex)))
            for id, plot in play.state.secrets[side].plots.items()
            if plot.task == "OF" and not plot.spent and not silence(play, firer := play.units[side][id])
        ]
        self._last: tuple[Hex, list[tuple[Unit, Line]]] = NOWHERE, []

    def before_step(self, mover: Unit, to: Hex) -> None:
        """6.57: a lane along the hexside may fire into the hex being left."""
        if lanes := self._near(to):
            self._trigger((firer for firer, line in lanes if _along(line, mover.hex, to)), mover)

    def after_step(self, mover: Unit, left: Hex) -> None:
        if lanes := self._near(to := mover.hex):
            self._trigger((f for f, line in lanes if to in line.hexes or _along(line, left, to)), mover)

    def _near(self, hex: Hex) -> list[tuple[Unit, Line]]:
        """Few lanes come near a step, and only those are worth tracing."""
        if hex != self._last[0]:  # it is asked both before a step and after
            grid = self.play.grid
            x, y = grid.centre(hex)
            self._last = hex, [(f, trace(grid, *ends)) for f, ends, at in self.lanes if may_touch(*at, x, y)]
        return self._last[1]

    def _trigger(self, firers: Iterable[Unit], mover: Unit) -> None:
        for firer in firers:
            plot = self.play.plot(firer)
            assert plot is not None
            legal = isinstance(combat.shots_at(self.play, firer, plot.weapon, "OF", mover), list)
            if legal and not self._holds(firer, mover.hex):
                plot.triggered = [*plot.triggered, mover.hex]

    def _holds(self, firer: Unit, hex: Hex) -> bool:
        if HOLD_FIRE not in self.play.options:
            return False  # 6.56
        policy = self.play.policy(self.side, TRIGGER, firer.id, label(hex))
        return policy == "hold" or (policy == "close" and self.play.grid.distance(firer.hex, hex) > 3)


def _along(line: Line, a: Hex, b: Hex) -> bool:
    return (a, b) in line.along or (b, a) in line.along


def triggered(at: Situation, side: Side) -> list[tuple[Unit, Plot]]:
    plots = at.state.secrets[side].plots
    ids = [id for id, plot in plots.items() if plot.triggered]
    return [(at.units[side][id], plots[id]) for id in sorted(ids)] if ids else []


def could_be_covered(view: SideView, hexes: Iterable[Hex]) -> bool:
    """Whether, for all that this side knows, an enemy lane might reach one of these hexes."""
    enemy = 1 - view.eye
    unlocated = [unit for unit in view.units[enemy].values() if unit.status == "unlocated"]
    if view.theatre.armies[enemy].counters == "hidden" and not all(view.force(u).enter for u in unlocated):
        return True
    # A face-down counter can only be one of the units that have not been identified.
    kinds = [view.theatre.types[enemy][name] for name in {unit.type for unit in unlocated}]
    unknown = max([kind.longest_range for kind in kinds], default=0), any(kind.helicopter for kind in kinds)
    masks, turn = view.theatre.masks, view.state.turn
    path = masks.of(hexes)
    for unit in view.units[enemy].values():
        if unit.hex and not (unit.disruption or unit.panicked or unit.stage or unit.fired_on == turn):
            kind = view.type(unit)
            reach, flies = unknown if kind is UNKNOWN else (kind.longest_range, kind.helicopter)
            near = path & masks.within(unit.hex, reach)
            if near and (flies or near & spotting.field_of_view(view, unit.hex)):
                return True
    return False


def asks_to_hold(play: Play, side: Side, hexes: Iterable[Hex]) -> bool:
    """An "ask me" order stops the move wherever a lane could be, so that the pause gives none away."""
    if HOLD_FIRE not in play.options:
        return False
    places = [hex for hex in hexes if hex]
    firers = play.real(side, "on map", "waiting")
    asks = any(play.policy(side, TRIGGER, unit.id, label(hex)) == ASK for unit in firers for hex in places)
    return asks and could_be_covered(play.window(1 - side), places)


def _shots(at: Situation, firer: Unit, weapon: str, mover: Unit, hex: Hex) -> list[combat.Shot]:
    """The mover as it is, or was, in `hex`. That it was spotted there is already settled."""
    parts = combat.exposed_parts(at, mover)
    gun = combat.weapons(at, firer)[weapon]
    if at.type(mover) is UNKNOWN:
        return [combat.Shot(replace(mover, hex=hex), None)]
    worked = (
        (there, combat.work_out(at, firer, gun, weapon, there))
        for there in (replace(p, hex=hex) for p in parts)
    )
    return [
        combat.Shot(there, working)
        for there, working in worked
        if isinstance(working, Working) and not (gun.cls == "R" and at.type(there).hard)
    ]


def _fire(play: Play, firer: Unit, weapon: str, hex: Hex, may_throw_back: bool) -> list[Do]:
    mover = play.mover(1 - firer.side)
    assert mover is not None
    shots = _shots(play, firer, weapon, mover, hex)
    return aimed_fire(play, "OF", firer, weapon, shots, left=may_throw_back and hex != mover.hex)


class OpportunityFire(Do, tag="opportunity fire"):
    """Fires each triggered lane once (6.55). The mover is the only target (6.58)."""

    side: SideField
    overrun: bool = False  # the results will be taken in the exit hex (13.8)

    def run(self, game: Play) -> None:
        for firer, plot in triggered(game, self.side):
            hexes, plot.triggered, plot.spent = plot.triggered, [], True
            expose(game, firer)
            if len(hexes) > 1:
                game.push(ChooseHex([self.side], firer.id, plot.weapon, hexes, self.overrun), self)
            else:
                game.push(*_fire(game, firer, plot.weapon, hexes[0], not self.overrun), self)
            return


class ChooseHex(AskFor, tag="choose hex"):
    interrupt = True

    firer: str
    weapon: str
    hexes: list[Hex]  # the hex left, and the hex entered
    overrun: bool = False

    def decision(self, view: SideView) -> Decision:
        side, charts = view.eye, view.theatre.charts
        firer, mover = view.own[self.firer], view.mover(1 - side)
        assert mover is not None
        shots = {
            hex: found[0] for hex in self.hexes if (found := _shots(view, firer, self.weapon, mover, hex))
        }
        ranked = sorted(shots, key=lambda hex: combat.worth(charts, shots[hex]), reverse=True)
        where = dict(zip(self.hexes, ("left", "entered"), strict=True))
        answers = {
            f"fire {label(hex)}": f"The hex {where[hex]}: {combat.odds_text(charts, shots[hex].working)}"
            for hex in ranked
        }
        prompt = (
            f"{view.name_of(firer)} has caught {view.name_of(mover)} crossing its lane. Where does it fire?"
        )
        menu = Menu(side, "lane", "6.57", prompt, answers, self.hexes[1])
        policy = view.policy(side, LANE, self.firer, *map(label, self.hexes))
        if policy != "ask":
            menu.standing_answer = f"fire {label(next((h for h in ranked if where[h] == policy), ranked[0]))}"
        return menu

    def apply(self, game: Play, side: Side, words: Words) -> None:
        self.close(side)
        game.push(*_fire(game, game.units[side][self.firer], self.weapon, int(words[1]), not self.overrun))


class HoldOrFire(AskFor, tag="hold or fire"):
    def decision(self, view: SideView) -> Decision:
        mover, lanes = view.mover(1 - view.eye), triggered(view, view.eye)
        assert mover is not None
        answers = {
            DONE: f"Fire: {', '.join(unit.id for unit, _ in lanes)}" if lanes else "Let the move go on"
        }
        for unit, plot in lanes:
            shots = _shots(view, unit, plot.weapon, mover, plot.triggered[-1])
            odds = combat.odds_text(view.theatre.charts, shots[0].working if shots else None)
            answers[f"hold {unit.id}"] = f"Hold the fire of {view.name_of(unit)} ({odds})"
        prompt = f"The enemy enters {label(mover.hex)}. " + (
            "Fire or hold?" if lanes else "No lane is triggered."
        )
        return Menu(view.eye, "trigger", "6.56", prompt, answers, mover.hex)

    def apply(self, game: Play, side: Side, words: Words) -> None:
        if words[0] == DONE:
            self.close(side)
        else:
            game.state.secrets[side].plots[words[1]].triggered = []


def lane_steps(play: Play, side: Side, hexes: Iterable[Hex], overrun: bool = False) -> list[Do]:
    """The steps in which `side` answers an enemy's step; none if it has nothing to say."""
    asking = asks_to_hold(play, side, hexes)
    if not (asking or triggered(play, side)):
        return []
    return [*[HoldOrFire([side])] * asking, OpportunityFire(side, overrun)]
