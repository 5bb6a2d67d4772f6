"""Air & Armor's fires and strikes, for the odds calculator. The arithmetic is all in `sums`."""

from collections import Counter
from functools import cache, partial

from engine.air_and_armor import sums
from engine.air_and_armor.acquisition import Attempt
from engine.air_and_armor.calculator import volleys
from engine.air_and_armor.calculator.units import Flight, Units
from engine.air_and_armor.calculator.volleys import Strengths, counts
from engine.air_and_armor.counters import FLAK_PARTS
from engine.air_and_armor.events import FIRE_CASES
from engine.air_and_armor.kit import HEX_TERRAIN, RIVERS, Charts, Counters
from engine.air_and_armor.play import D10
from engine.core.errors import DataError, IllegalOrder
from engine.core.names import counted
from engine.core.reckoning import (
    Answers,
    Attack,
    Field,
    Line,
    Reckoning,
    Spread,
    bar,
    by_die,
    each,
    mapped,
    number,
    one_of,
    switch,
    tally,
)

_MOST_TARGETS, _MOST_STEPS = 6, 20  # the ways of sharing hits among more take too long to list


def attacks(counters: Counters, charts: Charts) -> list[Attack]:
    units = Units(counters, charts)
    groups = each(units.group)
    firers = Field(
        "firers",
        "steps and units, such as 4 M1, 2 3-2 infantry; each may end in disrupted, gas, contaminated, mines,"
        " its own terrain or a river",
        groups,
    )
    target = Field("target", "steps and units, such as 5 T-80, 3 BMP; leave it out for just the hits", groups)
    ground = (
        one_of("terrain", "of the target's hex", HEX_TERRAIN),
        switch("hill", "the target is on a hill"),
        switch("position", "the target is in an improved position"),
    )
    start = one_of("from", "the terrain of the firers' hexes", HEX_TERRAIN)
    between = (
        start,
        one_of("river", "between the firers and the target", ("none", *RIVERS[::-1])),
        switch("gas", "the target's hex is in a gas zone"),
    )
    guns = Field("guns", "artillery that fires indirectly, such as 3 M110A2 or 3 4-11-2", groups)
    artillery = (guns, switch("blind", "the guns have lost every observer"))
    standoff = switch("standoff", "the helicopter is in standoff mode, not gunnery")
    helicopter = (
        Field("helicopter", "steps and type, such as 3 AH-64, or fire-defense: 3 4-7", units.helicopter),
        standoff,
    )
    night = switch("night", "it is a night turn")

    def strength(text: str) -> int | None:
        if not text or (text.isascii() and text.isdigit() and len(text) < 3):
            return int(text) if text else None
        return sum(group.steps * group.type.flak for group in groups(text)) // FLAK_PARTS

    flak = Field(
        "flak", "its strength, or the units within 2 hexes; leave it out if there are none", strength
    )
    sam = number("sam", "the SAM level, against high aircraft", "0")
    altitude = one_of("altitude", "of the aircraft", ("low", "high"))

    def fire(mode: str, summary: str, *support: Field, **example: str) -> Attack:
        fields = (firers, target, *ground, *between, *support)
        return Attack(mode, f"{summary} [{FIRE_CASES[mode]}]", fields, partial(_fire, charts, mode), example)

    support = (*artillery, *helicopter, flak, night)
    return [
        fire(
            "offensive",
            "Offensive fire",
            *support,
            firers="4 BMP, 2 T-80",
            target="3 M2",
            terrain="light woods",
        ),
        fire("defensive", "Defensive fire", *support, firers="3 M1", target="6 T-80", guns="3 M110A2"),
        fire("infiltration", "Fire at a stack leaving a zone of control", firers="2 M1", target="3 BMP"),
        fire("retreat", "Fire at a retreating stack", *helicopter, night, firers="3 T-80", target="2 M1"),
        Attack(
            "bridge",
            "Fire at a bridge [16.2]",
            (firers, switch("military", "it is a military bridge"), start, *support),
            partial(_bridge, charts),
            {"firers": "2 M1"},
        ),
        Attack(
            "strike",
            "A fire strike by guns, a helicopter or aircraft [25.0]",
            (
                guns,
                target,
                *ground,
                number("spotter", "hexes from the nearest spotter; leave it out if there is none", ""),
                number("intelligence", "the striker's level", "0"),
                night,
                *helicopter,
                Field("aircraft", "steps and type, such as 4 A-10, or fire-defense: 4 5-8", units.aircraft),
                one_of("call", "or: whose air call is yet to be rolled", ("none", *charts.air_calls)),
                switch("extra", "the call spends one more air point"),
                number("air-hits", "that the caller has taken", "0"),
                one_of("mode", "of the aircraft", ("bombing", "standoff")),
                altitude,
                flak,
                flak._replace(
                    name="escort-flak", help="against the helicopter, where aircraft draw the rest"
                ),
                sam,
            ),
            partial(_strike, counters, charts),
            {"guns": "3 SAU-152, BM-21", "target": "4 M1", "spotter": "3"},
        ),
        Attack(
            "flak",
            "SAM or flak fire at aircraft or a helicopter [24.2]",
            (
                Field("target", "steps and type, such as 4 Su-25", units.flyer, None),
                flak,
                altitude,
                sam,
                night,
            ),
            partial(_anti_aircraft, charts),
            {"target": "4 Su-25", "flak": "3"},
        ),
    ]


def _strengths(charts: Charts, given: Answers, cover: str, lines: list[Line]) -> Strengths:
    guns, helicopter = getattr(given, "guns", []), getattr(given, "helicopter", None)
    if not (given.firers or guns or helicopter):
        raise DataError("firers is needed: steps and units, such as 4 M1.")
    total = volleys.direct(charts, given, cover, lines) + volleys.indirect(
        guns, bool(guns) and given.blind, lines
    )
    strengths = Counter({total: 1})
    if not helicopter:
        return strengths
    flown = volleys.sortie(helicopter, given.standoff, "", getattr(given, "flak", None), None)
    flying = volleys.flying(charts, flown, cover, given.night, lines)
    return volleys.added(strengths, flying if len(flying) > 1 else dict.fromkeys(flying, 1))


def _hits(charts: Charts, given: Answers, cover: str, lines: list[Line]) -> Counter[int]:
    strengths = _strengths(charts, given, cover, lines)
    return volleys.scored(strengths, lambda total, die: sums.hits(charts, total, die) if total else 0, lines)


def _fire(charts: Charts, mode: str, given: Answers) -> Reckoning:
    lines: list[Line] = []
    hits = _hits(charts, given, given.terrain, lines)
    spreads = [Spread("Hits", {"chance": counts(hits, "hit")})]
    if given.target:
        toll = volleys.absorbers(charts, given, mode == "offensive", lines)
        columns = {"standing": counts(mapped(hits, toll.most), "step")}
        if mode == "offensive":
            lines.append(Line(f"A retreat absorbs {counted(toll.by_retreat(), 'hit')}", "11.54"))
            columns["retreating"] = counts(mapped(hits, lambda n: toll.most(n - toll.by_retreat())), "step")
        spreads.insert(
            0, Spread("Most lost", columns if len(columns) > 1 else {"chance": columns["standing"]})
        )
    return Reckoning(lines, spreads)


def _bridge(charts: Charts, given: Answers) -> Reckoning:
    lines: list[Line] = []
    hits, needed = _hits(charts, given, "", lines), sums.bridge_hits(given.military)
    lines.append(Line(f"It takes {needed} hits in one fire", "28.23" if given.military else "16.2"))
    fate = tally(mapped(hits, lambda count: count >= needed), ("stands", "destroyed").__getitem__)
    return Reckoning(lines, [Spread("The bridge", {"chance": fate})])


def _aircraft(counters: Counters, charts: Charts, given: Answers, lines: list[Line]) -> Strengths:
    """Over the air call too, if it is yet to be rolled."""

    def flown(flight: Flight, standoff: bool, lines: list[Line]) -> Strengths:
        sortie = volleys.sortie(flight, standoff, given.altitude, given.flak, given.sam)
        return volleys.flying(charts, sortie, given.terrain, given.night, lines)

    standoff = given.mode == "standoff"
    if given.aircraft:
        return flown(given.aircraft, standoff, lines)
    calls = [sums.air_call(charts, given.call, die, given.air_hits, given.extra) for die in D10]
    lines.append(Line(f"Air call, by the die: {by_die([f'{n} {name}' for name, n in calls])}", "25.33"))
    strengths = Strengths()
    for name, steps in calls:
        flight = Flight(name, steps, counters.aircraft[given.call][name], given.call)
        try:
            strengths += flown(flight, standoff, [])
        except IllegalOrder:
            strengths += flown(flight, False, [])
            note = Line(f"The {name} has no standoff mode there, and bombs", "25.34")
            lines += [note] * (note not in lines)
    return strengths


def _strike_strengths(counters: Counters, charts: Charts, given: Answers, lines: list[Line]) -> Strengths:
    air, helicopter = given.aircraft or given.call != "none", given.helicopter
    if not (given.guns or helicopter or air):
        raise DataError("a strike needs guns, a helicopter, aircraft or a call.")
    bar(given.aircraft and given.call != "none", "25.33", "Name the aircraft or the call, not both.")
    bar(air and given.guns, "25.16", "Artillery and aircraft never share a strike.")
    if air and helicopter:
        bar(helicopter.nation == "WP", "25.15", "Only NATO may send a helicopter with its aircraft.")
        low = (given.mode, given.altitude) == ("bombing", "low")
        bar(not low, "25.35", "With a helicopter, aircraft bomb from low altitude.")
    strengths = Counter({volleys.indirect(given.guns, False, lines): 1})
    if helicopter:
        flown = volleys.sortie(helicopter, given.standoff, "", given.escort_flak if air else given.flak, None)
        strengths = volleys.added(strengths, volleys.flying(charts, flown, given.terrain, given.night, lines))
    return volleys.added(strengths, _aircraft(counters, charts, given, lines)) if air else strengths


def _acquired(charts: Charts, given: Answers, lines: list[Line]) -> int:
    """On how many faces of the die."""
    if given.spotter is None:
        lines.append(Line("With no spotter the hex is not acquired", "25.41"))
        return 0
    modifiers = sums.acquisition_modifiers(
        charts, given.intelligence, given.position, given.night, given.spotter
    )
    attempt = Attempt("", charts.acquisition[given.terrain].value, modifiers, given.spotter <= 1)
    faces = sum(map(attempt.succeeds, D10))
    if attempt.automatic:
        lines.append(Line("A spotter next to the hex acquires it", "25.41"))
    else:
        terms = "".join(f", {name} {value:+d}" for name, value in modifiers.items() if value)
        lines.append(Line(f"Acquisition needs {attempt.needs}{terms}: {faces} in {len(D10)}", "25.43"))
    return faces


def _strike(counters: Counters, charts: Charts, given: Answers) -> Reckoning:
    lines: list[Line] = []
    strengths, faces = _strike_strengths(counters, charts, given, lines), _acquired(charts, given, lines)
    if len(given.target) > _MOST_TARGETS or sum(group.steps for group in given.target) > _MOST_STEPS:
        raise DataError(f"target: at most {_MOST_STEPS} steps, of {_MOST_TARGETS} kinds.")
    hits = {True: volleys.scored(strengths, partial(sums.strike_hits, charts, acquired=True), lines)}
    unseen = partial(sums.strike_hits, charts, acquired=False)
    hits[False] = volleys.hit_ways(strengths, unseen)
    if faces < len(D10):
        shown = by_die([unseen(int(max(strengths)), die) for die in D10])
        lines.append(Line(f"Unacquired, the strength is halved: {shown}", "25.52"))
    ways = Counter(
        {
            (acquired, count): n * (faces if acquired else len(D10) - faces)
            for acquired, spread in hits.items()
            for count, n in spread.items()
        }
    )
    spreads = [Spread("Hits", {"chance": counts(mapped(ways, lambda way: way[1]), "hit")})]
    if given.target:
        toll = volleys.absorbers(charts, given, False, lines)
        fresh = [str(n) for n, group in enumerate(given.target) if "disrupted" not in group.tags]  # 25.65

        @cache
        def lost(way: tuple[bool, int], absorbed: int) -> int:
            """The striker picks the losses of an acquired hex, and the owner any other's (25.62)."""
            left = max(0, way[1] - absorbed)
            return toll.most(left) if way[0] else min(sum(each.values()) for each in toll.fullest(left))

        columns = {"standing": counts(mapped(ways, partial(lost, absorbed=0)), "step")}
        if absorbed := max((toll.defense[id] for id in fresh), default=0):
            lines.append(Line(f"Disruption absorbs {counted(absorbed, 'hit')}", "25.61"))
            columns["disrupted"] = counts(mapped(ways, partial(lost, absorbed=absorbed)), "step")
        spreads.insert(0, Spread("Lost", columns))
    return Reckoning(lines, spreads)


def _anti_aircraft(charts: Charts, given: Answers) -> Reckoning:
    flown = volleys.sortie(given.target, False, given.altitude, given.flak, given.sam)
    if flown.threat is None:
        raise DataError("flak is needed, unless the target is aircraft at high altitude.")
    lines: list[Line] = []
    faces = volleys.aborted(charts, flown, given.night, lines)
    lines.append(Line(f"A hit check eliminates an aborted step on a die above {flown.defense}", "24.23"))
    lost = volleys.lost_in_a_hundred(faces, flown.defense)
    spreads = [
        Spread("Aborted", {"chance": counts(Counter(steps for steps, _ in faces), "step")}),
        Spread("Eliminated", {"chance": counts({0: len(D10) ** 2 - lost, 1: lost}, "step")}),
    ]
    return Reckoning(lines, spreads)
