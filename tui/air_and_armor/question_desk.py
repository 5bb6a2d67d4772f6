"""Interrupts and other short decisions, as lists of answers with their consequences."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice

from engine.air_and_armor import activation, artillery, combat, defense, reaction
from engine.air_and_armor.play import Question
from engine.air_and_armor.retreat import advance_refusal
from engine.air_and_armor.state import Unit
from engine.core.decisions import DONE
from engine.core.hexes import Hex, label, parse_hex
from tui.air_and_armor.order_desk import OrderDesk
from tui.list_desk import Answer, ListDesk
from tui.text import Key

_LISTED = 14  # a verb with more orders than this is composed word by word
_COMPOSED = {
    "fire": "Aim a unit or gun yourself",
    "hold": "Hold the fire of some units",
    "helicopter": "Choose the helicopters yourself",
    "fly": "Fly in airmobile units",
    "claim": "Claim less flak than you have",
    "kill": "Pick the steps one by one",
    "support": "Choose the guns and their HQ",
    "react": "Choose the units yourself",
    "advance": "Choose the units yourself",
    "aircraft": "Choose its hex yourself",
}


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
        map(combat.kill_order, kill.toll.options(kill.hits)[:_LISTED])
        if isinstance(kill, combat.Kill)
        else ()
    )


def _helicopters(decision: Question) -> Iterable[str]:
    """Every ready step of each type, in either mode."""
    for kind in decision.choices(["helicopter"]):
        steps = max(map(int, decision.choices(["helicopter", kind])))
        yield from (f"helicopter {kind} {steps} {mode}" for mode in ("standoff", "gunnery"))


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


class QuestionDesk(ListDesk[Question], OrderDesk):
    def focus(self) -> Hex | None:
        return self.decision.hex or super().focus()

    def list_answers(self) -> list[Answer]:
        decision, verbs = self.decision, self.decision.choices([])
        asides = {order.word for order in decision.step.orders if order.aside} - _COMPOSED.keys()
        batches: list[list[str]] = []
        composed = []
        for verb in (verb for verb in verbs if verb != DONE and verb not in asides):
            offer = _OFFERS.get((decision.kind, verb))
            whole = verb not in ("hold", "fire", "fly", "claim", "kill", "helicopter")
            orders = list(
                offer(decision) if offer else islice(decision.orders([verb]), (_LISTED + 1) * whole)
            )
            batches += [[order] for order in orders if not decision.refusal(order.split())] * bool(
                offer or len(orders) <= _LISTED
            )
            if verb in _COMPOSED or len(orders) > _LISTED:
                composed.append(
                    Answer(f"{_COMPOSED.get(verb, verb.capitalize())}...", partial(self.compose, verb))
                )
        # Passing, or staying put after an attack, is the least that one can do, but no good default.
        usual = decision.step.usual(self.view)
        batches.insert(len(batches) if decision.kind in ("activate", "advance") else 0, usual)
        batches += [[DONE]] * (DONE in verbs)
        return [*map(self._answer, dict.fromkeys(map(tuple, batches))), *composed]

    def _answer(self, orders: tuple[str, ...]) -> Answer:
        if orders == (DONE,):
            return Answer(self.gloss([DONE]) or "Go on", partial(self.sitting.give, DONE))
        if orders == ("pass",):
            return Answer("Pass", self._pass)
        given = [order.split() for order in orders if order != DONE]
        text = "; ".join(" ".join(words) for words in given) + ", and go on" * (DONE in orders)
        gloss = self.gloss(given[0]) if len(given) == 1 else ""
        hexes = [hex for words in given for word in words[1:] if (hex := self._where(word))]
        return Answer(
            f"{text[:1].upper()}{text[1:]}{f': {gloss}' * bool(gloss)}",
            partial(self.sitting.give, *orders),
            hexes,
        )

    def _where(self, word: str) -> Hex | None:
        view = self.view
        if word in view.theatre.majors:
            return next(
                (u.hex for u in view.on_map(self.decision.side) if view.type(u).formation == word), None
            )
        return view.units[word].hex if word in view.units else parse_hex(word) if len(word) == 4 else None

    def _pass(self) -> None:
        if forfeits := self.decision.forfeits():
            self.choose(
                f"This pass ends the Mission Phase, and {'; '.join(forfeits)}.",
                {"Pass": partial(self.sitting.give, "pass"), "Go back": lambda: None},
            )
        else:
            self.sitting.give("pass")

    def keys(self) -> list[Key]:
        return [*[Key("d", "pass", "Pass", self._pass)] * ("pass" in self.decision.verbs), *super().keys()]
