"""A hex map in terminal cells. The widget is in `widget`, so that printing a map needs no Textual."""

from tui.hexmap.key import legend
from tui.hexmap.layout import stepped
from tui.hexmap.printing import render_map
from tui.hexmap.scene import Look, Mark, Scene, Theme, Token, Zoom

__all__ = ["Look", "Mark", "Scene", "Theme", "Token", "Zoom", "legend", "render_map", "stepped"]
