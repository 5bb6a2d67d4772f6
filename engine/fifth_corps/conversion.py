"""Converting units to airmobile status, and back (13.1)."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.hexes import label
from engine.core.names import counted
from engine.core.news import Announced
from engine.fifth_corps import adm
from engine.fifth_corps.friction import finish
from engine.fifth_corps.operations import averaging_refusal, restricted
from engine.fifth_corps.play import Order, Play
from engine.fifth_corps.scenario import NATO, Nation
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Conversion, Unit


def spare_counters(at: Situation, nation: Nation) -> list[str]:
    return [id for id in at.theatre.substitutes.get(nation, ()) if id not in at.units]


def goes_on(at: Situation, unit: Unit) -> bool:
    """Whether its substitutes would take over a move. A reinforcement's have no place in a column (17.2)."""
    return unit.stage == "active" and unit.id not in at.state.sky.newcomers


def conversion_refusal(at: Situation, unit: Unit) -> Refusal | None:
    needed = at.type(unit).substitutes
    if not needed or not unit.hex:
        return Refusal("13.1", f"{unit.id} is not a unit on the map that can become airmobile.")
    if restricted(at, unit):
        return Refusal("36.61", f"{unit.id} is not yet mobilized.")
    if not goes_on(at, unit) and (refusal := averaging_refusal(at, unit.hex)):
        return refusal
    spare = spare_counters(at, at.member(unit).nation)
    if len(spare) < needed:
        return Refusal(
            "13.1", f"{unit.id} needs {counted(needed, 'substitute')}, and there are {len(spare)}."
        )
    if unit.level + unit.owes > min(at.type(unit).maximum, at.theatre.members[spare[0]].type.maximum):
        return Refusal("13.1", f"{unit.id} has more Friction Points than a substitute can bear.")
    return None


def homecomers(at: Situation, conversion: Conversion) -> list[Unit]:
    """The substitutes in its hex that could re-form it: its own first, then those of a like regiment."""
    members = at.theatre.members
    own, like = members[conversion.parent], list[str]()
    for other in at.state.sky.conversions if own.type.regiment else ():
        if (members[other.parent].type, members[other.parent].nation) == (own.type, own.nation):
            like += other.substitutes
    units = at.alive(dict.fromkeys([*conversion.substitutes, *like]))
    return [unit for unit in units if unit.hex == conversion.hex][: own.type.substitutes]


def _exchange(game: Play, old: Sequence[Unit], ids: Sequence[str], verb: str) -> None:
    """The new counters are no fresher than the old, and no more free to act."""
    worst, sky = max(old, key=lambda unit: unit.level), game.state.sky
    adm.hand_over(game, old, ids)
    flipped, stage = any(unit.flipped for unit in old), max(unit.stage for unit in old)
    new = any(unit.id in sky.newcomers for unit in old)
    # A substitute counter may have stood for other troops earlier in the phase.
    sky.flown = [id for id in sky.flown if id not in ids]
    sky.newcomers = [id for id in sky.newcomers if id not in ids] + [*ids] * new
    for unit in old:
        game.remove(unit)
    for id in ids:
        game.add(replace(worst, id=id, flipped=flipped, stage=stage, stunned=any(u.stunned for u in old)))
    news = f"{', '.join(unit.id for unit in old)} {verb} {', '.join(ids)} in {label(worst.hex)}"
    game.tell(Announced(news, "13.1", worst.hex))


class Convert(Order):
    """It may be done at any time, and so in the middle of a move."""

    word, usage, aside = "convert", "convert UNIT", True

    def candidates(self, rest: Words) -> Iterable[str]:
        units = () if rest else self.at.having(self.side, "substitutes")
        at, spare = (
            self.at,
            {nation: len(spare_counters(self.at, nation)) for nation in self.at.theatre.substitutes},
        )
        return (u.id for u in units if u.hex and at.type(u).substitutes <= spare.get(at.member(u).nation, 0))

    def refusal(self, rest: Words) -> Refusal | None:
        units = self.at.named(self.side, rest) if len(rest) == 1 else self.misread()
        return units if isinstance(units, Refusal) else conversion_refusal(self.at, units[0])

    def carry_out(self, game: Play, rest: Words) -> None:
        unit = game.units[rest[0]]
        if unit.stage == "active" and not goes_on(game, unit):
            finish(game, [unit])
        ids = spare_counters(game, game.member(unit).nation)[: game.type(unit).substitutes]
        game.state.sky.conversions.append(Conversion(unit.id, ids, unit.hex))
        for shot in game.state.secrets[NATO].plots:  # 24.4: it was meant for the counter's last troops
            shot.cancelled |= shot.target in ids
        _exchange(game, [unit], ids, "converts to")


class Reconvert(Order):
    word, usage, aside = "reconvert", "reconvert UNIT", True

    def conversions(self) -> dict[str, Conversion]:
        members = self.at.theatre.members
        return {c.parent: c for c in self.at.state.sky.conversions if members[c.parent].side == self.side}

    def candidates(self, rest: Words) -> Iterable[str]:
        own = self.at.camps[self.side].hexes
        return [] if rest else [id for id, each in self.conversions().items() if each.hex in own]

    def refusal(self, rest: Words) -> Refusal | None:
        if len(rest) != 1:
            return self.misread()
        conversion = self.conversions().get(rest[0])
        if conversion is None:
            return Refusal("13.1", f"{rest[0]!r} is not a unit of yours that has been converted.")
        if not conversion.hex:
            return Refusal("13.1", f"The equipment of {rest[0]} has been destroyed.")
        needed = self.at.theatre.members[rest[0]].type.substitutes
        fit = [unit for unit in homecomers(self.at, conversion) if self.at.room(unit) >= unit.owes]
        if len(fit) < needed:
            wanted = f"{counted(needed, 'substitute')} of its kind in {label(conversion.hex)}"
            return Refusal("13.1", f"{rest[0]} needs {wanted}.")
        return averaging_refusal(self.at, conversion.hex)

    def carry_out(self, game: Play, rest: Words) -> None:
        finish(game, game.active())
        conversion, conversions = self.conversions()[rest[0]], game.state.sky.conversions
        units = homecomers(game, conversion)
        taken = {unit.id for unit in units}
        strays = [id for id in conversion.substitutes if id not in taken]
        conversions.remove(conversion)
        # A regiment that lends a battalion gets one of the borrower's in its place, if any is left.
        for other in list(conversions):
            kept = [id for id in other.substitutes if id not in taken]
            lent = len(other.substitutes) - len(kept)
            other.substitutes, strays = kept + strays[:lent], strays[lent:]
            if not other.substitutes:
                conversions.remove(other)
                game.state.tallies[self.side].lost.append(other.parent)
                game.tell(Announced(f"Nothing is left of {other.parent}", "13.1"))
        _exchange(game, units, [conversion.parent], "re-forms as" if len(units) == 1 else "re-form as")
