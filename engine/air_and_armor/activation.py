"""Initiative, the Mission Phase (4.1) and the Reserve Phase (8.5)."""

from collections.abc import Iterable
from typing import Literal

from engine.air_and_armor.bridges import Blow
from engine.air_and_armor.counters import Major
from engine.air_and_armor.engineering import OpenEngineering
from engine.air_and_armor.events import Activated, InitiativeWon
from engine.air_and_armor.jamming import OpenJamming
from engine.air_and_armor.missions import Assault, HastyAttack, March, ReserveMove, able_units, joiners
from engine.air_and_armor.play import D10, Asking, Do, Order, Play, RollFor
from engine.air_and_armor.reinforcements import muster
from engine.air_and_armor.reorganization import ANY_TIME, rescuable
from engine.air_and_armor.scenario import NATO, PACT
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.strikes import StrikeSegment
from engine.air_and_armor.view import SideView
from engine.core.decisions import Words
from engine.core.dice import Request
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.steps import SideField

Contest = Literal["Mission", "Reserve", "Engineering"]  # the phases that open with a roll for initiative


def _open_phase(game: Play, phase: Contest, first: Side, die: int = 0) -> None:
    game.tell(InitiativeWon(first, die))
    if phase == "Mission":
        game.begin_phase(phase)
        game.push(NextActivation(first))
    elif phase == "Engineering":
        game.push(OpenEngineering(first), OpenEngineering(1 - first))
    else:
        game.push(OpenReserve(first), OpenReserve(1 - first))


class Initiative(Do, tag="initiative"):
    phase: Contest

    def run(self, game: Play) -> None:
        game.begin_phase("Initiative" if self.phase == "Mission" else self.phase)
        given = game.theatre.initiative(game.state.turn, self.phase == "Mission")
        if given is None:
            game.push(RollInitiative(self.phase))
        else:
            _open_phase(game, self.phase, given)


class RollInitiative(RollFor, tag="initiative roll"):
    phase: Contest

    def request(self, game: Play) -> Request:
        return Request(f"Initiative in the {self.phase} Phase", "3.1", D10)

    def rolled(self, game: Play, die: int) -> None:
        _open_phase(game, self.phase, PACT if die % 2 else NATO, die)


def _present(at: Situation, side: Side) -> list[Major]:
    """Those that have set up or fallen due (19.21), or been given steps ahead of that (6.26)."""

    def work_out() -> list[Major]:
        theatre, type_of = at.theatre, at.theatre.type_of
        present = {theatre.contingents[number].formation for number in at.state.tallies[side].released}
        present |= {type_of[unit.id].formation for unit in at.on_map(side)}
        return [each for each in theatre.majors.values() if each.id in present]

    return at.recall(("present", side), work_out)


def formations(at: Situation, side: Side) -> list[Major]:
    """The major formations in play, activated or not."""
    return [major for major in _present(at, side) if major.kind != "battalion"]


def battalions(at: Situation, side: Side) -> list[Major]:
    """Those that may yet be activated along with a major formation this turn (30.32)."""
    return [
        each for each in _present(at, side) if each.kind == "battalion" and each.id not in at.state.activated
    ]


def unactivated(at: Situation, side: Side) -> list[Major]:
    return [major for major in formations(at, side) if major.id not in at.state.activated]  # 4.14


def _pass(game: Play, side: Side) -> None:
    game.tell(Activated(side))
    game.state.passes += 1
    if game.state.passes < 2:  # 4.15
        game.push(NextActivation(1 - side))


def _pass_is_final(at: Situation, side: Side) -> bool:
    """4.15: the enemy has just passed, or has nothing left and so must (4.14)."""
    return bool(at.state.passes) or not unactivated(at, 1 - side)


class NextActivation(Do, tag="next activation"):
    side: SideField

    def run(self, game: Play) -> None:
        game.state.acting, game.state.missions_run = "", 0
        if unactivated(game, self.side):
            game.push(Activation([self.side]))
        else:
            _pass(game, self.side)


def segments(game: Play, side: Side) -> list[Do]:
    """What follows the Activation Segment (21.2)."""
    opening = [OpenJamming(1 - side), StrikeSegment([side])] if game.theatre.advanced else []
    return [*opening, Missions([side])]


class Activate(Order):
    word, usage, closes = "activate", "activate FORMATION [207]", True
    opens = True

    def reversible(self, rest: Words) -> bool:
        return not self.at.theatre.advanced  # there the enemy may jam it first (22.21)

    def candidates(self, rest: Words) -> Iterable[str]:
        if rest and self.refusal(rest):
            return ()
        able = battalions(self.at, self.side) if rest else unactivated(self.at, self.side)
        return [each.id for each in able if each.id not in rest]

    def refusal(self, rest: Words) -> Refusal | None:
        if not rest or len(set(rest)) < len(rest):
            return self.misread()
        left, along = list(self.candidates([])), [each.id for each in battalions(self.at, self.side)]
        if rest[0] in along:
            return Refusal("30.32", f"{rest[0]} is activated with a major formation: name that first.")
        for name in rest[1:]:
            if name not in self.at.theatre.majors or self.at.theatre.majors[name].kind != "battalion":
                return Refusal("4.13", "One major formation is activated at a time.")
            if name not in along:
                return Refusal("30.32", f"{name} is activated once a turn, by the Pact, once it is in play.")
        case = "4.14" if rest[0] in self.at.state.activated else "4.11" if self.side == NATO else "4.12"
        return None if rest[0] in left else Refusal(case, f"You may activate {' or '.join(left)}.")

    def carry_out(self, game: Play, rest: Words) -> None:
        state = game.state
        state.acting, state.passes = rest[0], 0
        state.activated += rest
        muster(game, self.side)
        game.tell(Activated(self.side, " and the ".join(game.theatre.majors[id].name for id in rest)))
        game.push(*segments(game, self.side), NextActivation(1 - self.side))


class Pass(Order):
    word, usage, closes = "pass", "pass", True

    def candidates(self, rest: Words) -> Iterable[str]:
        return ()

    def refusal(self, rest: Words) -> Refusal | None:
        return self.misread() if rest else None

    def carry_out(self, game: Play, rest: Words) -> None:
        _pass(game, self.side)


class Activation(Asking, tag="activate"):
    case, orders, takes_done = "4.13", (Activate, Pass, *ANY_TIME), False

    def prompt(self, view: SideView) -> str:
        ending = " A pass now ends the Mission Phase." * _pass_is_final(view, view.eye)
        along = "".join(f" Add {each.id} to activate it too." for each in battalions(view, view.eye))
        return f"Activate a {'brigade' if view.eye == NATO else 'division'}, or pass.{along}{ending}"

    def usual(self, view: SideView) -> list[str]:
        return ["pass"]

    def forfeits(self, view: SideView) -> list[str]:
        left = unactivated(view, view.eye) if _pass_is_final(view, view.eye) else []
        return [f"the {major.name} is not activated" for major in left]


class Missions(Asking, tag="missions"):
    case, orders = "4.22", (March, HastyAttack, Assault, Blow, *ANY_TIME)

    def prompt(self, view: SideView) -> str:
        major = view.theatre.majors.get(view.state.acting)
        if major is None:
            return "March on the forces that enter before play, and then say done."
        names = " or the ".join(view.theatre.majors[id].name for id in view.active_formations())
        return f"Give the {names} a mission, or say done."

    def forfeits(self, view: SideView) -> list[str]:
        able = able_units(view, view.eye, ("march", "hasty", "assault"))
        active = view.active_formations()
        ours = [unit.id for unit in able if not active or view.type(unit).formation in active]
        return [f"no mission for {', '.join(ours)}"] if ours else []


class OpenReserve(Do, tag="open reserve"):
    """The Pact is asked whatever it has plotted, since skipping the question would tell NATO."""

    side: SideField

    def run(self, game: Play) -> None:
        state = game.state
        if self.side == NATO:
            # This is also its last chance to transfer steps before the shatter check (14.14). Whether one
            # would help is a secret, so the question goes by its losses, which are not.
            able = bool(state.tallies[NATO].lost) or any(joiners(game, NATO, "reserve", []))
        else:
            idle = {game.type(unit).parent for unit in game.on_map(PACT) if not unit.used}
            able = bool(idle.difference([""], state.committed, state.shattered))
        game.push(*[Reserves([self.side])] * able)


class Reserves(Asking, tag="reserves"):
    case, orders = "8.51", (ReserveMove, *ANY_TIME)

    def prompt(self, view: SideView) -> str:
        weak = " or ".join(rescuable(view)) if view.eye == NATO else ""
        return "Move any reserves, or say done." + f" A transfer could save {weak} from shatter." * bool(weak)

    def lingers(self, view: SideView) -> bool:
        return view.eye == NATO and bool(rescuable(view))
