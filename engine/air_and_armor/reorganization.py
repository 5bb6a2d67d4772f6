"""Splits, merges, transfers and dummies (6.2, 6.4), and the other orders that fit into any decision."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec.structs import replace

from engine.air_and_armor import command
from engine.air_and_armor.counters import MOST_STEPS
from engine.air_and_armor.events import Reorganized
from engine.air_and_armor.intelligence import lift, look
from engine.air_and_armor.play import Order, Play
from engine.air_and_armor.reinforcements import muster
from engine.air_and_armor.scenario import NATO
from engine.air_and_armor.set_up_limits import regrouping_refusal
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.stacking import with_top
from engine.air_and_armor.state import PRE_GAME_PHASE, Unit
from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import label
from engine.core.news import Announced, Disclosed

_COUNTS = {str(count): count for count in range(1, MOST_STEPS + 1)}


class Exchange(NamedTuple):
    giver: Unit
    taker: str  # a unit, or a spare counter
    steps: int
    paid: list[str]


def dummies_left(at: Situation, side: Side) -> int:
    in_play = sum(unit.dummy for unit in at.of(side))
    return at.theatre.kit.counters.dummies - in_play - at.state.secrets[side].dummies_lifted


def partners(at: Situation, giver: Unit) -> list[str]:
    """The counters, in play or spare, with a unit's type and values (6.21, 6.26)."""
    return [id for id in at.theatre.alike[at.type(giver).family] if id != giver.id]


def exchange(at: Situation, giver: Unit, taker: str, steps: int) -> Exchange | Refusal:
    kind, other = at.type(giver), at.theatre.type_of.get(taker)
    if other is None or other.side != giver.side or taker == giver.id:
        return Refusal("", f"You have no other counter {taker!r}.")
    if kind.hq or other.hq:
        return Refusal("6.16", "An HQ is always one step.")
    if other is not kind and other.family != kind.family:
        return Refusal("6.21", f"{giver.id} and {taker} differ in type, values or nationality.")
    if other is not kind and giver.side != NATO:
        return Refusal("6.21", f"{giver.id} and {taker} have different designations.")
    if steps > giver.steps or (giver.dummy and other is not kind):
        return Refusal("6.23", f"{giver.id} has too few steps.")
    unit = at.units.get(taker)
    if unit and (unit.hex != giver.hex or (not unit.hex and unit.force != giver.force)):
        return Refusal("6.21", f"{giver.id} and {taker} are not in the same hex.")
    if unit and unit.active != giver.active:
        return Refusal("6.2", "Units of the mission group do not mix with others.")
    if unit and unit.steps + steps > MOST_STEPS:
        return Refusal("6.14", f"A counter holds at most {MOST_STEPS} steps.")
    if other is kind:
        return regrouping_refusal(at, giver, taker) or Exchange(giver, taker, steps, [])
    if not giver.hex or at.state.planned < at.state.turn or at.state.phase in ("Set-up", PRE_GAME_PHASE):
        return Refusal("6.26", "Steps change their designation only on the map, once the turn is under way.")
    if giver.active and not unit:
        return Refusal("6.2", "A unit of the mission group keeps its designation until the mission is over.")
    purse, cost = command.Purse(at), 2 if at.night else 1  # 18.3
    paid = command.settle([purse.payers([replace(giver, id=taker)])] * cost, purse.funds)
    if paid is None:
        return Refusal("6.26", f"That takes {cost} CP from off the map or from an HQ superior to {taker}.")
    return Exchange(giver, taker, steps, paid)


def _blend(a: Unit, b: Unit) -> None:
    """6.25: both take the worse of each state."""
    for name in ("used", "fired", "shot", "disrupted", "contaminated", "jammed", "spent", "worked"):
        worse = max(getattr(a, name), getattr(b, name))
        setattr(a, name, worse)
        setattr(b, name, worse)
    a.attacked = b.attacked = a.attacked and b.attacked
    a.immune = b.immune = a.immune and b.immune
    a.stage = b.stage = "moved" if "moved" in (a.stage, b.stage) else a.stage or b.stage


def _twin(game: Play, unit: Unit, id: str) -> Unit:
    twin = replace(unit, id=id, steps=0, seen=0, seen_on=0)
    game.add(twin, under=unit)
    return twin


def pass_steps(game: Play, deal: Exchange) -> None:
    giver, new = deal.giver, deal.taker not in game.units
    taker = _twin(game, giver, deal.taker) if new else game.units[deal.taker]
    _blend(giver, taker)
    giver.steps -= deal.steps
    taker.steps += deal.steps
    if taker.dummy and taker.steps:
        taker.dummy = False
        game.state.secrets[taker.side].dummies_lifted += game.state.phase != "Set-up"
    how: Literal["split", "merge", "transfer"] = "split" if new else "transfer"
    if not giver.steps:
        how, stack = "merge", game.at(giver.hex)
        if stack and stack.index(giver) < stack.index(taker):  # or a merger could change who is masked (9.24)
            game.restack([taker if unit is giver else giver if unit is taker else unit for unit in stack])
        if giver.dummy:
            lift(game, giver)
        else:
            game.remove(giver)
    command.spend(game, deal.paid)
    game.tell(Reorganized(how, giver.id, taker.id, giver.hex, deal.paid))
    if how == "merge" and game.state.phase == "Mission":
        muster(game, giver.side)  # reinforcements may have been waiting for that counter (19.25)
    if game.state.phase != "Set-up":  # there a counter could be tried next to the enemy, and placed again
        look(game)


class Aside(Order):
    aside = True

    def unit(self, rest: Words) -> Unit | Refusal:
        named = self.at.named(self.side, rest[:1]) if rest else self.misread()
        return named if isinstance(named, Refusal) else named[0]

    def own(self) -> list[str]:
        return [unit.id for unit in self.at.of(self.side)]


class Exchanging(Aside):
    def deal(self, giver: Unit, rest: Words) -> Exchange | Refusal:
        raise NotImplementedError

    def after(self, giver: Unit, rest: Words) -> Iterable[str]:
        raise NotImplementedError

    def candidates(self, rest: Words) -> Iterable[str]:
        if not rest:
            return self.own()
        giver = self.unit(rest)
        return () if isinstance(giver, Refusal) else self.after(giver, rest[1:])

    def refusal(self, rest: Words) -> Refusal | None:
        giver = self.unit(rest)
        deal = giver if isinstance(giver, Refusal) else self.deal(giver, rest[1:])
        return deal if isinstance(deal, Refusal) else None

    def carry_out(self, game: Play, rest: Words) -> None:
        deal = self.deal(game.units[rest[0]], rest[1:])
        assert isinstance(deal, Exchange)
        pass_steps(game, deal)

    def alongside(self, giver: Unit) -> list[str]:
        units = self.at.units
        return [id for id in partners(self.at, giver) if id in units and units[id].hex == giver.hex]


class Split(Exchanging):
    word, usage = "split", "split UNIT STEPS [COUNTER]"

    def after(self, giver: Unit, rest: Words) -> Iterable[str]:
        spares = self.at.spares(self.at.type(giver))
        if not spares or len(rest) > 1:
            return ()
        return spares if rest else map(str, range(1, giver.steps))

    def deal(self, giver: Unit, rest: Words) -> Exchange | Refusal:
        if not 1 <= len(rest) <= 2 or rest[0] not in _COUNTS:
            return self.misread()
        spares = self.at.spares(self.at.type(giver))
        if _COUNTS[rest[0]] >= giver.steps:
            return Refusal("6.24", f"{giver.id} has too few steps to split off {rest[0]}.")
        if not spares or (rest[1:] and rest[1] not in spares):
            return Refusal("6.24", f"The spare counters for {giver.id} are: {', '.join(spares) or 'none'}.")
        return exchange(self.at, giver, rest[1] if rest[1:] else spares[0], _COUNTS[rest[0]])


class Merge(Exchanging):
    word, usage = "merge", "merge UNIT OTHER"

    def after(self, giver: Unit, rest: Words) -> Iterable[str]:
        return () if rest else self.alongside(giver)

    def deal(self, giver: Unit, rest: Words) -> Exchange | Refusal:
        if len(rest) != 1:
            return self.misread()
        other = self.unit(rest)
        return other if isinstance(other, Refusal) else exchange(self.at, giver, other.id, giver.steps)


class Transfer(Exchanging):
    word, usage = "transfer", "transfer UNIT COUNTER STEPS"

    def after(self, giver: Unit, rest: Words) -> Iterable[str]:
        if not rest:
            spares = [id for id in partners(self.at, giver) if id not in self.at.units]
            return self.alongside(giver) + [id for id in spares if id not in self.at.type(giver).ids]
        hopeful = len(rest) == 1 and isinstance(exchange(self.at, giver, rest[0], 1), Exchange)
        return map(str, range(1, giver.steps + 1)) if hopeful else ()

    def deal(self, giver: Unit, rest: Words) -> Exchange | Refusal:
        if len(rest) != 2 or rest[1] not in _COUNTS:
            return self.misread()
        return exchange(self.at, giver, rest[0], _COUNTS[rest[1]])


class Dummy(Aside):
    """With `swap` the steps go under the new counter, so that its name does not give the dummy away."""

    word, usage = "dummy", "dummy UNIT [swap]"

    def candidates(self, rest: Words) -> Iterable[str]:
        return ["swap"] * (len(rest) == 1) if rest else self.own() * (dummies_left(self.at, self.side) > 0)

    def refusal(self, rest: Words) -> Refusal | None:
        unit = self.unit(rest)
        if isinstance(unit, Refusal) or list(rest[1:]) not in ([], ["swap"]):
            return unit if isinstance(unit, Refusal) else self.misread()
        if self.at.type(unit).hq or not self.at.spares(self.at.type(unit)):
            return Refusal("6.41", f"There is no spare counter like {unit.id}.")
        if unit.hex in self.at.near(1 - self.side):
            return Refusal("6.42", "A dummy next to the enemy would be removed at once.")
        if dummies_left(self.at, self.side) <= 0:
            return Refusal("6.43", "Your dummy markers are in play, or out until the Bookkeeping Phase.")
        return regrouping_refusal(self.at, unit)

    def carry_out(self, game: Play, rest: Words) -> None:
        unit = game.units[rest[0]]
        twin = _twin(game, unit, game.spares(game.type(unit))[0])
        dummy, real = (unit, twin) if rest[1:] else (twin, unit)
        real.steps, real.dummy = unit.steps, unit.dummy
        dummy.steps, dummy.dummy = 0, True
        game.tell(Reorganized("split", unit.id, twin.id, unit.hex))


class Lift(Aside):
    word, usage = "lift", "lift DUMMY"

    def candidates(self, rest: Words) -> Iterable[str]:
        return () if rest else [unit.id for unit in self.at.of(self.side) if unit.dummy]

    def refusal(self, rest: Words) -> Refusal | None:
        return self.pick_refusal(rest, "6.42", "You have no dummy {}.")

    def carry_out(self, game: Play, rest: Words) -> None:
        game.tell(Disclosed(f"{rest[0]} is lifted: it was a dummy", "6.42", game.units[rest[0]].hex))
        lift(game, game.units[rest[0]])


class Top(Aside):
    word, usage = "top", "top UNIT"

    def candidates(self, rest: Words) -> Iterable[str]:
        return () if rest else [unit.id for hex in self.at.state.loose for unit in self.at.at(hex)]

    def refusal(self, rest: Words) -> Refusal | None:
        unit = self.unit(rest) if len(rest) == 1 else self.misread()
        if isinstance(unit, Refusal):
            return unit
        stack = self.at.at(unit.hex)
        if any(each.shot for each in stack):
            return Refusal("9.24", f"The units that fired from {label(unit.hex)} stay on top this turn.")
        if unit.hex not in self.at.state.loose:
            return Refusal("9.24", "A stack's order changes only as a unit joins it or is given a mission.")
        return Refusal("9.24", f"{unit.id} is on top already.") if stack[0] is unit else None

    def carry_out(self, game: Play, rest: Words) -> None:
        unit = game.units[rest[0]]
        game.restack(with_top(game.at(unit.hex), unit))
        game.tell(Announced(f"{unit.id} goes to the top of {label(unit.hex)}", "9.24", unit.hex))


class Pay(Aside):
    """Which sources NATO's command points are to come from, where there is a choice (5.34)."""

    word, usage = "pay", "pay SOURCE... | pay auto"

    def candidates(self, rest: Words) -> Iterable[str]:
        if self.side != NATO or (rest and self.refusal(rest)):
            return ()
        return [each for each in [*command.allowances(self.at, NATO), "auto"] if each not in rest]

    def refusal(self, rest: Words) -> Refusal | None:
        if self.side != NATO:
            return Refusal("5.22", "The Pact pays for its missions as it plots them.")
        sources = command.allowances(self.at, NATO)
        if list(rest) == ["auto"] or (rest and all(source in sources for source in rest)):
            return None
        return Refusal("5.34", f"The sources are: {', '.join(sources)}; or say auto.")

    def carry_out(self, game: Play, rest: Words) -> None:
        game.state.secrets[NATO].payers = [source for source in dict.fromkeys(rest) if source != "auto"]


ANY_TIME: tuple[type[Order], ...] = (Split, Merge, Transfer, Dummy, Lift, Top, Pay)
