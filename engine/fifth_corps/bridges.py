"""Destroying bridges, and the engineers who repair them (16.1, 16.23)."""

from collections.abc import Iterable
from fractions import Fraction
from math import prod
from typing import NamedTuple

from engine.core.bridges import Bridge, ends, read_bridge
from engine.core.decisions import Words
from engine.core.dice import Request
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.news import Announced
from engine.core.sharing import lazy
from engine.core.steps import SideField
from engine.core.verbs import ALL
from engine.fifth_corps.events import Demolition
from engine.fifth_corps.play import Do, Order, Play, RollFor
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Unit

CLOSE, LONG = "close", "long"
AGAIN = "again"
LONGEST_LIST = 6  # no more are offered one by one, lest the order grow too long; more are accepted


def demolishable(at: Situation) -> list[Bridge]:
    """The bridges of West Germany, standing or not."""
    return list(at.theatre.bridges)


def target_refusal(at: Situation, side: Side, bridge: Bridge) -> Refusal | None:
    if bridge not in at.theatre.bridges:
        if ends(bridge) not in at.board.bridges:
            return Refusal("16.1", f"There is no bridge at {bridge}.")
        return Refusal("16.1", f"The bridge {bridge} is not in West Germany.")
    if bridge in at.state.blown:
        return Refusal("16.13", f"The bridge {bridge} is down already.")
    if bridge in at.state.tallies[side].repaired:
        return Refusal("16.23", f"You repaired the bridge {bridge}, so only the enemy may destroy it.")
    return None


def attempts(at: Situation, side: Side, bridge: Bridge) -> list[str]:
    """Those that are open to a side now, the better first."""
    if target_refusal(at, side, bridge):
        return []
    tally, beside = at.state.tallies[side], not at.camps[side].hexes.isdisjoint(ends(bridge))
    return [CLOSE] * (beside and bridge not in tally.close_tries) + [LONG] * (bridge not in tally.long_tries)


def attemptable(at: Situation, side: Side) -> list[Bridge]:
    """Every bridge that has `attempts`, found all at once."""
    tally, spans = at.state.tallies[side], at.theatre.bridges
    standing, own = spans.keys() - at.state.blown - {*tally.repaired}, at.camps[side].hexes
    tried = standing.intersection(tally.long_tries)
    close = [bridge for bridge in tried.difference(tally.close_tries) if not own.isdisjoint(spans[bridge])]
    return sorted([*standing - tried, *close])


def attempt_refusal(at: Situation, side: Side, bridge: Bridge) -> Refusal | None:
    if attempts(at, side, bridge):
        return None
    if bridge in at.state.tallies[side].close_tries:
        tried = Refusal("16.11", f"You have made this turn's attempts on {bridge}.")
    else:
        tried = Refusal("16.12", f"{bridge} was tried from afar this turn, and you have no unit by it.")
    return target_refusal(at, side, bridge) or tried


def _needed(at: Situation, attempt: str) -> int:
    return at.theatre.charts.rolls[f"{attempt} demolition"].value


class BridgeRow(NamedTuple):
    bridge: Bridge
    river: str
    blown: bool
    attempts: list[str]
    chance: Fraction  # that those attempts bring it down
    again: bool
    refusal: Refusal | None


def rows(at: Situation, side: Side) -> list[BridgeRow]:
    named = at.board.data.hexsides.get("bridge", {})
    rivers = {read_bridge(word): river for river, words in named.items() for word in words.split()}
    found = []
    for bridge in demolishable(at):
        tries, again = attempts(at, side, bridge), bridge in at.state.secrets[side].demolitions
        chance = Fraction(1) - prod(1 - Fraction(_needed(at, each), 6) for each in tries)
        blown, refusal = bridge in at.state.blown, attempt_refusal(at, side, bridge)
        found.append(BridgeRow(bridge, rivers.get(bridge, ""), blown, tries, chance, again, refusal))
    return found


class _Picking(Order):
    """Any number of bridges, or all that are on offer."""

    exact = True

    def offered(self) -> list[Bridge]:
        raise NotImplementedError

    @lazy
    def on_offer(self) -> list[Bridge]:
        return self.offered()

    def picked(self, words: Words) -> list[Bridge] | Refusal:
        if list(words) == [ALL]:
            return self.on_offer or Refusal("16.1", f"There is no bridge to {self.word}.")
        bridges = [*filter(None, map(read_bridge, words))]
        return list(dict.fromkeys(bridges)) if bridges and len(bridges) == len(words) else self.misread()

    def candidates(self, rest: Words) -> list[str]:
        return [] if AGAIN in rest or len(rest) >= LONGEST_LIST else self.more_of(self.on_offer, rest)


class Blow(_Picking):
    """Makes every attempt that is open. With `again` they are renewed each turn until the bridge is down."""

    word, usage = "blow", "blow HEX/HEX...|all [again]"

    def offered(self) -> list[Bridge]:
        return attemptable(self.at, self.side)

    def leads(self, rest: Words) -> bool:
        if rest:
            return super().leads(rest)
        state, tally = self.at.state, self.at.state.tallies[self.side]
        spared = len(state.blown) + len(tally.repaired) + len(tally.long_tries) < len(self.at.theatre.bridges)
        return spared or bool(self.on_offer)  # 16.12: any other may be tried from afar

    def read(self, rest: Words) -> tuple[list[Bridge] | Refusal, bool]:
        again = AGAIN in rest[-1:]
        return self.picked(rest[: len(rest) - again]), again

    def refusal(self, rest: Words) -> Refusal | None:
        if rest and all(map(self.on_offer.__contains__, rest)):
            return None
        bridges, again = self.read(rest)
        if isinstance(bridges, Refusal):
            return bridges
        if ALL in rest:  # they are all on offer
            return None
        check = target_refusal if again else attempt_refusal
        return next(filter(None, (check(self.at, self.side, bridge) for bridge in bridges)), None)

    def candidates(self, rest: Words) -> list[str]:
        return super().candidates(rest) + [AGAIN] * (AGAIN not in rest and not self.refusal(rest))

    def reversible(self, rest: Words) -> bool:
        return False

    def carry_out(self, game: Play, rest: Words) -> None:
        bridges, again = self.read(rest)
        assert isinstance(bridges, list)
        if again:
            secrets = game.state.secrets[self.side]
            secrets.demolitions = sorted({*secrets.demolitions, *bridges})
        _try(game, self.side, bridges)


class Spare(_Picking):
    word, usage, aside = "spare", "spare HEX/HEX...|all", True

    def offered(self) -> list[Bridge]:
        return list(self.at.state.secrets[self.side].demolitions)

    def refusal(self, rest: Words) -> Refusal | None:
        bridges = self.picked(rest)
        if isinstance(bridges, Refusal):
            return bridges
        unlisted = [bridge for bridge in bridges if bridge not in self.offered()]
        return Refusal("16.1", f"{unlisted[0]} is not being tried each turn.") if unlisted else None

    def carry_out(self, game: Play, rest: Words) -> None:
        bridges = self.picked(rest)
        assert isinstance(bridges, list)
        game.state.secrets[self.side].demolitions = [each for each in self.offered() if each not in bridges]


def _try(game: Play, side: Side, bridges: Iterable[Bridge]) -> None:
    game.push(*(Demolish(side, bridge) for bridge in bridges if attempts(game, side, bridge)))


class Demolish(RollFor, tag="demolition roll"):
    side: SideField
    bridge: Bridge

    def request(self, game: Play) -> Request:
        close = CLOSE in attempts(game, self.side, self.bridge)
        return Request(f"Demolition of the bridge {self.bridge}", "16.11" if close else "16.12")

    def rolled(self, game: Play, die: int) -> None:
        state, close = game.state, CLOSE in attempts(game, self.side, self.bridge)
        tally, needed = state.tallies[self.side], _needed(game, CLOSE if close else LONG)
        (tally.close_tries if close else tally.long_tries).append(self.bridge)
        game.tell(Demolition(game.sides[self.side], self.bridge, close, die, needed))
        if die > needed:
            _try(game, self.side, [self.bridge])
            return
        state.blown.append(self.bridge)
        state.newly_blown.append(self.bridge)
        for tally, secrets in zip(state.tallies, state.secrets, strict=True):
            for listed in (tally.repaired, secrets.demolitions):
                while self.bridge in listed:
                    listed.remove(self.bridge)


class TryAgain(Do, tag="try bridges again"):
    def run(self, game: Play) -> None:
        if game.initial:
            _try(game, game.phasing, game.state.secrets[game.phasing].demolitions)


def repairs(at: Situation) -> dict[Bridge, Unit]:
    """16.23: the bridges that engineers will have mended if the turn ends as things stand."""
    working = {
        unit.hex: unit
        for unit in at.state.units
        if unit.hex and at.type(unit).engineer and not unit.stirred
        if not any(at.held_by(near, 1 - unit.side) for near in at.ground.links[unit.hex])
    }
    old = (bridge for bridge in at.state.blown if bridge not in at.state.newly_blown)
    return {bridge: working[hex] for bridge in old for hex in ends(bridge) if hex in working}


def end_turn(game: Play) -> None:
    state = game.state
    for bridge, unit in repairs(game).items():
        state.blown.remove(bridge)
        state.tallies[unit.side].repaired.append(bridge)
        game.tell(Announced(f"{unit.id} has repaired the bridge {bridge}", "16.23", unit.hex))
    state.newly_blown = []
    for tally in state.tallies:
        tally.close_tries, tally.long_tries = [], []
