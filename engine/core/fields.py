"""Looking through a state and its steps by the names of their fields, to check a save."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from msgspec import Struct

from engine.core.errors import DataError


def values_in(tree: Any, names: Collection[str]) -> Iterator[Any]:
    """What the fields with these names hold, at any depth: a value, a list's items or a table's keys."""
    if isinstance(tree, Struct):
        for name in tree.__struct_fields__:
            field = getattr(tree, name)
            if name in names:
                for value in field if isinstance(field, list | tuple | dict) else [field]:
                    if not isinstance(value, Struct | list | tuple | dict):
                        yield value
            if field and isinstance(field, Struct | list | tuple | dict):
                yield from values_in(field, names)
    elif isinstance(tree, list | tuple | dict):
        for item in tree.values() if isinstance(tree, dict) else tree:
            yield from values_in(item, names)


def refuse_faults(faults: Iterable[str]) -> None:
    """It stops at the first, so each check may rely on those before it."""
    for fault in faults:
        raise DataError(f"its state does not fit its scenario: {fault}.")
