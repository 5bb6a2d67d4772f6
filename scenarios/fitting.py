"""Fitting a table that a player wrote to its schema, over the stock table if it is an override."""

import re
from collections.abc import Callable, Collection, Iterable
from typing import Any

import msgspec
from msgspec import inspect

from engine.core.errors import DataError, unknown
from engine.core.names import spelling
from scenarios.pasting import spelt_out

Keys = tuple[str | int, ...]  # the way to a value from the top of its file
Table = dict[str, Any]

_NUMBER = re.compile(r"[+-]?[0-9]{1,9}(\.[0-9]{1,9})?")
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_PLAIN_WORDS = {
    "`int`": "a whole number",
    "`float`": "a number",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
}


def fitted(table: Table, schema: Any, stock: Table, may_add: Callable[[Keys], bool]) -> Any:
    """`table` laid over `stock`, as a `schema`. `may_add` says which tables take names that are new."""
    merged = _Fitter(may_add).fit(table, inspect.type_info(schema), stock, ())
    return _converted(merged, schema, ())


class _Fitter:
    def __init__(self, may_add: Callable[[Keys], bool]) -> None:
        self.may_add = may_add

    def fit(self, value: Any, kind: inspect.Type, stock: Any, keys: Keys) -> Any:
        kinds = kind.types if isinstance(kind, inspect.UnionType) else (kind,)
        for each in kinds:
            try:
                value = spelt_out(value, each, stock)
            except DataError as error:
                raise _fault(keys, error) from None
            match each, value:
                case inspect.StructType(), dict():
                    return self._struct(value, each, stock or {}, keys)
                case inspect.DictType(), dict():
                    words = _words(each.key_type)
                    return self._named(_respelt(value, words, keys), each.value_type, stock or {}, keys)
                case inspect.VarTupleType(), list():
                    return self._items(((item, each.item_type) for item in value), keys)
                case inspect.VarTupleType(), str() | int() | dict() if len(kinds) == 1 and not stock:
                    return self._items([(value, each.item_type)], keys)  # one item, without its brackets
                case inspect.StrType(), list() if value and all(type(item) is int for item in value):
                    return " ".join(map(str, value))  # hexes
                case inspect.TupleType(), list() if len(value) == len(each.item_types):
                    return self._items(zip(value, each.item_types, strict=True), keys)
        return _scalar(value, kinds, keys)

    def _items(self, items: Iterable[tuple[Any, inspect.Type]], keys: Keys) -> list[Any]:
        return [self.fit(item, kind, None, (*keys, n)) for n, (item, kind) in enumerate(items, 1)]

    def _struct(self, table: Table, kind: inspect.StructType, stock: Table, keys: Keys) -> Table:
        fields = {field.encode_name: field.type for field in kind.fields}
        merged = dict(stock)
        for key, value in _respelt(table, fields, keys).items():
            if key not in fields:
                raise _fault(keys, unknown("key", key, fields))
            merged[key] = self.fit(value, fields[key], stock.get(key), (*keys, key))
        _converted(merged, kind.cls, keys)
        return merged

    def _named(self, table: Table, kind: inspect.Type, stock: Table, keys: Keys) -> Table:
        merged = dict(stock)
        for name, value in _respelt(table, stock, keys).items():
            is_new = bool(stock) and name not in stock
            if is_new and not self.may_add(keys):
                raise _fault(keys, unknown("entry", name, stock))
            try:
                merged[name] = self.fit(value, kind, stock.get(name), (*keys, name))
            except _Missing as error:
                if not is_new:
                    raise
                # A part of an entry under a name that is new is most likely a misspelt name.
                hint = unknown("entry", name, stock)
                raise DataError(f"{_fault(keys, hint)} If it is a new one: {error}") from None
        return merged


class _Missing(DataError):
    """A table lacks a key that it must have."""


def _scalar(value: Any, kinds: tuple[inspect.Type, ...], keys: Keys) -> Any:
    if type(value) is int and any(isinstance(kind, inspect.StrType) for kind in kinds):
        return str(value)
    if not isinstance(value, str):
        return value
    text = value.strip()
    if text.lower() in _TRUTHS and any(isinstance(kind, inspect.BoolType) for kind in kinds):
        return _TRUTHS[text.lower()]
    if _NUMBER.fullmatch(text) and any(isinstance(k, inspect.IntType | inspect.FloatType) for k in kinds):
        return float(text) if "." in text else int(text)
    for kind in kinds:
        if isinstance(kind, inspect.LiteralType):
            words = [str(word) for word in kind.values]
            word = spelling(text, words)
            if word is None:
                raise _fault(keys, unknown("value", text, words))
            return word
    return text


def _words(kind: inspect.Type) -> list[str]:
    """The names that a table's keys are limited to, if they are."""
    kinds = kind.types if isinstance(kind, inspect.UnionType) else (kind,)
    return [str(word) for each in kinds if isinstance(each, inspect.LiteralType) for word in each.values]


def _respelt(table: Table, known: Collection[str], keys: Keys) -> Table:
    """The table under its keys' proper spellings. [Soviet.T62] and [soviet.Bmp] come to share one army."""
    proper: Table = {}
    for typed, value in table.items():
        key = typed if typed in known else spelling(typed, known) or " ".join(typed.split())
        if key in proper:
            earlier = proper[key]
            if not (isinstance(earlier, dict) and isinstance(value, dict)) or earlier.keys() & value.keys():
                raise _fault(keys, f"{key!r} is given twice, in different spellings.")
            value = earlier | value
        proper[key] = value
    return proper


def _converted(table: Table, schema: Any, keys: Keys) -> Any:
    try:
        return msgspec.convert(table, schema)
    except msgspec.ValidationError as error:
        problem, _, place = str(error).partition(" - at `$")
    steps = re.findall(r"\w+", place)
    keys += tuple(int(step) + 1 if step.isdigit() else step for step in steps)
    if missing := re.fullmatch(r"Object missing required field `(\w+)`", problem):
        raise _Missing(str(_fault(keys, f"the key {missing[1]!r} is missing.")))
    problem = problem.replace(" | null", "")
    for python, words in _PLAIN_WORDS.items():
        problem = problem.replace(python, words)
    raise _fault(keys, f"{problem[0].lower()}{problem[1:]}.")


def place_of(keys: Keys) -> str:
    """Such as `sides[2].forces[1].area`, counting from 1 as a reader of the file does."""
    return "".join(f"[{key}]" if isinstance(key, int) else f".{key[:60]}" for key in keys)[1:]


def _fault(keys: Keys, problem: object) -> DataError:
    return DataError(f"{place_of(keys)}: {problem}" if keys else str(problem))
