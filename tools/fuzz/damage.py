"""Damage to a file: by its structure, which gets past the parser, or by its bytes."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import deepcopy
from datetime import date
from random import Random
from typing import Any

import tomli
import tomli_w

from tools.fuzz.case import Case

Keys = tuple[str | int, ...]
NUMBERS = [0, 0, 1, 1, 2, 3, 7, 12, 60, 99, 100, 101, 999, 9999, -1, -99, 2**31, 2**63 - 1]
TEXTS = [
    *("", "", " ", "nothing", "Z99", "0000", "0101", "9999", "-1", "²", "٣", "1/2", "[bold]x[/]", "{0}%s"),
    *("漢字 ß İ", "a\nb", "\x1b[2J", "\\", "'\"", "x" * 300, "9" * 5000, "a b " * 999),
]
OTHERS = [True, False, 0.5, -0.0, 1e300, [], [[]], [""], [0], {}, {"": ""}, {"x": {}}, date(1985, 1, 1)]
_SCRAPS = [*(bytes([each]) for each in b"\0\xff\r\n\"'[]{}=,.#\\0-"), b"\xef\xbb\xbf", b"\xc2\xa0", b"'''"]
_FIELD = re.compile(r"[a-z_]+")


def nodes(tree: Any, keys: Keys = (), shape: Keys = ()) -> Iterator[tuple[Keys, Keys, Any]]:
    """Each value, with its keys and its shape: the same keys, with every index or id made alike."""
    if isinstance(tree, dict | list):
        for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
            tag = value.get("step") or value.get("event") if isinstance(value, dict) else None
            part = key if isinstance(key, str) and _FIELD.fullmatch(key) else "*"
            yield (*keys, key), (*shape, part), value
            yield from nodes(value, (*keys, key), (*shape, str(tag or part)))


class Donors:
    """Values from sound files of a kind. One in the wrong place is the damage that is hardest to notice."""

    def __init__(self, trees: Iterable[Any]) -> None:
        found: defaultdict[Keys, dict[str, tuple[Any, Any]]] = defaultdict(dict)
        for tree in trees:
            for keys, shape, value in nodes(tree):
                found[shape].setdefault(repr(value), (keys[-1], value))
        self.by_shape = {shape: list(values.values()) for shape, values in found.items()}
        self.below: defaultdict[Keys, list[Keys]] = defaultdict(list)
        for shape in found:
            self.below[shape[:-1]].append(shape)


def damage(case: Case, tree: Any, donors: Donors | None = None) -> None:
    """One or two changes, in place. Every shape is as likely, so that long lists do not draw them all."""
    rng, donors = case.rng, donors or Donors([deepcopy(tree)])
    for _ in range(rng.choice([1, 1, 1, 2])):
        places: defaultdict[Keys, list[Keys]] = defaultdict(list)
        for keys, shape, _ in nodes(tree):
            places[shape].append(keys)
        if not places:
            return
        shape = rng.choice(list(places))
        holder, keys = tree, rng.choice(places[shape])
        for key in keys[:-1]:
            holder = holder[key]
        was = repr(holder[keys[-1]])[:70]
        case.notes.append(
            f"{'.'.join(map(str, keys))} = {was}: {_change(rng, holder, keys[-1], shape, donors)}"
        )


def _change(rng: Random, holder: Any, key: Any, shape: Keys, donors: Donors) -> str:
    old, chance = holder[key], rng.random()
    other = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    if chance < 0.16:
        del holder[key]
        return "dropped"
    if chance < 0.24 and isinstance(holder, list):
        holder.insert(other, deepcopy(old))
        return f"copied to {other}"
    if chance < 0.22:
        name = altered(rng, key)
        holder[name] = holder.pop(key) if rng.random() < 0.5 else deepcopy(old)
        return f"also or instead under {name[:40]!r}"
    if chance < 0.3 and other != key:
        holder[key], holder[other] = holder[other], old
        return f"swapped with {other}"
    if chance < 0.48 and (shapes := donors.below.get(shape[:-1])):
        name, value = deepcopy(rng.choice(donors.by_shape[rng.choice(shapes)]))
        if isinstance(holder, list):
            holder.insert(name := key + rng.randrange(2), value)
        else:
            holder[str(name)] = value
        return f"joined by {name} = {repr(value)[:150]}"
    if chance < 0.72 and len(alike := donors.by_shape.get(shape, [])) > 1:
        new = rng.choice(alike)[1]
    else:
        new = _like(rng, old) if chance < 0.95 else rng.choice([*OTHERS, "1", 1, [old]])
    holder[key] = deepcopy(new)
    return f"now {repr(new)[:150]}"


def _like(rng: Random, old: Any) -> Any:
    match old:
        case bool():
            return not old
        case int() | float():
            return rng.choice(NUMBERS) if rng.random() < 0.6 else old + rng.choice([-1, 1, -100, 100])
        case str():
            return altered(rng, old)
        case list():
            return rng.choice([[], [], old[:1], old[1:], old[::-1], old * 2])
    return {}


def altered(rng: Random, text: str) -> str:
    words = re.split(r"(\W+)", text)
    at = rng.randrange(0, len(words), 2)
    if rng.random() < 0.4:
        return rng.choice(TEXTS)
    if words[at].isascii() and words[at].isdigit() and len(words[at]) < 9:
        words[at] = str(abs(_like(rng, int(words[at])))).zfill(len(words[at]))
    else:
        words[at] = rng.choice(
            [*rng.choices(TEXTS, k=2), rng.choice(words), words[at].swapcase(), words[at][1:]]
        )
    return "".join(words)


def damage_lines(case: Case, lines: list[str], donors: Donors | None = None) -> None:
    """The last entries of a history, each of which is JSON."""
    start = case.rng.choice([0, max(len(lines) - 30, 0)])
    entries = [json.loads(line) for line in lines[start : start + 30]]
    damage(case, entries, donors)
    lines[start : start + 30] = [json.dumps(entry, default=str) for entry in entries]


def scrambled(case: Case, data: bytes) -> bytes:
    rng = case.rng
    at, lines = rng.randrange(len(data) + 1), data.splitlines(keepends=True) or [b""]
    row, span = rng.randrange(len(lines)), rng.choice([1, 1, 4, 60, 4000])
    ways = {
        f"cut off at {at}": lambda: data[:at],
        f"{span} bytes lost at {at}": lambda: data[:at] + data[at + span :],
        f"{span} bytes doubled at {at}": lambda: data[: at + span] + data[at:],
        f"{span} bytes of noise at {at}": lambda: data[:at] + rng.randbytes(span) + data[at + span :],
        f"a sign put in at {at}": lambda: data[:at] + rng.choice(_SCRAPS) + data[at:],
        f"line {row + 1} lost": lambda: b"".join(lines[:row] + lines[row + 1 :]),
        f"line {row + 1} doubled": lambda: b"".join(lines[: row + 1] + lines[row:]),
    }
    case.notes.append(way := rng.choice(list(ways)))
    return ways[way]()


def damaged_toml(case: Case, data: bytes, donors: Donors | None = None) -> bytes:
    if case.rng.random() < 0.15:
        return scrambled(case, data)
    tree = tomli.loads(data.decode())
    damage(case, tree, donors)
    return tomli_w.dumps(tree).encode()
