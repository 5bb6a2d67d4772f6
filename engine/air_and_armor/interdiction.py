"""Interdiction strikes (26.1, 26.2). What they do to a move is in `travel`."""

from collections.abc import Iterable, Iterator, Sequence

from engine.air_and_armor import hazards, targeting
from engine.air_and_armor.play import Order, Play
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.state import MOST_INTERDICTION, Interdiction, Unit
from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.eyes import only
from engine.core.hexes import Hex, label, parse_hex
from engine.core.news import Announced


def _divisor(at: Situation, guns: Sequence[Unit]) -> int:
    return 2 if at.type(guns[0]).nation == "US" else 4


def value(at: Situation, guns: Sequence[Unit], hex: Hex) -> int:
    return min(MOST_INTERDICTION, int(targeting.gun_strength(at, guns, hex) // _divisor(at, guns)))


class Shelling(Order):
    """A strike by guns at a hex that may be empty: `WORD HEX GUN...`."""

    def gun_refusal(self, gun: Unit) -> Refusal | None:
        return None

    def hex_refusal(self, hex: Hex) -> Refusal | None:
        raise NotImplementedError

    def battery(self, rest: Words) -> list[Unit] | Refusal:
        at, hex = self.at, parse_hex(rest[0]) if len(rest) > 1 else None
        if hex is None:
            return self.misread()
        if hex not in at.board.hexes:
            return Refusal("19.11", f"{label(hex)} is not in play.")
        guns = self.hex_refusal(hex) or at.named(self.side, rest[1:])
        if isinstance(guns, Refusal):
            return guns
        refusal = targeting.battery_refusal(at, guns, hex)
        return refusal or next(filter(None, map(self.gun_refusal, guns)), None) or guns

    def doubtful(self) -> Iterable[Hex]:
        """The only hexes that can have a `hex_refusal`."""
        return self.at.front(self.side).held

    def _fields(self) -> Iterator[frozenset[Hex]]:
        able = (gun for gun in targeting.unfired(self.at, self.side) if not self.gun_refusal(gun))
        return targeting.fields_of_fire(self.at, able)

    def targets(self) -> set[Hex]:
        hexes = set[Hex]().union(*self._fields())
        hexes -= {hex for hex in hexes.intersection(self.doubtful()) if self.hex_refusal(hex)}
        return hexes

    def leads(self, rest: Words) -> bool:
        if rest:
            return super().leads(rest)
        return any(not self.hex_refusal(hex) for field in self._fields() for hex in field)

    def candidates(self, rest: Words) -> Iterable[str]:
        if not rest:
            return map(label, sorted(self.targets()))
        hopeless = len(rest) > 1 and self.refusal(rest)
        return (
            ()
            if hopeless
            else [gun.id for gun in targeting.unfired(self.at, self.side) if gun.id not in rest]
        )

    def choices(self, rest: Words) -> list[str]:
        return super().choices(rest) if rest else list(self.candidates(rest))

    def refusal(self, rest: Words) -> Refusal | None:
        guns = self.battery(rest)
        return guns if isinstance(guns, Refusal) else None


class Interdict(Shelling):
    word, usage = "interdict", "interdict HEX GUN..."

    def hex_refusal(self, hex: Hex) -> Refusal | None:
        ours = self.at.held_by(hex, self.side)
        return Refusal("26.5", f"{label(hex)} holds friendly units.") if ours else None

    def carry_out(self, game: Play, rest: Words) -> None:
        hex, guns = int(rest[0]), [game.units[id] for id in rest[1:]]
        strength, worth = targeting.gun_strength(game, guns, hex), value(game, guns, hex)
        for gun in guns:
            gun.fired = gun.shot = True  # 26.1, 9.24
        if marker := hazards.interdiction(game, hex, 1 - self.side):
            marker.value, marker.shown = max(marker.value, worth), False
        elif worth:
            marker = Interdiction(hex, self.side, worth)
            game.state.interdictions.append(marker)
        outcome = "" if marker else ", too weak to matter"
        game.tell(Announced(f"Interdiction of {label(hex)} by {', '.join(rest[1:])}{outcome}", "26.2", hex))
        sums = f"Strength {strength:g} / {_divisor(game, guns)}, at most {MOST_INTERDICTION} -> value {worth}"
        game.tell(Announced(sums, "26.2", hex), only(self.side))
