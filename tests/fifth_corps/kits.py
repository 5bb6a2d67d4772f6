"""The stock Fifth Corps kits, and variations on them."""

from functools import cache

from msgspec import convert
from msgspec.structs import replace

from engine.fifth_corps.kit import Kit
from engine.fifth_corps.scenario import Scenario
from engine.fifth_corps.theatre import Theatre
from scenarios.catalogue import PARTS, STOCK
from scenarios.files import read_toml

FOLDER = STOCK / "fifth_corps"
NAMES = ("rhein-main-raid", "battle-for-fulda", "fifth-corps")


def scenario_table(name):
    """A scenario file as plain data, without its header."""
    table = read_toml(FOLDER / "scenarios" / f"{name}.toml")
    return {key: value for key, value in table.items() if key not in ("format", "game")}


@cache
def _part(name):
    return convert(read_toml(FOLDER / f"{name}.toml"), Kit.__annotations__[name])


def kit_of(table):
    """A kit for a scenario that is given as plain data."""
    return Kit(convert(table, Scenario), *map(_part, PARTS))


@cache
def stock(name):
    return kit_of(scenario_table(name))


def varied(name, **changes):
    """A stock kit with some fields of its scenario replaced."""
    return replace(stock(name), scenario=replace(stock(name).scenario, **changes))


@cache
def theatre(name, *options):
    return Theatre(stock(name), dict.fromkeys(options, "on"))
