"""What an order would do, in a line."""

from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.hexes import parse_hex
from engine.fifth_corps import chances, counterbattery, odds, retreat, sky
from engine.fifth_corps.conversion import goes_on
from engine.fifth_corps.forecasts import forecast
from engine.fifth_corps.play import Asking, Question
from engine.fifth_corps.state import Combat, points
from engine.fifth_corps.travel import Move
from engine.fifth_corps.view import SideView

_DONE = {
    "advance": "Advance no further",
    "chemical turn": "Not this turn",
    "station": "Go on: the others come on by road",
}
_PLAIN = {
    "declare": "use chemicals this turn, and in no other",
    "station": "it stays off the map for good, and reaches 20 hexes in",
    "recall": "it comes on by road after all",
    "convert": "it becomes foot infantry that can be flown, and leaves its vehicles here",
    "reconvert": "it takes up its vehicles again",
    "detonate": "the hex costs double, and its roads are cut",
    "forgo": "it never enters, and those behind it may",
    "deliver": "it lands flipped, and spends no OP in this phase",
}


def levels_text(view: SideView, levels: dict[str, int]) -> str:
    most = {id: view.theatre.members[id].type.maximum for id in levels}
    return ", ".join(
        f"{id} destroyed" if n > most[id] else f"{id} {n}/{most[id]}" for id, n in levels.items()
    )


def _helicopter_levels(view: SideView, taken: int) -> dict[str, int]:
    """Those in support gain what the defenders take, and a point for flying (9.22, 9.23)."""
    flying = (unit for unit in view.alive(view.combat.defense.fires) if view.type(unit).helicopter)
    return {unit.id: unit.level + view.toll(unit, taken) + 1 for unit in flying}


def _bombs(view: SideView, words: Words) -> str:
    count = sky.interdiction(view, view.eye, filter(None, map(parse_hex, words)))
    return f"; interdiction adds {count} FP on the way" * bool(count)


def battery(decision: Question, rest: Words) -> Combat:
    """Of a legal order."""
    assert isinstance(decision.step, Asking)
    combat = counterbattery.Battery(decision.view, decision.side, decision.step).read(rest)
    assert not isinstance(combat, Refusal)
    return combat


def battery_odds(view: SideView, combat: Combat) -> str:
    sums, fatal = odds.working(view, combat), chances.chances(view, combat).cleared
    hits = [loss for _, loss in sums.losses if loss]
    if not hits:
        return f"{sums.ratio}, cannot hit"
    harm = "-".join(map(str, sorted({min(hits), max(hits)})))
    return f"{sums.ratio}, hits on {len(hits)} in 6 for {harm} FP" + f", kills on {fatal}" * bool(fatal)


def gloss(decision: Question, words: Words) -> str:
    view, step = decision.view, decision.step
    assert isinstance(step, Asking)
    if decision.refusal(words):
        return ""
    match words:
        case ["done"]:
            return _DONE.get(decision.kind, "")
        case ["stand" | "retreat", *path]:
            choice = retreat.choices(view, view.combat)[len(path)]
            levels = choice.levels | _helicopter_levels(view, choice.taken)
            return f"take {choice.taken} FP, leaving {levels_text(view, levels)}{_bombs(view, path)}"
        case ["advance", *rest]:
            return _bombs(view, rest).removeprefix("; ")
        case ["battery", *rest]:
            combat = battery(decision, rest)
            results = " ".join(str(loss) for _, loss in odds.working(view, combat).losses)
            return f"{battery_odds(view, combat)}. FP by die: {results}"
        case ["move", *rest]:
            plan = Move(view, view.eye, step).plan(rest)
            assert not isinstance(plan, Refusal)
            return ". ".join([f"{points(plan[1].cost)} OP", *forecast(view, plan[0].units, plan[1]).warnings])
        case ["convert", id] if view.units[id].stage == "active" and not goes_on(view, view.units[id]):
            return f"{_PLAIN['convert']}; its move ends"
        case ["lose", id]:
            unit = view.units[id]
            return f"{view.type(unit).name} {view.type(unit).values}, {levels_text(view, {id: unit.level})}"
    return _PLAIN.get(words[0], "")
