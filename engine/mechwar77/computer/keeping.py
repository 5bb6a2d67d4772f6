"""The caches of what a map and its charts allow, which must not keep every theatre ever played in."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

from engine.core.sharing import KEPT
from engine.mechwar77.theatre import Theatre

F = TypeVar("F", bound=Callable[..., Any])
_clearers: list[Callable[[], None]] = []
_theatres: set[Theatre] = set()


def kept(most: int) -> Callable[[F], F]:
    """`lru_cache`, for a function that is given a theatre."""

    def keep(function: F) -> F:
        cached = lru_cache(maxsize=most)(function)
        _clearers.append(cached.cache_clear)
        return cast("F", cached)

    return keep


def turn_to(theatre: Theatre) -> None:
    """One old entry would hold on to a theatre's sight lines and costs, which are some ten megabytes."""
    if theatre not in _theatres and len(_theatres) >= KEPT:
        _theatres.clear()
        for clear in _clearers:
            clear()
    _theatres.add(theatre)
