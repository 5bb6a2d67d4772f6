"""The calculator gives the chances that a real game does, when that is played for every roll of its dice."""

from random import Random

import pytest

from engine.core.errors import IllegalOrder
from engine.mechwar77.artillery import batteries
from engine.mechwar77.events import Attacked
from tests.mechwar77.positions import SOVIET, US, position
from tests.odds.calculating import chances, every_roll, reckon, shares

OURS = ("M60", "M150", "Cmbt", "M114", "M113", "Inf", "M106", "AH1g")
THEIRS = ("T62", "T55", "Bmp", "Brdm", "Inf", "T", "Z23")
IDLERS = 101, 3030  # where each side has a unit that is yet to move, so that the game stops before recovery


def odds(kind, **fields):
    return reckon("mechwar77", kind, **fields)


def column_of(name, kind, **fields):
    """None if the calculator does not allow it."""
    try:
        ways = odds(kind, **fields).spreads[0].columns.get(name)
    except IllegalOrder:
        return None
    return ways and shares(ways)


def arena(ours, theirs, terrain="clear", hex=0, **more):
    ground = {terrain: str(hex)} if terrain != "clear" else {}
    return position(f"{ours}, OH58 0101", f"{theirs}, Scp 3030", terrain=ground, **more)


def id_at(field, hex):
    return field.game.at(hex)[0].id


def plot(field, ours=(), theirs=(), idle=(US, SOVIET)):
    for side, plots in ((US, ours), (SOVIET, theirs)):
        for each in (*plots, *[f"{id_at(field, IDLERS[side])} MV"] * (side in idle)):
            field.game.give(side, f"plot {each}")
        field.game.give(side, "done")


def fates(field, side, id):
    def fate():
        unit = field.unit(side, id)
        if unit.status == "destroyed":
            return "destroyed"
        marks = ["Pin"] * unit.pinned + ["(P)"] * unit.delayed_panic
        return f"D{unit.disruption}" if unit.disruption else " and ".join(marks) or "no effect"

    return every_roll(field.game, fate)


def test_direct_fire():
    rng, fired = Random(1), 0
    for _ in range(36):
        firer, target, distance = rng.choice(OURS), rng.choice(THEIRS), rng.choice((1, 1, 2, 3, 4, 6, 9, 12))
        terrain = rng.choice(("clear", "hilltop", "woods", "town")[: 4 if distance == 1 else 1])
        hex, moving, crest = 1010 + distance, rng.random() < 0.4, distance == 1 and rng.random() < 0.4
        field = arena(
            f"{firer} 1010", f"{target} {hex}", terrain, hex, hexsides={"crest": "1010/1011" * crest}
        )
        kind, victim = field.game.type(field.game.at(1010)[0]), id_at(field, hex)
        weapon = rng.choice([each for each in (kind.weapon, kind.missile) if each])
        word, name = ("T", "tight") if kind.indirect else (weapon.cls, f"{weapon.cls} class")
        expected = column_of(
            name, "direct", firer=f"U.S. {firer}", target=f"Soviet {target}", range=distance, terrain=terrain,
            moving=moving, hexside="crest" if crest else "none",
        )  # fmt: skip
        order = f"{id_at(field, 1010)} DF {hex} {word}"
        if field.game.refusal(US, f"plot {order}"):
            assert expected is None, (firer, target, distance)
            continue
        plot(field, [order], [f"{victim} MV"] * moving)
        assert fates(field, SOVIET, victim) == expected, (firer, target, distance)
        fired += 1
    assert fired > 15


@pytest.mark.parametrize(
    ("kind", "task", "targets"), [("assault", "CA", OURS[:5]), ("flak", "DF", ("AH1g", "UH1d"))]
)
def test_close_assault_and_flak(kind, task, targets):
    rng, fired = Random(2), 0
    for _ in range(20):
        firer, target = rng.choice(("Inf", "Inf", "T62", "Z23")), rng.choice(targets)
        distance, moving = rng.choice((1, 2, 3)), rng.random() < 0.5
        field, more = arena(f"{target} 1010", f"{firer} {1010 + distance}"), {"moving": moving}
        cls = field.game.type(field.game.at(1010 + distance)[0]).weapon.cls
        expected = column_of(
            f"{cls} class", kind, firer=f"Soviet {firer}", target=f"US {target}", range=distance, **more
        )
        order, victim = f"{id_at(field, 1010 + distance)} {task} 1010", id_at(field, 1010)
        if field.game.refusal(SOVIET, f"plot {order}"):
            assert expected is None, (firer, target, distance)
            continue
        plot(field, [f"{victim} MV"] * moving, [order])
        assert fates(field, US, victim) == expected, (firer, target, distance)
        fired += 1
    assert fired > 2


def test_opportunity_fire():
    rng = Random(3)
    for _ in range(6):
        firer, target, hex = rng.choice(("M60", "Cmbt")), rng.choice(THEIRS), 1010 + rng.randint(2, 5)
        field = arena(f"{firer} 1010", f"{target} {hex + 100}")
        victim = id_at(field, hex + 100)
        plot(field, [f"{id_at(field, 1010)} OF {hex}"], [f"{victim} MV"], idle=[SOVIET])
        if field.asked()[0] == US:
            field.game.give(US, "done")
        field.game.give(SOVIET, f"move {victim} {hex}")
        expected = column_of(
            "M class", "opportunity", firer=firer, target=f"Soviet {target}", range=hex - 1010
        )
        assert fates(field, SOVIET, victim) == (expected or {"no effect": 1})


def test_indirect_fire_and_air_strikes_with_their_scatter():
    rng = Random(4)
    for air, pattern, target, off in [(0, "tight", "T62", 0), (0, "loose", "Inf", 1), (1, "tight", "Inf", 1)]:
        strength, terrain = rng.randint(5, 9), rng.choice(("woods", "town"))
        support = {"air" if air else "artillery": [strength]}, {}
        field = arena("M60 1008", f"{target} {1010 + off}", terrain, 1011, armies=support)
        (battery,) = batteries(field.game, US)
        plot(field, [f"{battery} IF 1010 {pattern[0].upper()}"], idle=())
        while field.game.state.phase == "Movement" and not field.game.request():
            field.game.give(field.asked()[0], "done")

        def struck(field=field):
            results = [event.result for event in field.events(Attacked)]
            field.told = []
            return (
                {"-": "no effect", "D4": "destroyed"}.get(results[0], results[0]) if results else "no effect"
            )

        found = odds(
            "air" if air else "indirect", firer=strength, target=f"Soviet {target}", off=off, pattern=pattern,
            terrain=terrain if off else "clear",
        )  # fmt: skip
        assert every_roll(field.game, struck, until="6.83") == chances(found)


@pytest.mark.parametrize(
    ("target", "inside"), [("Inf", False), ("Inf", True), ("100a", False), ("100a", True)]
)
def test_overruns(target, inside):
    field = arena("M60 1010", f"{target} 1011" + ", position 1011" * inside)
    victim = id_at(field, 1011)
    plot(field, ["301 MV"])
    field.game.give(US, "overrun 301 1011 1012")
    found, start = (
        odds("overrun", firer="M60", target=f"Soviet {target}", position=inside),
        field.game.snapshot(),
    )
    assert fates(field, SOVIET, victim) == chances(found, 0, 0)
    field.game.restore(start)
    assert fates(field, US, "301") == chances(found, 0, 1)


@pytest.mark.parametrize("kind", ["hasty", "preventive", "defensive"])
def test_mines(kind):
    field = arena("M60 1010", "mine 1011, T62 2020", armies=({}, {"mines": [{"count": 1, "kind": kind}]}))
    plot(field, ["301 MV"])
    field.game.give(US, "move 301 1011")
    assert fates(field, US, "301") == chances(odds("mines", field=kind))


def test_figures_do_as_well_as_names():
    named = odds("direct", firer="M60", target="T62", range=7, terrain="woods").spreads
    for firer, target in (("16 M 12", "[14]"), ("16m", "14 hard"), ("16 M 12 / [17] 6", "16 M 10 / [14] 6")):
        assert odds("direct", firer=firer, target=target, range=7, terrain="wood").spreads == named


def test_disruption_adds_up():
    assert chances(odds("mines", field="preventive", disruption=3))["destroyed"] == 0.5
