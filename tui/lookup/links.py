"""Cases in square brackets, made into things to click."""

import re

from rich.text import Text

from tui.text import clickable

WHY = "Y"  # the key that opens the rule behind what is on screen
RULE = "rule "  # a click on a case is this and the case
# Not [17], which is a hard target's defense, nor [plot], which is a box of a track.
_CITATION = re.compile(r"\[([0-9]+\.[0-9A-Z][^\[\]]*|[a-z]+(?:-[a-z]+)+)\]")
_CASE = re.compile(r"[0-9]+\.(?:[0-9]+[A-Z]?|[A-Z])|[a-z]+(?:-[a-z]+)+")


def _citations(text: str) -> list[re.Match[str]]:
    return [case for found in _CITATION.finditer(text) for case in _CASE.finditer(text, *found.span(1))]


def cited(text: str) -> list[str]:
    return [case[0] for case in _citations(text)]


def linked(text: Text) -> Text:
    cases = _citations(text.plain)
    if cases:
        text = text.copy()
    for case in cases:
        text.stylize(clickable(RULE + case[0]), case.start() - 1, case.end() + 1)
    return text
