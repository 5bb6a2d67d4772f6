"""Damaging a snapshot as a slip of the hand or a bad merge might."""

from copy import deepcopy

FIGURES = (0, 1, 2, 5, 40, 2648, 1737, 1738, 9999)
WORDS = ("", "R29", "A11", "V1", "AM1", "PA1", "AH20", "2020", "20g-a", "active", "done", "x")


def _places(tree):
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        yield tree, key
        if isinstance(value, dict | list):
            yield from _places(value)


def damaged(snapshot, rng):
    """A copy with one value changed, dropped or doubled, and a few words on which."""
    copy = deepcopy(snapshot)
    part = rng.choice([*copy, "stack", "stack", "units", *["combat"] * 3 * ("combat" in copy)])
    places = [(copy, part)] * (part in copy)
    places += _places(copy[part]) if isinstance(copy.get(part), dict | list) else []
    if not places:
        return copy, "nothing"
    holder, key = rng.choice(places)
    value = holder[key]
    if rng.random() < 0.3 or isinstance(value, dict | list | bool):
        if isinstance(holder, list) and rng.random() < 0.3:
            holder.insert(key, value)
            return copy, f"{part}: {value} doubled"
        del holder[key]
        return copy, f"{part}: {key} = {value} dropped"
    holder[key] = rng.choice(WORDS if isinstance(value, str) else (*FIGURES, value + 1))
    return copy, f"{part}: {key} = {value} is now {holder[key]!r}"
