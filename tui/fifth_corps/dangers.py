"""The typed orders that are questioned first, because they may destroy a unit."""

from engine.core.decisions import Words
from engine.fifth_corps import airmobile
from engine.fifth_corps.forecasts import forecast
from engine.fifth_corps.play import Question
from engine.fifth_corps.travel import Routed


def dangers_of(question: Question, words: Words) -> list[str]:
    """Of a legal move or flight. An attack is warned of when its support is chosen."""
    view, verb = question.view, question.verbs.get(words[0])
    if isinstance(verb, airmobile.Lift):
        helicopter, unit = view.alive(words[1:3])
        flight = airmobile.flights(view, helicopter, unit)[int(words[3])]
        return [each for each in airmobile.warnings(view, helicopter, unit, flight) if "destroy" in each]
    plan = verb.plan(words[1:]) if isinstance(verb, Routed) else None
    return forecast(view, plan[0].units, plan[1]).dangers if isinstance(plan, tuple) else []
