"""Working out an attack with no game open. Each kind is declared once, as fields and a function of them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from math import gcd
from types import SimpleNamespace
from typing import Any, Generic, NamedTuple, TypeVar

from engine.core.errors import DataError, IllegalOrder, Refusal, unknown
from engine.core.names import folded, listed

T = TypeVar("T")
YES, NO = "yes", "no"
_SWITCH = {"on": YES, "true": YES, "1": YES, "off": NO, "false": NO, "0": NO}
_LONGEST_VALUE, _MOST_ITEMS = 300, 20

Answers = SimpleNamespace  # what each field has read, under its name with _ for -


class Field(NamedTuple):
    name: str
    help: str
    read: Callable[[str], Any]
    default: str | None = ""  # None if it must be given
    choices: tuple[str, ...] = ()

    @property
    def is_switch(self) -> bool:
        return self.choices == (NO, YES)


class Line(NamedTuple):
    """One step of the working."""

    text: str
    case: str


def figures_in(result: str) -> list[int]:
    return [int(figure) for figure in re.findall(r"[0-9]+", result)]


class Spread(NamedTuple):
    """The ways in which each result can come about, for one or more cases that are shown side by side."""

    title: str
    columns: Mapping[str, Mapping[str, int]]
    order: Callable[[str], Any] = figures_in

    def results(self) -> list[str]:
        return sorted(
            dict.fromkeys(result for ways in self.columns.values() for result in ways), key=self.order
        )


class Reckoning(NamedTuple):
    lines: list[Line]
    spreads: list[Spread]


class Attack(NamedTuple):
    name: str
    summary: str
    fields: tuple[Field, ...]
    work: Callable[[Answers], Reckoning]
    example: Mapping[str, str]

    def reckon(self, typed: Mapping[str, str]) -> Reckoning:
        """Raises DataError for a value that cannot be read, and IllegalOrder for an attack that is barred."""
        answers = Answers()
        for field in self.fields:
            text = " ".join(typed.get(field.name, "")[:_LONGEST_VALUE].split()) or field.default
            if text is None:
                raise DataError(f"{field.name} is needed: {field.help}.")
            try:
                setattr(answers, field.name.replace("-", "_"), field.read(text))
            except DataError as error:
                raise DataError(f"{field.name}: {error}") from None
        return self.work(answers)


def allowed(outcome: T | Refusal) -> T:
    if isinstance(outcome, Refusal):
        raise IllegalOrder(outcome)
    return outcome


def bar(barred: object, case: str, reason: str) -> None:
    if barred:
        raise IllegalOrder(Refusal(case, reason))


# Fields


def chosen(what: str, text: str, choices: Iterable[str]) -> str:
    """The choice that `text` is, or is the start of."""
    names, wanted = list(choices), folded(text)
    starts = [name for name in names if wanted and folded(name).startswith(wanted)]
    found = [name for name in starts if folded(name) == wanted] or starts
    if len(found) > 1:
        raise DataError(f"{text[:60]!r} could be {listed(found, 'or')}.")
    if not found:
        raise unknown(what, text, names)
    return found[0]


def one_of(name: str, help: str, choices: Iterable[str]) -> Field:
    """The first choice is the default."""
    names = tuple(choices)
    return Field(name, help, lambda text: chosen("such choice as", text, names), names[0], names)


def some_of(name: str, help: str, choices: Iterable[str]) -> Field:
    """Any number of them, parted by commas. The first choice is the default."""
    names = tuple(choices)

    def read(text: str) -> list[str]:
        return [chosen("such choice as", part, names) for part in items(text.replace("/", ","))]

    return Field(name, help, read, names[0], names)


def switch(name: str, help: str) -> Field:
    def read(text: str) -> bool:
        return chosen("such choice as", _SWITCH.get(text.lower(), text), (NO, YES)) == YES

    return Field(name, help, read, NO, (NO, YES))


def number(name: str, help: str, default: str | None, least: int = 0, most: int = 99) -> Field:
    """With a default of "" it may be left out, and then reads as None."""

    def read(text: str) -> int | None:
        if text and not (re.fullmatch(r"\+?[0-9]{1,4}", text) and least <= int(text) <= most):
            raise DataError(f"{text[:20]!r} is not a whole number from {least} to {most}.")
        return int(text) if text else None

    return Field(name, help, read, default)


def items(text: str) -> list[str]:
    found = [part.strip() for part in re.split(r"[,;+]", text) if part.strip()]
    if len(found) > _MOST_ITEMS:
        raise DataError(f"at most {_MOST_ITEMS} may be listed.")
    return found


def each(read: Callable[[str], T]) -> Callable[[str], list[T]]:
    return lambda text: [read(item) for item in items(text)]


def tagged(text: str, tags: Iterable[str]) -> tuple[str, list[str]]:
    """A unit without the words that end it, as in "M1 disrupted in town", and those. Tags are patterns."""
    ending = re.compile(rf"\s+(?:(?:in|across)\s+)?({'|'.join(tags)})$", re.IGNORECASE)
    found: list[str] = []
    while last := ending.search(text):
        text, found = text[: last.start()], [last[1].lower(), *found]
    return text, found


class Names(Generic[T]):
    """Things by all that a player might call them. A shared name will do if their figures are alike."""

    def __init__(self, what: str) -> None:
        self.what = what
        self._found: dict[str, dict[object, tuple[str, T]]] = {}
        self._spellings: list[str] = []

    def add(self, name: str, thing: T, figures: object, *spellings: str) -> None:
        for spelling in (name, *spellings):
            self._found.setdefault(folded(spelling), {}).setdefault(figures, (name, thing))
            self._spellings.append(spelling)

    def __contains__(self, text: str) -> bool:
        return folded(text) in self._found

    def find(self, text: str) -> T:
        if text not in self:
            raise unknown(self.what, text, self._spellings)
        (name, thing), *others = self._found[folded(text)].values()
        if others:
            names = [name, *(name for name, _ in others)]
            raise DataError(f"{text[:60]!r} could be {listed(map(repr, names), 'or')}.")
        return thing


# Results


def by_die(results: Sequence[object]) -> str:
    """Such as "1-2: Pin; 3: D1", given the result of each face from 1 up."""
    runs = ((result, [die for die, _ in run]) for result, run in groupby(enumerate(results, 1), _second))
    return "; ".join(f"{dice[0]}{f'-{dice[-1]}' * (len(dice) > 1)}: {result}" for result, dice in runs)


def _second(pair: tuple[int, object]) -> object:
    return pair[1]


def tally(ways: Mapping[Any, int], name: Callable[[Any], str] = str) -> dict[str, int]:
    """In order, and in lowest terms if there are more ways than two dice have."""
    common = gcd(*ways.values()) if sum(ways.values()) > 100 else 1
    return {name(result): ways[result] // common for result in sorted(ways) if ways[result]}


def mapped(ways: Mapping[T, int], change: Callable[[T], Any]) -> Counter[Any]:
    changed = Counter[Any]()
    for result, count in ways.items():
        changed[change(result)] += count
    return changed
