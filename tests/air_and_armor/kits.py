"""The stock Air & Armor kits, and variations on them."""

from functools import cache

from msgspec import convert
from msgspec.structs import replace

from engine.air_and_armor.kit import Kit
from engine.air_and_armor.scenario import Scenario
from engine.air_and_armor.theatre import Theatre
from scenarios.catalogue import PARTS, STOCK
from scenarios.files import read_toml

FOLDER = STOCK / "air_and_armor"
CASES = ("20.1", "20.2", "20.3", "20.4", "31.1", "31.2", "31.3", "31.4", "31.5", "31.6")
STANDARD_VERSIONS = ("31.1", "31.3", "31.5", "31.6")


def scenario_table(case):
    """A scenario file as plain data, without its header."""
    table = read_toml(FOLDER / "scenarios" / f"{case}.toml")
    return {key: value for key, value in table.items() if key not in ("format", "game")}


@cache
def _part(name):
    return convert(read_toml(FOLDER / f"{name}.toml"), Kit.__annotations__[name])


@cache
def stock(case):
    return Kit(convert(scenario_table(case), Scenario), *map(_part, PARTS))


def varied(case, **changes):
    """A stock kit with some fields of its scenario replaced."""
    return replace(stock(case), scenario=replace(stock(case).scenario, **changes))


@cache
def theatre(case, *options):
    return Theatre(stock(case), dict.fromkeys(options, "on"))
