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

    def show(self, texts: Sequence[Text], look: Look, theme: Theme) -> None:
        before, self._texts = self._texts, texts
        if (look, theme) != (self._look, self._theme) or len(before) != len(texts):
            self._look, self._theme = look, theme
            self.refresh()
            return
        for y, (old, new) in enumerate(zip(before, texts, strict=True)):
            if old is not new and (old != new or old.style != new.style):
                self.refresh(Region(0, y, self.size.width, 1))

    def render_line(self, y: int) -> Strip:
        text = self._texts[y] if y < len(self._texts) else Text()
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
        return Strip(segments).adjust_cell_length(
            self.size.width, themed(Style.null(), self._look, self._theme)
        )

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get(CLICK):
            self.post_message(self.Pressed(key))

    def on_mouse_scroll_down(self) -> None:
        self.post_message(self.Pressed("wheel down"))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(self.Pressed("wheel up"))
