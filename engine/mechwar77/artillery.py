"""Off-board artillery (15.0) and air support (16.0): what a side has, multiples, and preplanned fire."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from engine.core.decisions import DONE, END, Decision, Menu, Words
from engine.core.dice import Request
from engine.core.errors import Refusal
from engine.core.eyes import Side, only, privy
from engine.core.hexes import label, parse_hex
from engine.core.names import counted
from engine.core.steps import SideField
from engine.mechwar77.events import MultipleRolled
from engine.mechwar77.options import ARTILLERY_MINES, MULTIPLE
from engine.mechwar77.play import AskFor, Play, RollFor
from engine.mechwar77.situation import Situation
from engine.mechwar77.state import LOOSE, MINES, SMOKE, TIGHT, Mission
from engine.mechwar77.view import SideView


class Battery(NamedTuple):
    """A concentration (A1, A2 ...) or a close air support strike (C1 ...)."""

    strength: int
    air: bool

    def __str__(self) -> str:
        return f"{'air strike' if self.air else 'artillery'} {self.strength}H"


def batteries(at: Situation, side: Side) -> dict[str, Battery]:
    army = at.theatre.armies[side]
    guns = army.artillery * at.state.secrets[side].multiple
    return {f"A{n}": Battery(strength, False) for n, strength in enumerate(guns, 1)} | {
        f"C{n}": Battery(strength, True) for n, strength in enumerate(army.air, 1)
    }


def patterns(at: Situation, battery: Battery) -> list[str]:
    if battery.air:
        return [TIGHT, SMOKE]  # 16.21
    return [TIGHT, LOOSE, SMOKE] + [MINES] * (ARTILLERY_MINES in at.options)


def call_refusal(at: Situation, side: Side) -> Refusal | None:
    """Why a side cannot call its concentrations this turn."""
    army, case = at.theatre.armies[side], at.theatre.scenario.case
    if at.state.turn < army.artillery_from:
        return Refusal(case, f"Off-board artillery is not available until turn {army.artillery_from}.")
    if at.state.turn <= army.preplanned:
        return Refusal(case, f"Artillery follows its fire plan through turn {army.preplanned}.")
    return None


def multiples_left(at: Situation, side: Side) -> int:
    return at.theatre.armies[side].multiples - at.state.tallies[side].multiples_used


class OfferMultiple(AskFor, tag="offer multiple"):
    interrupt = True

    def decision(self, view: SideView) -> Decision:
        left = counted(multiples_left(view, view.eye), "attempt")
        answers = {DONE: "No, keep the attempt", "multiple": "Yes, roll for a multiple"}
        menu = Menu(view.eye, "multiple", "15.33", f"Try to multiply your artillery? {left} left.", answers)
        menu.standing_answer = {"never": DONE, "always": "multiple"}.get(view.policy(view.eye, MULTIPLE))
        return menu

    def apply(self, game: Play, side: Side, words: Words) -> None:
        self.close(side)
        if words[0] != DONE:
            game.state.tallies[side].multiples_used += 1  # 15.34
            game.state.tallies[side].multiplying = True
            game.push(RollMultiple(side))


class RollMultiple(RollFor, tag="roll multiple"):
    side: SideField

    def request(self, game: Play) -> Request:
        return Request("Artillery multiple", "15.33", audience=only(self.side))

    def rolled(self, game: Play, die: int) -> None:
        game.state.secrets[self.side].multiple = die
        game.tell_each(lambda eye: MultipleRolled(game.sides[self.side], die if privy(eye, self.side) else 0))


class FirePlan(Decision):
    kind, case = "plan", "15.13"
    usage = ("plan TURN BATTERY HEX [T|L|S]", "unplan TURN BATTERY", DONE)
    second_thoughts = frozenset({"unplan"})
    cap = 20

    def __init__(self, view: SideView) -> None:
        self.view, self.side = view, view.eye
        self.army = view.theatre.armies[view.eye]
        self.turns = [str(turn) for turn in range(self.army.artillery_from, self.army.preplanned + 1)]
        self.batteries = {id: each for id, each in batteries(view, view.eye).items() if not each.air}
        self.planned = {(str(mission.turn), mission.battery): mission for mission in view.secrets.plan}
        self.prompt = f"Plan your artillery through turn {self.army.preplanned}, before anyone sets up."

    def choices(self, words: Words) -> Sequence[str]:
        match words:
            case []:
                return ["plan", *["unplan"] * bool(self.planned), DONE]
            case ["plan"]:
                return self.turns
            case ["plan", _]:
                return list(self.batteries)
            case ["plan", _, _]:
                return self.view.theatre.masks.labels(self.view.theatre.masks.all)
            case ["plan", _, id, _] if id in self.batteries:
                return [END, *patterns(self.view, self.batteries[id])]
            case ["unplan"]:
                return sorted({turn for turn, _ in self.planned})
            case ["unplan", wanted]:
                return [id for turn, id in self.planned if turn == wanted]
        return [END]

    def refusal(self, words: Words) -> Refusal | None:
        match words:
            case ["done"]:
                return None
            case ["unplan", turn, id]:
                return (
                    None if (turn, id) in self.planned else Refusal(self.case, "No such mission is planned.")
                )
            case ["plan", turn, id, hex, *pattern] if len(pattern) <= 1:
                if turn not in self.turns:
                    return Refusal(self.case, f"The plan covers turns {self.turns[0]} to {self.turns[-1]}.")
                if id not in self.batteries:
                    return Refusal("15.12", f"Your concentrations are {', '.join(self.batteries)}.")
                if parse_hex(hex) not in self.view.board.hexes:
                    return Refusal(self.case, f"{hex} is not a hex in play.")
                if not pattern or pattern[0] in patterns(self.view, self.batteries[id]):
                    return None
        return self.misread()

    def suggestion(self, rng: Random) -> list[str]:
        """Cover is where the enemy will be. Half the fire is loose, unless it would meet only armor."""
        theatre = self.view.theatre
        enemy = theatre.armies[1 - self.side]
        likely = frozenset().union(*(theatre.area(force.area) for force in enemy.forces))
        fallback = likely & theatre.ground.concealing or likely or self.view.board.hexes
        starting = (unit for unit in self.view.real(1 - self.side, "unlocated") if self.view.force(unit).area)
        soft = any(not self.view.type(unit).hard for unit in starting)
        # Loose fire has the defense taken off its strength, so it falls to the heaviest guns.
        by_weight = sorted(self.batteries, key=lambda id: -self.batteries[id].strength)
        loose = by_weight[: len(by_weight) // 2] if soft else []
        orders = []
        for turn in self.turns:
            named = self.army.suggested_targets[: int(turn)]
            area = sorted(theatre.area(named[-1]) if named else fallback)
            aims = rng.sample(area, min(len(area), len(self.batteries)))
            for place, id in enumerate(self.batteries):
                if (turn, id) not in self.planned:
                    pattern = LOOSE if id in loose else TIGHT
                    orders.append(f"plan {turn} {id} {label(aims[place % len(aims)])} {pattern}")
        return orders

    def passive(self, rng: Random) -> list[str]:
        return [*self.suggestion(rng), DONE]

    def forfeits(self) -> list[str]:
        idle = len(self.turns) * len(self.batteries) - len(self.planned)
        return [f"{counted(idle, 'mission')} left unplanned"] if idle else []

    def reversible(self, words: Words) -> bool:
        return True


class PlanFire(AskFor, tag="plan fire"):
    def decision(self, view: SideView) -> Decision:
        return FirePlan(view)

    def apply(self, game: Play, side: Side, words: Words) -> None:
        if words[0] == DONE:
            self.close(side)
            return
        secrets, turn, id = game.state.secrets[side], int(words[1]), words[2]
        plan = [mission for mission in secrets.plan if (mission.turn, mission.battery) != (turn, id)]
        if words[0] == "plan":
            plan.append(Mission(turn, id, int(words[3]), words[4] if len(words) > 4 else TIGHT))
        secrets.plan = sorted(plan, key=lambda mission: (mission.turn, mission.battery))
