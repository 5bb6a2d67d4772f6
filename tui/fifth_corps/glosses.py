"""What an order would do, in a line."""

from engine.core.decisions import Words
from engine.fifth_corps import chances, counterbattery, odds, retreat
from engine.fifth_corps.play import Question
from engine.fifth_corps.state import Combat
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


def gloss(decision: Question, words: Words) -> str:
    view = decision.view
    if decision.refusal(words):
        return ""
    match words:
        case ["done"]:
            return _DONE.get(decision.kind, "")
        case ["stand" | "retreat", *path]:
            choice = retreat.choices(view, view.combat)[len(path)]
            return f"take {choice.taken} FP, leaving {levels_text(view, choice.levels)}"
        case ["battery", *rest]:
            order = decision.verbs["battery"]
            combat = order.read(rest) if isinstance(order, counterbattery.Battery) else None
            assert isinstance(combat, Combat)
            sums, fatal = odds.working(view, combat), chances.chances(view, combat).cleared
            results = " ".join(str(loss) for _, loss in sums.losses)
            return (
                f"{sums.ratio}, column {sums.column}, FP by die {results}"
                + f"; fatal on {fatal} in 6" * bool(fatal)
            )
        case ["lose", id]:
            unit = view.units[id]
            return f"{view.type(unit).name} {view.type(unit).values}, {levels_text(view, {id: unit.level})}"
    return _PLAIN.get(words[0], "")
