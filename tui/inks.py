"""The panes' colours in each theme. Text names the terminal's colours, and is recoloured as it is drawn."""

from collections.abc import Mapping
from functools import lru_cache

from rich.color import Color
from rich.style import Style

from tui.hexmap import Look, Theme

PAPER, TEXT, QUIET = "paper", "text", "quiet"
_ROLES = (PAPER, TEXT, QUIET, "cyan", "red", "green", "yellow", "bright_blue", "bright_red")
# Entries of the xterm-256 table, which serve for true colour too.
_ENTRIES = {
    Theme.LIGHT: (231, 234, 242, 24, 124, 22, 94, 20, 160),
    Theme.DARK: (233, 253, 246, 80, 203, 114, 221, 75, 210),
    Theme.COLOUR_BLIND: (233, 253, 246, 117, 214, 111, 227, 75, 208),
}


def pane_colours(look: Look, theme: Theme) -> Mapping[str, int]:
    """Empty where the terminal's own colours stand."""
    coloured = look in (Look.TRUECOLOR, Look.COLOURS_256)
    return dict(zip(_ROLES, _ENTRIES[theme], strict=True)) if coloured and theme in _ENTRIES else {}


@lru_cache(maxsize=256)
def _over(look: Look, theme: Theme, name: str, dim: bool, papered: bool) -> Style:
    colours = pane_colours(look, theme)
    if not colours:
        return Style.null()
    # Terminals dim towards black, which on light paper would make quiet text the loudest.
    entry = colours.get(name or (QUIET if dim else TEXT))
    fore = None if entry is None else Color.from_ansi(entry)
    return Style(color=fore, bgcolor=None if papered else Color.from_ansi(colours[PAPER]), dim=False)


def themed(style: Style, look: Look, theme: Theme) -> Style:
    return style + _over(
        look, theme, style.color.name if style.color else "", bool(style.dim), bool(style.bgcolor)
    )
