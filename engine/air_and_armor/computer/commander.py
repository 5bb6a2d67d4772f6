"""The computer opponent for Air & Armor: which part of the staff answers which decision."""

from random import Random

from engine.air_and_armor import activation, retreat, support, targeting
from engine.air_and_armor.computer import (
    airlifts,
    demolitions,
    fires,
    operations,
    recovery,
    regrouping,
    works,
)
from engine.air_and_armor.computer.campaign import Campaign
from engine.air_and_armor.computer.doctrine import RECRUIT, VETERAN
from engine.air_and_armor.computer.foresight import Foresight
from engine.air_and_armor.computer.objectives import objectives_of
from engine.air_and_armor.computer.set_up import SetUp
from engine.air_and_armor.computer.sketch import Sketch, fights
from engine.air_and_armor.computer.staff import Staff
from engine.air_and_armor.computer.stakes import Stakes
from engine.air_and_armor.deployment import Deploy
from engine.air_and_armor.interrupts import DISRUPTION, HEADQUARTERS, HELICOPTERS, REACTION
from engine.air_and_armor.play import Question
from engine.air_and_armor.scenario import NATO
from engine.air_and_armor.view import SideView
from engine.core.commander import Advice, Commander
from engine.core.decisions import DONE, Decision, split
from engine.core.game import AnyGame
from engine.core.standing import ASK

# Where the rules' own suggestion is sound, why it is.
SUGGESTED = {
    "positions": "Dig in the units that the enemy will reach first.",
    "fortify": "Dig in the units that the enemy will reach first.",
    "mines": "Mine the likely roads, with the dummies mixed in at random.",
    "demolish": "Blow the bridges that would serve the enemy more than us.",
    "bridge": "Bridge the river where our forces are divided by it.",
    "pre-game strikes": "Strike the stacks that stand in the open.",
    "combat jamming": "Jamming may stop his artillery and his reaction.",
}
USUAL = {
    "support": "Call enough artillery to clear the objective.",
    "defend": "Fire where most steps should fall, with enough artillery for the largest stack.",
    "fire": "Nothing is gained by holding fire.",
    "losses": "Take as many steps as the hits allow.",
    "retreat": "Retreat only where it saves steps and gives up no city.",
    "aircraft": "This approach should bring most fire through the defenses.",
    "maneuver jamming": "Jam the nearest threat, and keep one asset for an attack.",
    "disruption": "Accept disruption only if it saves a step.",
    "flak": "Fire all the flak there is.",
    "own losses": "Lose the fewest steps, and HQs and guns last.",
    "decontaminate": "Clean the largest stack first.",
}


class General(Commander[SideView]):
    def __init__(self, game_type: type[AnyGame], veteran: bool, rng: Random) -> None:
        super().__init__(game_type, veteran, rng)
        self.doctrine = VETERAN if veteran else RECRUIT
        self._campaign: tuple[object, Campaign] | None = None
        self._activation: object = None
        self._view: SideView
        self._staying: set[tuple[str, ...]] = set()
        self._attacks_over = self._stalled = False
        self._passed = 0  # the turn of a pass that no activation of ours has yet followed
        self._attacking: bool | None = None

    def advise(self, view: SideView, decision: Decision) -> Advice:
        kind = decision.kind
        if isinstance(decision, Question) and isinstance(decision.step, Deploy):
            return self._deploy(view, decision, decision.step.stage)
        if kind == "demolish" and (advice := demolitions.before_play(self._staff(view), decision)):
            return advice
        if kind == "activate":
            advice = self._activate(Sketch(view))
            return advice._replace(orders=[*self._standing(view), *advice.orders])
        if kind in ("helicopter", "defensive helicopter", "strike helicopter"):
            return fires.helicopter(Sketch(view), DONE in decision.usage)
        if kind in SUGGESTED:
            orders = decision.suggestion(self.rng)
            return Advice(orders if orders and kind == "combat jamming" else [*orders, DONE], SUGGESTED[kind])
        answer = {
            "plan": self._plan,
            "strikes": self._strike,
            "missions": self._mission,
            "reserves": self._reserve,
            "move": self._move,
            "react": self._react,
            "advance": self._advance,
            "engineer": self._engineer,
            "reconstitute": self._reconstitute,
            "disruption": self._disruption if self.veteran else None,
        }.get(kind)
        if answer is None:
            return Advice(decision.passive(self.rng), USUAL.get(kind, "This gives the enemy least."))
        return answer(self._staff(view), decision)

    def _deploy(self, view: SideView, decision: Decision, stage: int) -> Advice:
        if orders := decision.suggestion(self.rng):
            return Advice(
                orders, "Start from the scenario's set-up, with strengths and dummies drawn afresh."
            )
        orders = SetUp(Sketch(view, self.veteran), stage, self.veteran, self.rng).improve()
        return Advice([*orders, DONE], "Put any pickets on the enemy's roads, and the rest in cover.")

    def _standing(self, view: SideView) -> list[str]:
        """It asks to be asked where it can do better than the default. An order already given stands."""
        flies = view.eye == NATO and any(each.helicopters for each in view.theatre.armies[NATO].support)
        kinds = (view.type(unit) for unit in view.on_map(view.eye))
        lifts = support.transport(view, view.eye) and any(kind.airmobile and kind.parent for kind in kinds)
        races = objectives_of(view.theatre).runs[view.eye]
        wanted = [
            HEADQUARTERS,
            *[HELICOPTERS] * (flies and view.theatre.advanced),
            *[DISRUPTION] * bool(self.veteran and view.theatre.advanced and races),
            *[REACTION] * bool(self.veteran or lifts),
        ]
        return [f"standing {each.name} {ASK}" for each in wanted if each.name not in view.secrets.standing]

    def _staff(self, view: SideView) -> Staff:
        at, state = Sketch(view, self.veteran), view.state
        self._view = view
        now = state.turn, state.phase, tuple(state.activated)
        if now != self._activation:
            self._activation, self._staying, self._attacks_over = now, set(), False
            self._attacking = None
        counters = [(unit.id, unit.dummy) for unit in at.of(at.side) if fights(at.type(unit))]
        key = now, counters, len(state.pact_cities), len(state.blown)
        if self._campaign is None or self._campaign[0] != key:
            self._campaign = key, Campaign(at, self.doctrine.thorough, self._campaign and self._campaign[1])
        return Staff(at, self._campaign[1], self.doctrine)

    def _plan(self, staff: Staff, decision: Decision) -> Advice:
        return self._regroup(staff, decision) or operations.roster(staff)

    def _regroup(self, staff: Staff, decision: Decision) -> Advice | None:
        advice = self._legal(regrouping.regroup(staff), decision)
        return advice or self._legal(regrouping.spread(staff, self.rng), decision)

    def _legal(self, advice: Advice | None, decision: Decision) -> Advice | None:
        return None if advice is None or decision.refusal(split(advice.orders[0])) else advice

    def _activate(self, at: Sketch) -> Advice:
        foes = {unit.hex for unit in at.theirs}

        def nearness(id: str) -> int:
            own = (unit for unit in at.fighters(at.ours) if at.type(unit).formation == id and not unit.used)
            return min((at.apart(unit.hex, foes) for unit in own), default=100)

        waits = self.veteran and at.turns_left == 1 and bool(objectives_of(at.theatre).lifelines)
        answered = activation.unactivated(at, at.enemy) and not at.state.passes
        if waits and answered and Stakes(at, True).ahead:
            return Advice(["pass"], "We win as things stand, so let the enemy move and keep the last word.")
        if self.veteran and answered and self._patient(at):
            self._passed = at.state.turn
            return Advice(["pass"], "Let the enemy show his hand, while our reserves and guns are ready.")
        self._passed = 0
        major = (max if waits else min)(
            activation.unactivated(at, at.side), key=lambda each: nearness(each.id)
        )
        order = " ".join(["activate", major.id, *(each.id for each in activation.battalions(at, at.side))])
        where = "farthest from the enemy: keep the last word for the others" if waits else "nearest the enemy"
        return Advice([order], f"Of those yet to act, the {major.name} is {where}.")

    def _patient(self, at: Sketch) -> bool:
        """Moving last pays where no strike can pin us. It is not tried again on one who passes back."""
        if self._passed not in (0, at.state.turn):
            self._stalled = True
        runs = objectives_of(at.theatre).runs
        if at.theatre.advanced or runs[at.side]:
            return False
        # The Pact's plots go stale while it waits, and a turn lost near the end may lose the game.
        leisured = (at.side == NATO or runs[at.enemy]) and at.turns_left > 2 and not self._stalled
        return bool(leisured) or Stakes(at, True).ahead

    def _strike(self, staff: Staff, decision: Decision) -> Advice:
        if self._attacking is None:
            attacks = operations.possible_attacks(staff) if targeting.unfired(staff.at, staff.at.side) else []
            self._attacking = any(attack.gain > 1 for attack in attacks)
        return fires.Strikes(staff, self._attacking).best(decision)

    def _mission(self, staff: Staff, decision: Decision) -> Advice:
        at = staff.at
        if at.side == NATO and (advice := self._regroup(staff, decision)):
            return advice
        if not self._attacks_over and at.state.acting:
            attacks = operations.possible_attacks(staff)
            if attacks and (best := self._foresight(staff).attack(attacks) if self.veteran else attacks[0]):
                return operations.launch(staff, best)
            if at.side == NATO and (advice := demolitions.by_fire(staff)):
                return advice
            self._attacks_over = True
        if advice := operations.next_march(staff, False, self._staying):
            return advice
        if at.side == NATO and (advice := self._legal(demolitions.charges(staff), decision)):
            return advice
        if at.side == NATO and self.veteran and (advice := regrouping.rally(staff)):
            return advice
        return Advice([DONE], "No other unit gains by a mission.")

    def _foresight(self, staff: Staff) -> Foresight:
        return Foresight(self.game_type, self._view, staff, self.rng)

    def _react(self, staff: Staff, decision: Decision) -> Advice:
        flights = [each for each in airlifts.reactions(staff.at) if self._legal(each, decision)]
        if self.veteran:
            return self._foresight(staff).react(flights)
        usual = Advice(decision.passive(self.rng), "React only where it should gain steps or save the hex.")
        return flights[0] if flights and usual.orders == [DONE] else usual

    def _reserve(self, staff: Staff, decision: Decision) -> Advice:
        advice = operations.next_march(staff, True, self._staying)
        return advice or Advice([DONE], "No other reserve gains by moving.")

    def _move(self, staff: Staff, decision: Decision) -> Advice:
        return operations.in_mission(staff)

    def _advance(self, staff: Staff, decision: Decision) -> Advice:
        at = staff.at
        return operations.advance(staff, [u for u in at.group() if not retreat.advance_refusal(at, [u])])

    def _engineer(self, staff: Staff, decision: Decision) -> Advice:
        return works.engineers(staff)

    def _disruption(self, staff: Staff, decision: Decision) -> Advice:
        return recovery.disrupted(staff)

    def _reconstitute(self, staff: Staff, decision: Decision) -> Advice:
        return recovery.headquarters(staff)


COMMANDER = General
