"""A tiny game with one order for each thing that the table must tell apart."""

from typing import Any

from msgspec import Struct

from engine.core.briefing import Briefing, Option
from engine.core.decisions import Menu
from engine.core.dice import Request
from engine.core.errors import DataError
from engine.core.events import Event, Piece
from engine.core.eyes import EVERYONE, NOBODY, only
from engine.core.game import Game
from engine.core.standing import Interrupt, StandingOrders, policy, record
from engine.core.steps import Ask, Roll, Step
from engine.core.views import GameState, Score
from saves.seats import Seats
from saves.table import Table

RED, BLUE = 0, 1
REPLY = Interrupt("reply", "1.0", "Answer a taunt?", {"never": "", "ask": ""})


class Kit(Struct):
    title: str = "Duel"


class State(GameState):
    plans: list[list[str]]
    places: list[int]
    standing: list[dict[str, str]]
    rolls: list[int]


class Said(Event, tag="said"):
    words: str

    def text(self):
        return self.words


class Orders(Menu):
    def __init__(self, side, *orders):
        super().__init__(side, orders[-1], "1.0", "Decide.", dict.fromkeys(orders, ""))

    def reversible(self, words):
        return words[0] in ("plan", "step")


class Plan(Ask[Any], tag="plan"):
    def decision(self, view):
        decision = Orders(view.eye, "done", "plan left", "plan right")
        decision.suggestion = lambda rng: [rng.choice(["plan left", "plan right"]) for _ in range(12)]
        return decision

    def apply(self, game, side, words):
        if words == ["done"]:
            self.close(side)
        else:
            game.state.plans[side].append(words[1])
            game.tell(Said(f"planned {words[1]}"), only(side))


class Act(Ask[Any], tag="act"):
    def decision(self, view):
        return Orders(view.eye, "done", "step", "peek", "shoot", "sneak", "fate", "taunt", "bow")

    def apply(self, game, side, words):
        audiences = {"shoot": EVERYONE, "sneak": only(side), "fate": NOBODY}
        match words[0]:
            case "done":
                self.close(side)
            case "step":
                game.state.places[side] += 1
            case "taunt":
                game.push(Reply([1 - side]))
            case "bow":
                game.push(Rise([side]))
            case verb if verb in audiences:
                game.push(Die(audiences[verb]))


class Rise(Ask[Any], tag="rise"):
    def decision(self, view):
        return Orders(view.eye, "rise")

    def apply(self, game, side, words):
        self.close(side)


class Reply(Rise, tag="reply"):
    interrupt = True

    def decision(self, view):
        decision = Orders(view.eye, "shrug", "jeer")
        if policy(view.state.standing[view.eye], REPLY) != "ask":
            decision.standing_answer = "shrug"
        return decision


class Die(Roll[Any], tag="die"):
    audience: int

    def request(self, game):
        return Request("a shot", "1.0", audience=self.audience)

    def rolled(self, game, die):
        game.state.rolls.append(die)
        game.tell(Said(f"it's a {die}"), self.audience)


class End(Step[Any], tag="end"):
    def run(self, game):
        game.finish(sum(game.state.rolls) % 2, "It is over.", "1.0")


class Window:
    def __init__(self, state, eye):
        self.state, self.eye = state, eye

    def picture(self, part=None):
        return {hex: (Piece(side, str(side), "duellist"),) for side, hex in enumerate(self.state.places)}

    def score(self):
        return Score((0, 0), (0, 0), "units")

    def standing_orders(self):
        return StandingOrders(self.eye, [REPLY], self.state.standing[self.eye], [])


class Duel(Game[Any, Any]):
    name, title, revision = "duel", "Duel", 1
    kit_type, state_type = Kit, State
    step_types, event_types = (Plan, Act, Rise, Reply, Die, End), (Said,)
    sides = ("Red", "Blue's")

    def __init__(self, kit, options):
        super().__init__(kit, options)
        self.state = State(plans=[[], []], places=[101, 5001], standing=[{}, {}], rolls=[])

    @classmethod
    def briefing(cls, kit):
        return Briefing(kit.title, cls.sides, [], [Option("fog", "1.0", "Fog")])

    def first_steps(self):
        return [Plan([RED, BLUE]), Act([RED]), Act([BLUE]), End()]

    def window(self, eye):
        return Window(self.state, eye)

    def set_standing(self, side, words):
        record(self.state.standing[side], words)

    def validate(self):
        if len(self.state.places) != 2:
            raise DataError("there are two duellists.")

    @classmethod
    def guess(cls, view, rng):
        raise NotImplementedError


def planning(path=None, *, seed=1, players=("human", "human"), **seats):
    table = Table.start(Duel(Kit(), {}), "duel/1", seed, Seats(players, **seats))
    if path:
        table.save_as(path)
    return table


def acting(path=None, **settings):
    """Both plans are closed, and Red is to act."""
    table = planning(path, **settings)
    table.give(RED, "done")
    table.give(BLUE, "done")
    return table


def orders(table):
    return [entry.order for entry in table.history if entry.order]
