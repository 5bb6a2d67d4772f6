"""MechWar '77's attacks, for the odds calculator."""

from collections.abc import Mapping
from functools import partial

from engine.core.reckoning import (
    Attack,
    Field,
    number,
    one_of,
    some_of,
    switch,
)
from engine.mechwar77 import kit
from engine.mechwar77.calculator.units import Units
from engine.mechwar77.calculator.workings import PATTERNS, aimed, flak, indirect, mines, overrun
from engine.mechwar77.counters import UnitType
from engine.mechwar77.kit import HEX_TERRAIN, Charts
from engine.mechwar77.procedure import DESTROYED


def attacks(counters: Mapping[str, Mapping[str, kit.Counter]], charts: Charts) -> list[Attack]:
    units = Units(counters)
    firer = Field("firer", "a type such as M60 or Soviet Inf, or figures such as 16 M 12", units.firer, None)
    target = Field(
        "target", "a type, or a defense such as [14], 6, 2 truck or 8 helicopter", units.target, None
    )
    distance = number("range", "in hexes", None)
    terrain = some_of("terrain", "of the target's hex", HEX_TERRAIN)
    covers = [name for name in kit.HEXSIDE_TERRAIN if charts.terrain[name].die]
    hexside = some_of(
        "hexside", "by which the fire enters the hex; a slope covers its lower hex", ["none", *covers]
    )
    position = switch("position", "the target is inside an Improved Position")
    moving = switch("moving", "the target is plotted to move this turn")
    smoke = switch("smoke", "there is smoke in the target's hex")
    mounted = switch("mounted", "infantry fires from its carrier, by the optional rule")
    weapon = one_of("weapon", "which, if the firer has two", ("each", "missile", "gun", *PATTERNS))
    hurt = number("disruption", "that the target has already", "0", most=DESTROYED - 1)
    cover, shot = (terrain, hexside, position, smoke), (firer, target, distance)
    fall = (target, terrain, position, moving, number("off", "hexes from the aim to the target", "0", most=1))

    def h_strength(text: str) -> UnitType:
        return units.firer(f"{text} H" if text.isdigit() else text)

    strength = Field("firer", "an H strength such as 7, or a type such as M106", h_strength, None)
    return [
        Attack(
            "direct",
            "Direct fire [6.3]",
            (*shot, *cover, moving, weapon, mounted, hurt),
            partial(aimed, charts, "DF"),
            {"firer": "M60", "target": "T62", "range": "7", "terrain": "woods"},
        ),
        Attack(
            "opportunity",
            "Opportunity fire at a moving unit [6.5]",
            (*shot, terrain, hexside, smoke, weapon, mounted),
            partial(aimed, charts, "OF"),
            {"firer": "U.S. Inf", "target": "Bmp", "range": "4"},
        ),
        Attack(
            "indirect",
            "Indirect, off-board and counterbattery fire [6.4]",
            (
                strength,
                *fall,
                one_of("pattern", "of the fire", ("each", *PATTERNS)),
                switch("smart", "smart shells, which do not scatter"),
                hurt,
            ),
            partial(indirect, charts, False),
            {"firer": "7", "target": "Soviet Inf"},
        ),
        Attack(
            "assault",
            "Close assault [6.6]",
            (firer, target, number("range", "in hexes", "1"), smoke, moving, mounted, hurt),
            partial(aimed, charts, "CA"),
            {"firer": "Soviet Inf", "target": "M114"},
        ),
        Attack(
            "overrun",
            "An overrun, and its counterattack [13.0]",
            (
                Field("firer", "a type, or figures such as 16 M / [17]", units.fighter, None),
                Field("target", "a type, or figures such as 7 R / 6", units.target, None),
                position,
                hurt,
            ),
            partial(overrun, charts),
            {"firer": "T62", "target": "U.S. Inf"},
        ),
        Attack(
            "air",
            "Close air support [16.0]",
            (strength, *fall, hurt),
            partial(indirect, charts, True),
            {"firer": "10", "target": "T62"},
        ),
        Attack(
            "flak",
            "Fire at a helicopter [18.3]",
            (*shot, mounted, hurt),
            partial(flak, charts),
            {"firer": "Z23", "target": "AH1g", "range": "6"},
        ),
        Attack(
            "mines",
            "A minefield's attack [17.1]",
            (one_of("field", "its kind", charts.mines), hurt),
            partial(mines, charts),
            {"field": "preventive"},
        ),
    ]
