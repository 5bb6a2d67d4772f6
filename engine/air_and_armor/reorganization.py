"""Splits, merges, transfers and dummies (6.2, 6.4), which fit into any decision."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import takewhile
from typing import Literal, NamedTuple

from msgspec.structs import replace

from engine.air_and_armor import command
from engine.air_and_armor.asides import Aside, Pay, Top
from engine.air_and_armor.counters import MOST_STEPS, UnitType
from engine.air_and_armor.events import Reorganized
from engine.air_and_armor.intelligence import lift, look
from engine.air_and_armor.play import Order, Play
from engine.air_and_armor.reinforcements import borrowable, muster, unmuster
from engine.air_and_armor.scenario import NATO
from engine.air_and_armor.set_up_limits import regrouping_refusal
from engine.air_and_armor.shattering import steps_of
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.state import PRE_GAME_PHASE, Unit
from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.news import Disclosed
from engine.core.sharing import lazy

_COUNTS = {str(count): count for count in range(1, MOST_STEPS + 1)}


class Exchange(NamedTuple):
    giver: Unit
    taker: str  # a unit, or a spare counter
    steps: int
    paid: list[str]


def dummies_left(at: Situation, side: Side) -> int:
    in_play = len([unit for unit in at.of(side) if unit.dummy])
    return at.theatre.kit.counters.dummies - in_play - at.state.secrets[side].dummies_lifted


def partners(at: Situation, giver: Unit) -> list[str]:
    """The counters, in play or spare, with a unit's type and values (6.21, 6.26)."""
    return [id for kind in at.theatre.alike[at.type(giver)] for id in kind.ids if id != giver.id]


def _in_turn(at: Situation) -> bool:
    return at.state.planned >= at.state.turn and at.state.phase not in ("Set-up", PRE_GAME_PHASE)


def _fee(at: Situation) -> int:
    return 2 if at.night else 1  # 6.26, 18.3


def exchange(at: Situation, giver: Unit, taker: str, steps: int) -> Exchange | Refusal:
    kind, other = at.theatre.type_of[giver.id], at.theatre.type_of.get(taker)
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
    if not giver.hex or not _in_turn(at):
        return Refusal("6.26", "Steps change their designation only on the map, once the turn is under way.")
    purse, cost = command.purse(at), _fee(at)
    paid = purse.pay(purse.serving(other, giver.hex), cost)
    if paid is None:
        return Refusal("6.26", f"That takes {cost} CP from off the map or from an HQ superior to {taker}.")
    return Exchange(giver, taker, steps, list(paid))


def _takers(at: Situation, giver: Unit) -> Iterator[str]:
    """The counters that could take one of its steps now."""
    return (id for id in partners(at, giver) if isinstance(exchange(at, giver, id, 1), Exchange))


def least_part(at: Situation, unit: Unit) -> Unit | None:
    """The unit as it would be with one step, if there is a counter that could take some of the others."""
    divisible = unit.steps > 1 and (any(_takers(at, unit)) or borrowable(at, unit))
    return replace(unit, steps=1) if divisible else None


def rescuable(at: Situation) -> list[str]:
    """14.14: NATO's brigades that transfers might lift above their shatter values."""

    def gives(unit: Unit, brigade: str) -> bool:
        fit = at.type(unit).counts_for_shatter and at.type(unit).parent != brigade
        return fit and any(at.theatre.type_of[id].parent == brigade for id in _takers(at, unit))

    found = []
    for each in at.theatre.parents.values():
        if (
            each.side == NATO
            and each.shatter is not None
            and (short := each.shatter - steps_of(at, each.id)) >= 0
        ):
            found += [each.id] * (sum(unit.steps for unit in at.on_map(NATO) if gives(unit, each.id)) > short)
    return found


def _blend(a: Unit, b: Unit) -> None:
    """6.25: both take the worse of each state. Contamination goes only with the steps, to `b` (27.42)."""
    b.contaminated |= a.contaminated
    for name in ("used", "fired", "shot", "disrupted", "jammed", "spent", "waited", "worked"):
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
    if deal.taker in borrowable(game, deal.giver):
        unmuster(game, game.units[deal.taker])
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


def _company(at: Situation, side: Side) -> dict[str, list[Unit]]:
    """For each unit that is not alone, those in the same place that are of its kind, itself included."""
    type_of, alike, stacks = at.theatre.type_of, at.theatre.alike, at.stacks
    found: dict[Hashable, list[Unit]] = {}
    for unit in at.of(side):
        if (not unit.hex or len(stacks[unit.hex]) > 1) and not (kind := type_of[unit.id]).hq:
            place = unit.hex or -unit.force, alike[kind][0] if side == NATO else kind
            found.setdefault(place, []).append(unit)
    return dict(sorted([(unit.id, units) for units in found.values() if len(units) > 1 for unit in units]))


class Exchanging(Aside):
    def givers(self) -> Iterable[str]:
        """The units that have words to come `after` them."""
        raise NotImplementedError

    def deal(self, giver: Unit, rest: Words) -> Exchange | Refusal:
        raise NotImplementedError

    def after(self, giver: Unit, rest: Words) -> Iterable[str]:
        raise NotImplementedError

    def candidates(self, rest: Words) -> Iterable[str]:
        if not rest:
            return self.givers()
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

    def company(self) -> dict[str, list[Unit]]:
        return self.at.while_unmoved(self.side, "company", lambda: _company(self.at, self.side))

    def takes(self, giver: Unit, taker: str, steps: int) -> bool:
        return isinstance(exchange(self.at, giver, taker, steps), Exchange)

    def has_taker(self, giver: Unit, company: Iterable[Unit], steps: int) -> bool:
        roomy = [unit.id for unit in company if unit.steps + steps <= MOST_STEPS and unit is not giver]
        return steps <= giver.steps and bool(roomy) and any(self.takes(giver, id, steps) for id in roomy)

    def alongside(self, giver: Unit, steps: int) -> list[str]:
        """The units in play that could take so many steps."""
        company = [unit.id for unit in self.company().get(giver.id, ())]
        return [id for id in partners(self.at, giver) if id in company and self.takes(giver, id, steps)]


class Split(Exchanging):
    word, usage = "split", "split UNIT STEPS [COUNTER]"

    def _able(self, units: Iterable[Unit]) -> Iterator[str]:
        at = self.at
        able = (u for u in units if u.steps > 1 and (at.has_spare(u) or borrowable(at, u)))
        return (u.id for u in able if not regrouping_refusal(at, u))

    def givers(self) -> Iterable[str]:
        return self._able(self.at.of(self.side))

    def after(self, giver: Unit, rest: Words) -> Iterable[str]:
        if len(rest) > 1 or not any(self._able([giver])):
            return ()
        counts = list(_COUNTS)[: giver.steps - 1]
        if not rest:
            return counts
        return self.at.spares(self.at.type(giver)) + borrowable(self.at, giver) if rest[0] in counts else ()

    def deal(self, giver: Unit, rest: Words) -> Exchange | Refusal:
        if not 1 <= len(rest) <= 2 or rest[0] not in _COUNTS:
            return self.misread()
        spares = self.at.spares(self.at.type(giver))
        if _COUNTS[rest[0]] >= giver.steps:
            return Refusal("6.24", f"{giver.id} has too few steps to split off {rest[0]}.")
        waiting = borrowable(self.at, giver)
        if rest[1:] and rest[1] in waiting:
            return Exchange(giver, rest[1], _COUNTS[rest[0]], [])
        if not spares or (rest[1:] and rest[1] not in spares):
            reason = f"The spare counters for {giver.id} are: {', '.join(spares) or 'none'}."
            hint = f" Name {' or '.join(waiting)} to take it from the reinforcements."
            return Refusal("6.24", reason + hint * bool(waiting))
        return exchange(self.at, giver, rest[1] if rest[1:] else spares[0], _COUNTS[rest[0]])


class Merge(Exchanging):
    word, usage = "merge", "merge UNIT OTHER"

    def givers(self) -> Iterable[str]:
        for id, company in self.company().items():
            if self.has_taker(unit := self.at.units[id], company, unit.steps):
                yield id

    def after(self, giver: Unit, rest: Words) -> Iterable[str]:
        return () if rest else self.alongside(giver, giver.steps)

    def deal(self, giver: Unit, rest: Words) -> Exchange | Refusal:
        if len(rest) != 1:
            return self.misread()
        other = self.unit(rest)
        return other if isinstance(other, Refusal) else exchange(self.at, giver, other.id, giver.steps)


class Transfer(Exchanging):
    word, usage = "transfer", "transfer UNIT COUNTER STEPS"

    def givers(self) -> Iterable[str]:
        company, renamed = self.company(), self._renaming
        for unit in self.at.of(self.side) if renamed else map(self.at.units.__getitem__, company):
            if (renamed and any(renamed(unit))) or (
                unit.id in company and self.has_taker(unit, company[unit.id], 1)
            ):
                yield unit.id

    @lazy
    def _renaming(self) -> Callable[[Unit], Iterator[UnitType]] | None:
        """The other designations with a spare counter to which a unit could pass steps, if any can (6.26)."""
        at = self.at
        if self.side != NATO or not _in_turn(at) or not (purse := command.purse(at)).sources:
            return None
        fee, alike, type_of = _fee(at), at.theatre.alike, at.theatre.type_of

        def kinds(giver: Unit) -> Iterator[UnitType]:
            own = type_of[giver.id]
            if giver.hex and giver.steps and not own.hq:
                for kind in alike[own]:
                    point = kind is not own and purse.serving(kind, giver.hex)
                    if point and purse.pay(point, fee) and not at.units.keys() >= kind.counters:
                        yield kind

        return kinds

    def after(self, giver: Unit, rest: Words) -> Iterable[str]:
        if not rest:
            kinds = renamed(giver) if (renamed := self._renaming) else ()
            return self.alongside(giver, 1) + [id for kind in kinds for id in self.at.spares(kind)]
        counts = list(_COUNTS)[: giver.steps] if len(rest) == 1 else []
        return takewhile(lambda count: self.takes(giver, rest[0], _COUNTS[count]), counts)

    def deal(self, giver: Unit, rest: Words) -> Exchange | Refusal:
        if len(rest) != 2 or rest[1] not in _COUNTS:
            return self.misread()
        return exchange(self.at, giver, rest[0], _COUNTS[rest[1]])


class Dummy(Aside):
    """With `swap` the steps go under the new counter, so that its name does not give the dummy away."""

    word, usage = "dummy", "dummy UNIT [swap]"

    def candidates(self, rest: Words) -> Iterable[str]:
        at = self.at
        if rest:
            return ["swap"] * (len(rest) == 1 and not self.refusal(rest))
        if (left := dummies_left(at, self.side)) <= 0:
            return ()
        return (unit.id for unit in at.of(self.side) if at.has_spare(unit) and not self._bar(unit, left))

    def refusal(self, rest: Words) -> Refusal | None:
        unit = self.unit(rest)
        if isinstance(unit, Refusal) or list(rest[1:]) not in ([], ["swap"]):
            return unit if isinstance(unit, Refusal) else self.misread()
        if not self.at.has_spare(unit):
            return Refusal("6.41", f"There is no spare counter like {unit.id}.")
        return self._bar(unit, dummies_left(self.at, self.side))

    def _bar(self, unit: Unit, markers: int) -> Refusal | None:
        if unit.hex in self.at.near(1 - self.side):
            return Refusal("6.42", "A dummy next to the enemy would be removed at once.")
        if markers <= 0:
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
        if game.state.phase == "Mission":
            muster(game, self.side)  # reinforcements may have been waiting for that counter (19.25)


ANY_TIME: tuple[type[Order], ...] = (Split, Merge, Transfer, Dummy, Lift, Top, Pay)
