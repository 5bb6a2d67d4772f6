"""The smaller decisions: artillery multiples, counterbattery fire, and the interrupts."""

from random import Random

from engine.core.commander import Advice
from engine.core.decisions import DONE, Decision, Menu
from engine.mechwar77 import artillery, combat, opportunity
from engine.mechwar77.computer.appraisal import Appraisal
from engine.mechwar77.computer.doctrine import Doctrine
from engine.mechwar77.computer.forecast import Forecast
from engine.mechwar77.computer.shelling import Shelling
from engine.mechwar77.options import HOLD_FIRE, TRIGGER
from engine.mechwar77.state import LOOSE, TIGHT
from engine.mechwar77.view import SideView

GOOD_TARGET = 1.2  # the points that one concentration must promise before a multiple is spent on it


def standing_orders(view: SideView, doctrine: Doctrine) -> list[str]:
    """The default fires a lane at anything. Being asked lets it keep the shot for a target it can hurt."""
    unset = HOLD_FIRE in view.options and TRIGGER.name not in view.secrets.standing
    return [f"standing {TRIGGER.name} ask"] if unset and doctrine.seasoned else []


def answer(view: SideView, decision: Decision, doctrine: Doctrine, forecast: Forecast, rng: Random) -> Advice:
    if decision.kind == "plan":
        return Advice(decision.passive(rng), "Shell the cover where the enemy is likeliest to be.")
    if decision.kind == "multiple":
        return _multiple(view, Appraisal(view, doctrine, forecast))
    if decision.kind == "trigger":
        return _trigger(view)
    assert isinstance(decision, Menu)
    if decision.kind == "counterbattery":
        for order, meaning in decision.answers.items():
            if order.startswith("fire") and not view.secrets.plots[order.split()[1]].hex:
                return Advice([order], f"Fire {meaning}, while it is located.")
        return Advice([DONE], "Every gun that has a target is laid on it.")
    (order,) = decision.passive(rng)
    reasons = {
        "town": "Choose by lot, so that the enemy cannot foresee it.",
        "displace": "Go to the hex that it last left, or else to the lowest-numbered free one.",
    }
    return Advice([order], reasons.get(decision.kind, f"The best odds. {decision.answers[order]}."))


def _multiple(view: SideView, appraisal: Appraisal) -> Advice:
    bound = {unit.id: unit.hex for unit in view.on_map(view.eye)}
    strength = max(view.theatre.armies[view.eye].artillery, default=0)
    mission = Shelling(view, appraisal, bound).best(strength, [TIGHT, LOOSE])
    if mission is None or mission.foe is None:
        return Advice([DONE], "Keep the multiple: no target worth shelling is spotted.")
    # The fewer turns there are for each attempt, the less it can afford to wait.
    turns_each = (view.state.last_turn - view.state.turn + 1) / artillery.multiples_left(view, view.eye)
    if mission.points >= GOOD_TARGET * min(1.0, (turns_each - 1) / 3):
        return Advice(["multiple"], f"Try for more guns while {mission.foe.name} can be shelled.")
    return Advice([DONE], "Keep the multiple for a better target.")


def _trigger(view: SideView) -> Advice:
    mover, charts = view.mover(1 - view.eye), view.theatre.charts
    for unit, plot in opportunity.triggered(view, view.eye) if mover else ():
        assert mover is not None
        shots = combat.shots_at(view, unit, plot.weapon, "OF", mover)
        known = isinstance(shots, list) and shots[0].working is not None
        if isinstance(shots, list) and known and combat.worth(charts, shots[0]) < (1, 2):
            return Advice(
                [f"hold {unit.id}"], f"{view.name_of(unit)} has almost no chance here: keep its shot."
            )
    return Advice([DONE], "Any lane that is triggered has a fair chance: fire it.")
