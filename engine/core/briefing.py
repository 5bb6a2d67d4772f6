"""A scenario as it is offered to players, and the options that they choose for it."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.core.names import match

_SYNONYMS = {"true": "on", "yes": "on", "1": "on", "false": "off", "no": "off", "0": "off"}


class Option(NamedTuple):
    key: str
    case: str
    text: str
    values: tuple[str, ...] = ("off", "on")  # the first is the default


class Briefing(NamedTuple):
    title: str
    sides: tuple[str, str]
    sections: list[tuple[str, list[str]]]
    options: list[Option]


def read_options(offered: list[Option], given: Mapping[str, str]) -> dict[str, str]:
    """The options that differ from their defaults, in their own spelling."""
    by_key = {option.key: option for option in offered}
    options = {}
    for key, typed in given.items():
        option = by_key[match("option", key, by_key)]
        value = match(f"value of {option.key}", _SYNONYMS.get(typed.strip().lower(), typed), option.values)
        if value != option.values[0]:
            options[option.key] = value
    return options
