"""Resolving a fire and taking its losses (11.4, 11.5)."""

from collections import Counter
from collections.abc import Iterable, Sequence

from engine.air_and_armor import aviation, bridges, firepower, support
from engine.air_and_armor.artillery import gun_shares
from engine.air_and_armor.events import FIRE_CASES, BridgeAttacked, Fired, Share, StepsLost, place
from engine.air_and_armor.firepower import Losses, Toll, direct_share, firers, targets
from engine.air_and_armor.intelligence import look
from engine.air_and_armor.interrupts import ATTACK, INFILTRATION, LOSSES, PURSUIT, asks, policy_at
from engine.air_and_armor.occupation import remove_position
from engine.air_and_armor.play import D10, Asking, Do, Order, Play, RollFor
from engine.air_and_armor.scenario import PACT, SIDE_NAMES
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.stacking import free_steps
from engine.air_and_armor.state import Aim, Mode
from engine.air_and_armor.view import SideView
from engine.core.bounds import Small
from engine.core.bridges import bridge_at
from engine.core.decisions import DONE, Words, word
from engine.core.dice import Request
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import Hex, label
from engine.core.names import counted
from engine.core.steps import SideField

_ORDERS = {"infiltration": INFILTRATION, "retreat": PURSUIT, "offensive": ATTACK}


def shares(at: Situation, aims: Sequence[Aim], target: Sequence[Hex]) -> list[Share]:
    """What each of `aims` brings to bear on a target."""
    direct = (aim for aim in aims if aim.steps and not aim.hq and aim.hex == target[0])
    return [*(share_of(at, aim.unit, aim.steps, target) for aim in direct), *gun_shares(at, aims, target)]


def share_of(at: Situation, id: str, steps: int, target: Sequence[Hex]) -> Share:
    """Of a unit that fires directly, or of a helicopter."""
    if sortie := aviation.named(at, id):
        return aviation.share(at, sortie, steps, target)
    return direct_share(at, at.units[id], steps, target)


def shooters(at: Situation, side: Side, mode: Mode, target: Sequence[Hex]) -> dict[str, int]:
    """The steps of each unit or helicopter that may fire directly."""
    ground = {unit.id: free_steps(at, unit) for unit in firers(at, side, mode, target)}
    return ground | {word(each.type): each.steps for each in aviation.gunships(at, side, mode, target)}


def all_in(at: Situation, side: Side, mode: Mode, target: Sequence[Hex]) -> list[Aim]:
    """The side's aims, with every unit added that may fire and has not been told to hold."""
    aims = at.state.secrets[side].aims
    able, given = shooters(at, side, mode, target), {aim.unit for aim in aims}
    return [*aims, *(Aim(id, target[0], steps) for id, steps in able.items() if id not in given)]


def forecast(at: Situation, strength: int) -> str:
    spread = firepower.hit_spread(at, strength)
    return f"strength {strength}: {min(spread)} to {max(spread)} hits" if strength else "no fire"


def eliminate(game: Play, losses: Losses, case: str = "11.55") -> None:
    """Take steps from units of one hex, whatever the cause (19.32)."""
    if not losses:
        return
    units, state = [game.units[id] for id in losses], game.state
    side, hex, lost = units[0].side, units[0].hex, state.tallies[units[0].side].lost
    for unit in units:
        kind = game.type(unit)
        unit.steps -= losses[unit.id]
        lost[kind.key] = lost.get(kind.key, 0) + losses[unit.id]
        if unit.shown:
            unit.seen = unit.steps
        if not unit.steps:
            game.remove(unit)
            if kind.hq:
                if support.ew(game, unit.id):
                    state.ew[unit.id] = "lost"  # 22.11
                state.fallen[unit.id] = state.turn + (side == PACT)  # 5.41
    game.tell(StepsLost(side, hex, dict(losses), [unit.id for unit in units if not unit.steps], case))
    flown_out = any(flight.to and units[0].id in flight.units for flight in state.flights)  # 30.12
    if hex in state.positions and not game.at(hex) and not flown_out:
        remove_position(game, hex, "17.4")
    look(game)


class Hold(Order):
    """11.24. It also takes back a declaration of artillery."""

    word, usage = "hold", "hold UNIT... | hold all"

    def able(self) -> list[str]:
        """The units that would fire as things stand."""
        assert isinstance(self.step, OpenFire)
        aims = all_in(self.at, self.side, self.step.mode, self.step.target)
        return [aim.unit for aim in aims if aim.steps and not aim.hq]

    def candidates(self, rest: Words) -> Iterable[str]:
        if "all" in rest or (rest and self.refusal(rest)):
            return ()
        return [id for id in self.able() if id not in rest] + ["all"] * (not rest)

    def refusal(self, rest: Words) -> Refusal | None:
        able = self.able()
        if not rest:
            return self.misread()
        if able and (list(rest) == ["all"] or set(rest) <= set(able)):
            return None
        return Refusal("11.24", f"The units that are to fire are: {', '.join(able) or 'none'}.")

    def carry_out(self, game: Play, rest: Words) -> None:
        held = self.able() if "all" in rest else list(dict.fromkeys(rest))
        secrets = game.state.secrets[self.side]
        secrets.aims = [*(aim for aim in secrets.aims if aim.unit not in held), *map(Aim, held)]


class OpenFire(Asking, tag="fire"):
    """Offensive, infiltration or retreat fire: all who can fire together, but for those told to hold."""

    interrupt, case, orders = True, "11.24", (Hold,)

    mode: Mode
    target: list[Hex]

    def prompt(self, view: SideView) -> str:
        aims = all_in(view, view.eye, self.mode, self.target)
        odds = forecast(view, firepower.total(shares(view, aims, self.target)))
        return f"{self.mode.title()} fire at {place(self.target)}, {odds}. Hold any unit's fire, or go on."

    def focus(self, view: SideView) -> Hex:
        return self.target[0]

    def _units(self, view: SideView) -> list[str]:
        return list(shooters(view, view.eye, self.mode, self.target))

    def stops(self, view: SideView) -> bool:
        return asks(view, view.eye, _ORDERS[self.mode], self.target[0], self._units(view))

    def usual(self, view: SideView) -> list[str]:
        able = Hold(view, view.eye, self).able()
        held = [
            id for id in able if policy_at(view, view.eye, _ORDERS[self.mode], self.target[0], id) == "hold"
        ]
        return [f"hold {' '.join(held)}", DONE] if held else [DONE]

    def done(self, game: Play, side: Side) -> None:
        game.state.secrets[side].aims = all_in(game, side, self.mode, self.target)


def fire_steps(at: Situation, side: Side, mode: Mode, target: list[Hex]) -> list[Do]:
    """One fire of any kind but defensive, from the choice of firers to the losses."""
    asking = [OpenFire([side], mode, target)] if shooters(at, side, mode, target) else []
    return [*asking, Fire(side, mode, target), CeaseFire(side)]


class Fire(Do, tag="volley"):
    """What the side has aimed at one target. There is no roll unless something fires."""

    side: SideField
    mode: Mode
    target: list[Hex]

    def run(self, game: Play) -> None:
        aims = game.state.secrets[self.side].aims
        if firepower.total(shares(game, aims, self.target)):
            game.push(RollFire(self.side, self.mode, self.target))


class CeaseFire(Do, tag="cease fire"):
    side: SideField

    def run(self, game: Play) -> None:
        game.state.secrets[self.side].aims = []


class RollFire(RollFor, tag="fire roll"):
    side: SideField
    mode: Mode
    target: list[Hex]

    def request(self, game: Play) -> Request:
        purpose = f"{SIDE_NAMES[self.side]} {self.mode} fire at {place(self.target)}"
        return Request(purpose, FIRE_CASES[self.mode], D10)

    def rolled(self, game: Play, die: int) -> None:
        # A dummy gun is among them, or the order of its stack would give it away (6.42, 9.24).
        aims = [aim for aim in game.state.secrets[self.side].aims if aim.hex == self.target[0]]
        parts = shares(game, aims, self.target)
        total = firepower.total(parts)
        hits = firepower.hits(game, total, die)
        for aim in aims:
            if unit := game.units.get(aim.unit):
                unit.shot = True
                unit.attacked |= self.mode == "offensive" and not aim.hq  # retreat fire leaves it (11.72)
            elif sortie := aviation.named(game, aim.unit):
                sortie.fired = True
        game.tell(
            Fired(self.mode, self.side, self.target, parts, total, die, firepower.modifier(game, die), hits)
        )
        if len(self.target) > 1:
            bridge = bridge_at(*self.target)
            down = hits >= bridges.hits_to_destroy(game, bridge)
            if down:
                bridges.destroy(game, bridge)
            game.tell(BridgeAttacked("fire", bridge, hits, down))
        elif self.mode == "offensive":
            game.mission.hits = hits  # the Retreat Step comes first
        else:
            game.push(TakeLosses(self.side, self.mode, self.target[0], hits))


def toll_of(at: Situation, mode: Mode, hex: Hex) -> Toll:
    return Toll(at, [u for u in targets(at, mode, hex) if not u.dummy], hex, mode == "offensive")


class TakeLosses(Do, tag="take losses"):
    """The firer is asked only if there is a choice, which both can see: the targets are in plain sight."""

    side: SideField
    mode: Mode
    hex: Hex
    hits: Small

    def run(self, game: Play) -> None:
        options = toll_of(game, self.mode, self.hex).options(self.hits)
        if len(options) > 1:
            game.push(PickLosses([self.side], self.mode, self.hex, self.hits))
        else:
            eliminate(game, options[0])


class Kill(Order):
    word, usage, closes = "kill", "kill UNIT... (once for each step)", True

    def __init__(self, at: Situation, side: Side, step: Asking) -> None:
        super().__init__(at, side, step)
        assert isinstance(step, PickLosses)
        self.toll, self.hits = toll_of(at, step.mode, step.hex), step.hits

    def candidates(self, rest: Words) -> Iterable[str]:
        return self.toll.next_to_go(Counter(rest), self.hits) if set(rest) <= set(self.toll.steps) else ()

    def refusal(self, rest: Words) -> Refusal | None:
        toll, losses = self.toll, Counter(rest)
        for id, steps in losses.items():
            if steps > toll.steps.get(id, 0):
                return Refusal("11.55", f"{id} has {counted(toll.steps.get(id, 0), 'step')} under this fire.")
        if (absorbed := toll.absorbed(losses)) > self.hits:
            return Refusal("11.55", f"Those steps take {absorbed} hits, and there are {self.hits}.")
        if more := toll.next_to_go(losses, self.hits):
            return Refusal("11.55", f"The hits left would eliminate another step of {' or '.join(more)}.")
        return None

    def carry_out(self, game: Play, rest: Words) -> None:
        eliminate(game, Counter(rest))


def kill_order(losses: Losses) -> str:
    return " ".join(["kill", *Counter(losses).elements()])


class PickLosses(Asking, tag="losses"):
    interrupt, case, orders, takes_done = True, "11.55", (Kill,), False

    mode: Mode
    hex: Hex
    hits: Small

    def prompt(self, view: SideView) -> str:
        each = ", ".join(f"{id} {n}" for id, n in toll_of(view, self.mode, self.hex).defense.items())
        hits = counted(self.hits, "hit")
        return f"{hits} on {label(self.hex)}: pick the steps lost. The defense of a step is: {each}."

    def focus(self, view: SideView) -> Hex:
        return self.hex

    def stops(self, view: SideView) -> bool:
        return asks(view, view.eye, LOSSES, self.hex)

    def usual(self, view: SideView) -> list[str]:
        strongest = policy_at(view, view.eye, LOSSES, self.hex) == "strongest"
        return [kill_order(toll_of(view, self.mode, self.hex).best(self.hits, strongest))]
