"""Lines of text on screen, and what lies behind them."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.containers import Horizontal
from textual.geometry import Region
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from tui.direct import Direct
from tui.hexmap import Look, Theme
from tui.inks import themed
from tui.spelling import in_ascii
from tui.text import CLICK


class Backdrop(Screen[None]):
    BLANK = True  # it is always covered, so Textual need not work out its lines at every key

    def flush(self) -> None:
        """Write what has changed. Textual would get to it through three queues, and on a busy host each
        of those is a wait behind the other players."""
        widgets = self.walk_children(Widget, with_self=True)
        if self.app._batch_count or any(widget._layout_required for widget in widgets):
            return
        changed = {widget for widget in widgets[1:] if widget._repaint_required and widget.size}
        for widget in changed:
            widget._repaint_required = False
        self._compositor.update_widgets(changed | self._dirty_widgets)
        self._compositor_refresh()


class Body(Horizontal):
    BLANK = True


class Lines(Direct, can_focus=False):
    """Writes only the lines that have changed."""

    @dataclass
    class Pressed(Message):
        key: str

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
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

    def strips(self, crop: Region) -> list[Strip]:
        width = self.size.width
        return [self._strip(y, width).crop(crop.x, crop.right) for y in crop.line_range]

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
