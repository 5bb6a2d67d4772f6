"""Lines of text on screen."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tui.hexmap import Look, Theme
from tui.inks import themed
from tui.spelling import in_ascii
from tui.text import CLICK


class Lines(Widget, can_focus=False):
    """Writes only the lines that have changed."""

    ALLOW_SELECT = False

    @dataclass
    class Pressed(Message):
        key: str

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.auto_links = False
        self._texts: Sequence[Text] = ()
        self._look, self._theme = Look.TRUECOLOR, Theme.TERMINAL
        self._strips: dict[int, Strip] = {}

    def show(self, texts: Sequence[Text], look: Look, theme: Theme) -> None:
        before, self._texts = self._texts, texts
        if (look, theme) != (self._look, self._theme) or len(before) != len(texts):
            self._look, self._theme = look, theme
            self._strips.clear()
            self.refresh()
            return
        changed = [
            y
            for y, (old, new) in enumerate(zip(before, texts, strict=True))
            if old is not new and (old != new or old.style != new.style)
        ]
        if changed:
            for y in changed:
                self._strips.pop(y, None)
            width = self.size.width
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.styles.gutter.totals != (0, 0):
            return super().render_lines(crop)
        # With no border to add, Textual's pass over every line would cost more than the rest of a key.
        width = self.size.width
        return [self._strip(y, width).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        return self._strip(y, self.size.width)

    def _strip(self, y: int, width: int) -> Strip:
        if y not in self._strips or self._strips[y].cell_length != width:
            self._strips[y] = self._drawn(self._texts[y] if y < len(self._texts) else Text(), width)
        return self._strips[y]

    def _drawn(self, text: Text, width: int) -> Strip:
        console, plain = self.app.console, self._look in (Look.NO_COLOUR, Look.ASCII)
        # Rich leaves out the style of a text that has no spans.
        base = console.get_style(text.style)
        segments = []
        for words, own, _ in text.render(console):
            style = base + own if own else base
            if plain:
                style = style.without_color + Style.from_meta(style.meta)
            elif self._theme != Theme.TERMINAL:
                style = themed(style, self._look, self._theme)
            segments.append(Segment(in_ascii(words) if self._look == Look.ASCII else words, style))
        return Strip(segments).adjust_cell_length(width, themed(Style.null(), self._look, self._theme))

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get(CLICK):
            self.post_message(self.Pressed(key))

    def on_mouse_scroll_down(self) -> None:
        self.post_message(self.Pressed("wheel down"))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(self.Pressed("wheel up"))
