"""What goes into a fire, and what comes of it. Strengths are counted over every roll of SAM and flak."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from engine.air_and_armor import antiair, sums
from engine.air_and_armor.calculator.units import Flight, Group
from engine.air_and_armor.events import Share
from engine.air_and_armor.kit import HEX_TERRAIN, RIVERS, Aircraft, Charts, Profile
from engine.air_and_armor.play import D10
from engine.core.names import counted
from engine.core.reckoning import Answers, Line, bar, by_die, tally

Strengths = Counter[float]  # the ways in which each comes about


class Sortie(NamedTuple):
    flight: Flight
    profile: Profile
    defense: int
    threat: int | None  # SAM or flak; None if nothing is in range
    sam: bool = False


def sortie(flight: Flight, standoff: bool, altitude: str, flak: int | None, sam: int | None) -> Sortie:
    kind = flight.type
    if not isinstance(kind, Aircraft):
        return Sortie(flight, kind.standoff if standoff else kind.gunnery, kind.defense, flak)
    high = altitude == "high"
    level = kind.high if high else kind.low
    profile = level.standoff if standoff else level.bombing
    bar(profile is None, "25.34", f"The {flight.name} has no standoff mode at {altitude} altitude.")
    assert profile is not None
    return Sortie(flight, profile, level.defense, (sam or 0) if high else flak, high)


def hindrances(group: Group, gassed: bool = False) -> list[str]:
    """25.63, 27.31, 29.23. Gas and contamination together count once."""
    gas = ["gas"] if gassed or "gas" in group.tags else ["contamination"] * ("contaminated" in group.tags)
    return ["disrupted"] * ("disrupted" in group.tags) + gas + ["mines"] * ("mines" in group.tags)


def direct(charts: Charts, given: Answers, cover: str, lines: list[Line]) -> float:
    """`cover` is the target's terrain; a bridge has none."""
    shares = []
    for group in given.firers:
        kind = group.type
        bar(kind.hq, "11.25", "An HQ does not fire.")
        crossed = [group.tag(HEX_TERRAIN, getattr(given, "from"))]
        if cover:
            crossed += [cover, *{group.tag(RIVERS, given.river)} - {"none"}]
        hindered = hindrances(group, bool(cover) and given.gas)
        shares.append(
            sums.ground_share(charts, group.name, group.steps, kind.fire, kind.infantry, crossed, hindered)
        )
    lines += [Line(share.text(), "11.34") for share in shares]
    return sum(share.strength for share in shares)


def indirect(guns: Sequence[Group], blind: bool, lines: list[Line]) -> float:
    shares = []
    for gun in guns:
        bar(not gun.type.artillery, "13.11", f"{gun.name} is not artillery, whose values are like 3-11-1.")
        causes = hindrances(gun) + ["no observer"] * blind
        strength = sums.halved(gun.steps, gun.type.fire, len(causes))
        reasons = tuple(f"halved for {cause}" for cause in causes)
        shares.append(Share(f"Indirect {gun.name}", strength, gun.steps, gun.type.fire, reasons))
    lines += [Line(share.text(), "13.12") for share in shares]
    return sum(share.strength for share in shares)


def aborted(charts: Charts, flown: Sortie, night: bool, lines: list[Line]) -> list[tuple[int, bool]]:
    """For each face of the die, the steps that turn back and whether there is a hit check."""
    if flown.threat is None:
        return [(0, False)] * len(D10)
    rows = [sums.anti_aircraft(charts, flown.threat, die, night) for die in D10]
    faces = [(min(row.aborted, flown.flight.steps), row.hit_check and row.aborted > 0) for row in rows]
    shown = by_die([f"{steps or 'none'}{' and a hit check' * check}" for steps, check in faces])
    weapon = f"{'SAM' if flown.sam else 'Flak'} {flown.threat}{' at night' * night}"
    lines.append(Line(f"{weapon} aborts steps of the {flown.flight.name}, by the die: {shown}", "24.21"))
    return faces


def flying(charts: Charts, flown: Sortie, cover: str, night: bool, lines: list[Line]) -> Strengths:
    flight, aircraft = flown.flight, isinstance(flown.flight.type, Aircraft)
    dark = night and (aircraft or flight.type.halved_at_night)

    def share(steps: int) -> Share:
        return sums.flying_share(charts, flight.name, steps, flown.profile.fire, aircraft, cover, dark)

    lines.append(Line(share(flight.steps).text(), "25.37" if aircraft else "23.32"))
    return Counter(share(flight.steps - steps).strength for steps, _ in aborted(charts, flown, night, lines))


def lost_in_a_hundred(faces: Sequence[tuple[int, bool]], defense: int) -> int:
    return sum(check and antiair.kills(die, defense) for _, check in faces for die in D10)


def added(first: Mapping[float, int], second: Mapping[float, int]) -> Strengths:
    both = Strengths()
    for one, ways in first.items():
        for other, more in second.items():
            both[one + other] += ways * more
    return both


def scored(strengths: Strengths, hits: Callable[[int, int], int], lines: list[Line]) -> Counter[int]:
    """`hits` takes a total strength and a die."""
    most, least = int(max(strengths)), int(min(strengths))  # 11.37
    lines.append(Line(f"Total strength {f'{least} to ' * (least != most)}{most}", "11.37"))
    lines.append(Line(f"Hits at {most}, by the die: {by_die([hits(most, die) for die in D10])}", "11.42"))
    return hit_ways(strengths, hits)


def hit_ways(strengths: Strengths, hits: Callable[[int, int], int]) -> Counter[int]:
    found = Counter[int]()
    for strength, ways in strengths.items():
        for die in D10:
            found[hits(int(strength), die)] += ways
    return found


def absorbers(charts: Charts, given: Answers, offensive: bool, lines: list[Line]) -> sums.Absorbers:
    ground = [given.terrain, *["hill"] * given.hill, *["improved position"] * given.position]
    steps, defense = {}, {}
    for index, group in enumerate(given.target):
        cover = sums.cover_defense(charts, ground, group.type.infantry, offensive)
        steps[str(index)], defense[str(index)] = group.steps, group.type.defense + cover
        why = f" ({group.type.defense} + {cover} for {', '.join(ground)})" * bool(cover)
        lines.append(
            Line(f"Each step of {group.name} takes {counted(defense[str(index)], 'hit')}{why}", "11.53")
        )
    return sums.Absorbers(steps, defense)


def counts(ways: Mapping[int, int], noun: str) -> dict[str, int]:
    return tally(ways, lambda count: counted(count, noun))
