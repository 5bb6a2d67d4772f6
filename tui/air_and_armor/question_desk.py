"""Interrupts and other short decisions, as lists of answers with their consequences."""

from collections.abc import Callable, Iterable
from functools import partial

from engine.air_and_armor import activation, artillery, combat, defense, reaction
from engine.air_and_armor.play import Question
from engine.air_and_armor.retreat import advance_refusal
from engine.air_and_armor.state import Unit
from engine.core.decisions import DONE
from engine.core.hexes import Hex, label
from tui.air_and_armor.glosses import guns_gloss
from tui.air_and_armor.order_desk import OrderDesk
from tui.answers_desk import LISTED, AnswersDesk
from tui.list_desk import Answer
from tui.text import LINE, Key

_COMPOSED = {
    "fire": "Aim a unit or gun yourself",
    "hold": "Hold the fire of some units",
    "helicopter": "Choose the helicopters yourself",
    "fly": "Fly in airmobile units",
    "claim": "Claim less flak than you have",
    "kill": "Pick the steps one by one",
    "support": "Choose the guns and their HQ",
    "react": "Choose the units and their path yourself",
    "advance": "Choose the units yourself",
    "aircraft": "Choose its hex yourself",
}

_BRIEF = {"defend": "Allot your defensive fire", "combat jamming": "Jam the defense, or go on"}
_CALLS = (("defend", "fire"), ("support", "support"))  # for artillery: a decision's kind, and the verb


def _activations(decision: Question) -> Iterable[str]:
    """Each formation alone, and then with each battalion that may go along (30.32)."""
    majors = decision.choices(["activate"])
    yield from (f"activate {major}" for major in majors)
    for along in activation.battalions(decision.view, decision.side):
        yield from (f"activate {major} {along.id}" for major in majors)


def _reactions(decision: Question) -> Iterable[str]:
    return (found.order() for found in reaction.responses(decision.view, decision.side))


def _guns(decision: Question) -> Iterable[str]:
    view, declared = decision.view, {aim.unit for aim in decision.view.secrets.aims if aim.hq}
    free = [
        gun.id
        for gun in artillery.available(view, decision.side, view.mission.objective)
        if gun.id not in declared
    ]
    together: list[str] = []
    for id in free:
        together += [id] * (not decision.refusal(["support", *together, id]))
    return (f"support {ids}" for ids in (" ".join(together), *free))


def _defending_guns(decision: Question) -> Iterable[str]:
    view, declared = decision.view, {aim.unit for aim in decision.view.secrets.aims if aim.hq}
    for hex in defense.exposed_hexes(view):
        guns = artillery.available(view, decision.side, [hex])
        yield from (f"fire {gun.id} {label(hex)}" for gun in guns if gun.id not in declared)


def _advances(decision: Question) -> Iterable[str]:
    view, together = decision.view, list[Unit]()
    able = sorted((unit for unit in view.group() if unit.attacked), key=lambda unit: -unit.steps)
    for unit in able:
        together += [unit] * (not advance_refusal(view, [*together, unit]))
    return (
        f"advance {' '.join(unit.id for unit in units)}" for units in (together, *([unit] for unit in able))
    )


def _losses(decision: Question) -> Iterable[str]:
    kill = decision.verbs["kill"]
    return (
        map(combat.kill_order, kill.toll.options(kill.hits)[:LISTED]) if isinstance(kill, combat.Kill) else ()
    )


def _helicopters(decision: Question) -> Iterable[str]:
    """Every ready step of each type, in either mode, but for the one that is the usual answer already."""
    usual = decision.step.usual(decision.view)[0]
    for kind in decision.choices(["helicopter"]):
        steps = max(map(int, decision.choices(["helicopter", kind])))
        orders = (f"helicopter {kind} {steps} {mode}" for mode in ("standoff", "gunnery"))
        yield from (order for order in orders if not usual.startswith(order))


# The orders worth listing, where a verb has too many or they would say little one word at a time.
_OFFERS: dict[tuple[str, str], Callable[[Question], Iterable[str]]] = {
    ("activate", "activate"): _activations,
    ("react", "react"): _reactions,
    ("support", "support"): _guns,
    ("defend", "fire"): _defending_guns,
    ("advance", "advance"): _advances,
    ("losses", "kill"): _losses,
    **{
        (kind, "helicopter"): _helicopters
        for kind in ("helicopter", "defensive helicopter", "strike helicopter")
    },
}


class QuestionDesk(AnswersDesk[Question], OrderDesk):
    composed = _COMPOSED
    last_resorts = ("activate", "advance")

    def question(self) -> str:
        """The ways in which aircraft may attack are left to the answers."""
        whole = super().question()
        return f"{whole.partition(': ')[0]}." if self.decision.kind == "aircraft" else whole

    def prompt(self) -> str:
        """Where the whole question would push its case off the line, the sheet has the rest."""
        whole, first = super().prompt(), self.question().partition(". ")[0].removesuffix(".")
        if len(whole) <= LINE:
            return whole
        case = f". [{self.decision.case}]"
        return (first if len(first + case) <= LINE else _BRIEF.get(self.decision.kind, first)) + case

    def offers(self, verb: str) -> Iterable[str] | None:
        if offer := _OFFERS.get((self.decision.kind, verb)):
            return offer(self.decision)
        return () if verb in ("hold", "fire", "fly", "claim", "kill", "helicopter") else None

    def answer(self, orders: tuple[str, ...]) -> Answer:
        if orders == ("pass",):
            return Answer("Pass", self._pass)
        found, (verb, *rest) = super().answer(orders), orders[0].split()
        if orders == ("kill",):  # 25.62: the hits are too few for any step
            return found._replace(text="Lose no step")
        calls = [order.split() for order in orders if order != DONE]
        if (self.decision.kind, verb) in _CALLS and all(words[0] == verb for words in calls):
            # As typed, "fire 36art 4223 36hq" and "fire 36art 4223" read as the same answer twice.
            named = (id for words in calls for id in words[1:] if id in self.view.units)
            guns = [id for id in named if not self.view.type(self.view.units[id]).hq]
            aim = f" at {rest[1]}" if verb == "fire" else ""
            then = "and go on" if DONE in orders else "then ask again"
            return found._replace(
                text=f"Add {' '.join(guns)}{aim}, {then}: {guns_gloss(self.decision, calls)}"
            )
        return found

    def where(self, word: str) -> Hex | None:
        view = self.view
        if word in view.theatre.majors:
            return next(
                (u.hex for u in view.on_map(self.decision.side) if view.type(u).formation == word), None
            )
        return super().where(word)

    def _pass(self) -> None:
        if forfeits := self.decision.forfeits():
            self.choose(
                f"This pass ends the Mission Phase, and {'; '.join(forfeits)}.",
                {"Pass": partial(self.sitting.orders.give, "pass"), "Go back": lambda: None},
            )
        else:
            self.sitting.orders.give("pass")

    def keys(self) -> list[Key]:
        return [*[Key("d", "pass", "Pass", self._pass)] * ("pass" in self.decision.verbs), *super().keys()]
