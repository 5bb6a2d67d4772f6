"""A player's own files: the manual's examples load, and mistakes get a plain message."""

import re
import tomllib
from pathlib import Path

import pytest
from msgspec.structs import replace

from engine.core.errors import DataError
from engine.fifth_corps.briefing import brief
from engine.fifth_corps.kit import Kit
from engine.fifth_corps.theatre import Theatre
from scenarios.files import read_toml
from scenarios.fitting import fitted
from tests.fifth_corps.kits import FOLDER, kit_of, stock

MANUAL = Path(__file__).parents[2] / "docs" / "fifth-corps-scenario-files.md"


def example(number):
    table = tomllib.loads(re.findall(r"```toml\n(.*?)```", MANUAL.read_text("utf-8"), re.S)[number])
    return {key: value for key, value in table.items() if key not in ("format", "game")}


def overridden(**parts):
    kit = stock("fifth-corps")
    for name, table in parts.items():
        part = fitted(table, Kit.__annotations__[name], read_toml(FOLDER / f"{name}.toml"), lambda keys: True)
        kit = replace(kit, **{name: part})
    return Theatre(kit, {})


def test_the_manuals_scenario_fields_unreliable_poles():
    kit = kit_of(example(0))
    members = Theatre(kit, {}).members
    assert members["R170"].unreliable
    assert not members["G51"].unreliable
    assert "double losses" in " ".join(dict(brief(kit).sections)["Special rules"])


def test_the_manuals_overrides_take_effect():
    theatre = overridden(counters=example(1), charts=example(2))
    assert theatre.members["T15"].type.attack == 14
    assert theatre.members["G5"].type.key == "wg-tank"
    assert theatre.table.result(1, "march", 6) == (3, 0)


@pytest.mark.parametrize(
    ("side", "force", "message"),
    [
        (0, {"units": ["99G"], "enter": "east edge"}, "99G"),
        (0, {"units": ["11C"], "enter": "east edge"}, "not a Pact unit"),
        (0, {"units": ["57G"], "enter": "east edge"}, "in two forces"),
        (0, {"units": ["57G"], "rest": True, "enter": "east edge"}, "no units left"),
        (0, {"units": ["20G"]}, "needs one of"),
        (0, {"units": ["20G"], "enter": "2641"}, "edge of the map"),
        (0, {"units": ["20G"], "enter": "2548"}, "no road leaves"),
        (0, {"units": ["20G"], "enter": "east edge", "turn": 3}, "not played"),
        (0, {"units": ["20G"], "enter": "east edge", "restricted_until": 1}, "could not move"),
        (0, {"units": ["20G"], "drop": True}, "only airborne"),
        (0, {"units": ["Arty/103"], "drop": True}, "needs a regiment"),
        (0, {"units": ["AM"], "enter": "east edge"}, "only by conversion"),
        (1, {"units": ["11C"], "enter": "east edge"}, "barred"),
        (1, {"units": ["A11"], "area": "2641", "level": 4}, "would destroy"),
        (1, {"units": ["A11", "B11"], "area": "1738"}, "no hex left"),
        (1, {"units": ["A11"], "area": "2043"}, "no hex left"),
        (1, {"units": ["A11"], "area": "1114"}, "no hex that is in play"),
        (1, {"units": ["Static 2"], "area": "town and not city"}, "no hex left"),
        (1, {"units": ["Static 2", "A11"], "area": "city"}, "force of their own"),
    ],
)
def test_a_force_that_makes_no_sense_is_refused(side, force, message):
    table = example(0)
    table["sides"][side]["forces"].append(force)
    with pytest.raises(DataError, match=message):
        Theatre(kit_of(table), {})


@pytest.mark.parametrize(
    ("part", "change", "message"),
    [
        ("pact", {"air": 3}, "no .air. table"),
        ("pact", {"adm": 1}, "only NATO"),
        ("pact", {"nuclear": {"bomb-7": 1}}, "bomb-7"),
        ("pact", {"nations": {"57G": "US"}}, "cannot change sides"),
        ("pact", {"approaches": [{"turn": 2, "area": "east edge"}]}, "no Pact division"),
        ("victory", {"objectives": {"1114": 1}}, "1114 is not in play"),
        ("victory", {"losses": [{"points": 1}]}, "needs one of"),
        ("victory", {"exits": [{"times": [1]}]}, "no `exit`"),
        ("victory", {"doctrinal": True}, "4 to 10 turns"),
        ("victory", {"levels": [{"winner": "Pact", "name": "any"}] * 2}, "lower `least`"),
    ],
)
def test_terms_that_make_no_sense_are_refused(part, change, message):
    table = example(0)
    (table["victory"] if part == "victory" else table["sides"][0]).update(change)
    with pytest.raises(DataError, match=message):
        Theatre(kit_of(table), {})


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"counters": {"types": {"su-tank": {"range": 3}}}}, "need a range"),
        ({"counters": {"formations": {"5P": {"units": {"5/5P": {"id": "a11"}}}}}}, "two units have the id"),
        ({"counters": {"formations": {"20G": {"columns": [["29/20G"]]}}}}, "march order of 20G"),
        ({"charts": {"ratios": {"flat": {"column": 3}}}}, "fit in 15 columns"),
        ({"charts": {"ratios": {"flat": {"ratios": "1-2 1-1 3-1 2-1"}}}}, "must rise"),
        ({"charts": {"attack_rows": {"march": {"value": 3}}}}, "every die"),
        ({"charts": {"terrain": {"road": {"cost": 0}}}}, "at least half"),
    ],
)
def test_counters_and_charts_that_make_no_sense_are_refused(parts, message):
    with pytest.raises(DataError, match=message):
        overridden(**parts)
