"""Files that are past each limit of docs/limits.md. The tests and `benchmarks.limits` share them."""

import re
from functools import cache

from saves.table import Table
from scenarios.catalogue import STOCK
from scenarios.files import LARGEST_FILE

SCENARIOS = {
    "mechwar77": "21.6",
    "air-and-armor": "20.1",
    "fifth-corps": "rhein-main-raid",
}
_MANY_COUNTERS = {
    "air-and-armor": '[formations."1/3M".units]\n'
    + "".join(
        f'x{n}={{id="x{n}",kind="armor",equipment="M1",values="6-5",counters=9,steps=9}}\n'
        for n in range(600)
    ),
    "fifth-corps": "[formations.11C.units]\n"
    + "".join(f'x{n}={{id="Z{n % 999}",counter="us-203"}}\n' for n in range(5000)),
}


@cache
def _save(game):
    return Table.new(f"{game}/{SCENARIOS[game]}", seed=1).encoded().decode()


def _changed(text, pattern, new):
    text, count = re.subn(pattern, new, text, count=1, flags=re.M)
    assert count, pattern
    return text


def cases(game, room=LARGEST_FILE - 200_000):
    """By name: the file's name, what makes its text, and a word of the refusal. Junk fills `room` bytes."""
    folder = STOCK / game.replace("-", "_")
    scenario = (folder / "scenarios" / f"{SCENARIOS[game]}.toml").read_text("utf-8")
    wide = _changed((folder / "map.toml").read_text("utf-8"), r"\bcolumns = \d+", "columns = 99")
    head = f'game = "{game}"\n'

    def save(pattern, new):
        return _changed(_save(game), pattern, lambda found: new.replace("@", found[0]))

    def junk(line):
        return save(r"^\[options\]", f"{line}\n@")

    found = {
        "save: size": ("game.toml", lambda: junk("#" * LARGEST_FILE), "20,000,000"),
        "save: lines": ("game.toml", lambda: junk("x = [\n" + "'',\n" * (room // 4) + "]"), "500,000"),
        "save: values": ("game.toml", lambda: junk("x = [" + "[]," * (room // 3) + "]"), "200,000"),
        "save: dotted key": ("game.toml", lambda: junk("a." * (room // 2) + "a = 1"), "200,000"),
        "save: nesting": ("game.toml", lambda: junk("x = " + "[" * 33 + "]" * 33), "32 levels"),
        "save: deep nesting": ("game.toml", lambda: junk("x = " + "[" * 150_000), "32 levels"),
        "save: deep key": ("game.toml", lambda: junk("a." * 150_000 + "a = 1"), "32 levels"),
        "save: number": ("game.toml", lambda: junk("x = " + "9" * 100_000), "too large"),
        "save: data": ("game.toml", lambda: save(r"^credit = \"", "@" + "x" * 1_000_000), "1,000,000"),
        "save: map": ("game.toml", lambda: save(r"^columns = \d+$", "columns = 99"), "98"),
        "scenario: size": ("own.toml", lambda: scenario + "#" * 200_000, "200,000"),
        "scenario: nesting": ("own.toml", lambda: "x = " + "[" * 150_000, "32 levels"),
        "scenario: turns": ("own.toml", lambda: _changed(scenario, r"^turns = \d+", "turns = 1000"), "99"),
        "map: columns": ("map.toml", lambda: wide if "\ngame =" in wide else head + wide, "98"),
    }
    if game in _MANY_COUNTERS:
        return found | {"units": ("counters.toml", lambda: head + _MANY_COUNTERS[game], "5,000")}
    crowd = _changed(scenario, r'^units = "\d+', 'units = "501')
    return found | {"units": ("own.toml", lambda: crowd, "500")}
