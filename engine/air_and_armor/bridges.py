"""Bridge destruction (16)."""

from collections.abc import Iterable

from engine.air_and_armor.events import BridgeAttacked
from engine.air_and_armor.play import D10, Order, Play, RollFor
from engine.air_and_armor.scenario import NATO
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.state import PRE_GAME_PHASE
from engine.air_and_armor.sums import bridge_hits
from engine.core.bridges import Bridge, read_bridge
from engine.core.decisions import Words
from engine.core.dice import Request
from engine.core.errors import Refusal
from engine.core.hexes import Hex
from engine.core.sharing import lazy
from engine.core.verbs import ALL


def hits_to_destroy(at: Situation, bridge: Bridge) -> int:
    return bridge_hits(bridge in at.state.military)


def destroy(game: Play, bridge: Bridge) -> None:
    state = game.state
    if bridge in state.military:
        state.military.remove(bridge)
        return
    state.blown.append(bridge)
    if bridge not in state.disarmed:
        state.disarmed.append(bridge)  # one that is rebuilt has no charges


def disarm(game: Play, hex: Hex) -> None:
    """16.1: the Pact has been at one end of each of this hex's bridges."""
    for way in game.ground.ways(hex).values():
        if way.hexside and way.hexside in game.ground.bridges and way.hexside not in game.state.disarmed:
            game.state.disarmed.append(way.hexside)


def charged(at: Situation) -> list[Bridge]:
    """The bridges whose set charges may still be tried."""
    gone = {*at.state.blown, *at.state.disarmed}
    return [each for each in at.ground.bridges if each not in gone]


class BridgeList(Order):
    """An order that takes any number of bridges, or all that it could."""

    exact = True

    def offered(self) -> list[Bridge]:
        raise NotImplementedError

    @lazy
    def _offered(self) -> list[Bridge]:
        return self.offered()

    def why_not(self, bridge: Bridge) -> Refusal:
        raise NotImplementedError

    def bridges(self, rest: Words) -> list[Bridge]:
        return (
            self._offered
            if list(rest) == [ALL]
            else list(dict.fromkeys(read_bridge(word) or word for word in rest))
        )

    def candidates(self, rest: Words) -> Iterable[str]:
        return self.more_of(self._offered, rest)

    def refusal(self, rest: Words) -> Refusal | None:
        offered = set(self._offered)
        if rest and offered.issuperset(rest):  # each is spelt as it was offered
            return None
        named = self.bridges(rest)
        if not named:
            return self.why_not("any bridge") if rest else self.misread()
        return next((self.why_not(bridge) for bridge in named if bridge not in offered), None)


class Blow(BridgeList):
    word, usage = "blow", "blow BRIDGE... | blow all"

    def offered(self) -> list[Bridge]:
        return [] if self._too_soon() else charged(self.at)

    def why_not(self, bridge: Bridge) -> Refusal:
        return self._too_soon() or Refusal("16.1", f"No set charge is left to try at {bridge}.")

    def _too_soon(self) -> Refusal | None:
        state, theatre = self.at.state, self.at.theatre
        if self.side != NATO or not state.missions_run or state.phase == PRE_GAME_PHASE:
            return Refusal("16.1", "Only NATO fires set charges, and only after one of its missions.")
        if state.turn < (first := theatre.armies[NATO].charges_from):
            return Refusal(theatre.scenario.case, f"No set charge is ready before turn {first}.")
        return None

    def reversible(self, rest: Words) -> bool:
        return False

    def carry_out(self, game: Play, rest: Words) -> None:
        game.push(*map(RollCharge, self.bridges(rest)))


class RollCharge(RollFor, tag="charge"):
    bridge: Bridge

    def request(self, game: Play) -> Request:
        return Request(f"Set charge at {self.bridge}", "16.1", D10)

    def rolled(self, game: Play, die: int) -> None:
        game.state.disarmed.append(self.bridge)
        if die > 1:
            destroy(game, self.bridge)
        game.tell(BridgeAttacked("charge", self.bridge, die, die > 1))
