"""Artillery-delivered mines (29.3)."""

from collections.abc import Iterable

from engine.air_and_armor import hazards, support
from engine.air_and_armor.acquisition import Acquire, Conceal
from engine.air_and_armor.interdiction import Shelling
from engine.air_and_armor.mines import MineAttack
from engine.air_and_armor.play import Do, Play
from engine.air_and_armor.scenario import NATIONS, PACT
from engine.air_and_armor.state import Unit
from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.eyes import only
from engine.core.hexes import Hex, label
from engine.core.news import Announced

DUMMY = "dummy"


class MineStrike(Shelling):
    word, usage = "adm", "adm HEX GUN [dummy]"

    def gun_refusal(self, gun: Unit) -> Refusal | None:
        kind = self.at.type(gun)
        if not kind.adm:
            return Refusal("29.36" if self.side == PACT else "29.37", f"{gun.id} cannot deliver mines.")
        if gun.dummy:
            return Refusal("6.42", f"{gun.id} is a dummy, and has no mines to fire.")
        if support.points_left(self.at, self.side, "adm", kind.nation) < 1:
            return Refusal("29.31", f"No {NATIONS[kind.nation]} ADM point is left.")
        return None

    def hex_refusal(self, hex: Hex) -> Refusal | None:
        at = self.at
        if hex in at.theatre.built_up:
            return Refusal("29.34", "Mines are not fired into a town or a city.")
        if hazards.minefield(at, hex):
            return Refusal("29.14", f"{label(hex)} has a minefield already.")
        return None

    def doubtful(self) -> Iterable[Hex]:
        return [*super().doubtful(), *self.at.theatre.built_up, *(each.hex for each in self.at.state.mines)]

    def candidates(self, rest: Words) -> Iterable[str]:
        return super().candidates(rest) if len(rest) < 2 else [DUMMY] * (len(rest) == 2)

    def refusal(self, rest: Words) -> Refusal | None:
        if list(rest[2:]) not in ([], [DUMMY]):
            return self.misread()
        return super().refusal(rest[:2])

    def reversible(self, rest: Words) -> bool:
        return not self.at.held_by(int(rest[0]), 1 - self.side)

    def carry_out(self, game: Play, rest: Words) -> None:
        hex, gun = int(rest[0]), game.units[rest[1]]
        gun.fired = gun.shot = True  # 29.33, 9.24
        support.spend(game, self.side, "adm", game.type(gun).nation)
        hazards.lay(game.state, hex, self.side, bool(rest[2:]))
        game.tell(Announced(f"{gun.id} fires mines into {label(hex)}, for 1 ADM point", "29.33", hex))
        if rest[2:]:
            game.tell(Announced("That minefield is a dummy", "29.13", hex), only(self.side))
        if game.held_by(hex, 1 - self.side):
            game.push(Acquire(self.side, hex), MinesFall(hex), Conceal())


class MinesFall(Do, tag="mines fall"):
    """29.35."""

    hex: Hex

    def run(self, game: Play) -> None:
        if self.hex in game.state.acquired:
            game.push(MineAttack(self.hex, [unit.id for unit in game.at(self.hex)]))
