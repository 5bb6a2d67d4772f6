"""Sharing what is slow to work out from a kit among the games, views and guesses that use that kit."""

from collections.abc import Callable
from copy import copy
from typing import Any, Generic, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
KEPT = 4


def shared(build: Callable[P, T]) -> Callable[P, T]:
    """Remember the last few results. A kit holds dicts and has no hash, so `functools.cache` will not do."""
    recent: list[tuple[object, T]] = []

    def fetch(*args: P.args, **named: P.kwargs) -> T:
        # Lists compare by identity before equality, so the same kit is found at once.
        wanted = [*args, named]
        for known, result in recent:
            if known == wanted:
                return result
        result = build(*args, **named)
        kept = [copy(each) if isinstance(each, dict) else each for each in wanted]
        recent[:] = [(kept, result), *recent[: KEPT - 1]]
        return result

    return fetch


class lazy(Generic[T]):
    """`functools.cached_property` without the lock that it takes in Python 3.11, for short-lived objects."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self.work_out, self.name = work_out, work_out.__name__

    def __get__(self, owner: object, kind: object = None) -> T:
        if owner is None:
            return self  # type: ignore[return-value]
        value = self.work_out(owner)
        setattr(owner, self.name, value)
        return value
