"""Lines of text for panes and dialogs. They are built from plain strings: nothing is read as markup."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from rich.console import Console
from rich.style import Style
from rich.text import Text

from scenarios.files import plain
from tui.keymap import cap

# The terminal's own sixteen colours, so that the panes suit a light window as well as a dark one.
HEADING, QUIET, CHOSEN, KEY = "bold", "dim", "reverse", "bold cyan"
BAD, GOOD, LIT = "bold red", "green", "bold reverse yellow"
SIDE_STYLES = {"blue": "bold bright_blue", "red": "bold bright_red"}
LINE = 80  # the narrowest screen
CLICK = "press"  # the key of a style's meta that holds what a click stands for

_CONSOLE = Console()


class Key(NamedTuple):
    names: str  # parted by spaces; the first is the one shown
    label: str  # for the key bar; empty keeps it to the help page
    help: str
    act: Callable[[], object]

    def shown(self) -> str:
        return cap(self.names.split()[0])


class Page(NamedTuple):
    lines: Sequence[Text]
    focus: int | None = None  # the line to keep in view
    pinned: int = 0  # column headings, which do not scroll


def line(text: str = "", style: str = "") -> Text:
    return Text(plain(text).replace("\n", " ").replace("\t", " "), style)


def button(text: Text, press: str) -> Text:
    """Clicking `text` will count as pressing a key, or a longer command such as "row 301"."""
    text.stylize(clickable(press))
    return text


def buttons(lines: Iterable[Text]) -> list[str]:
    """What clicks on these lines can stand for."""
    styles = (span.style for text in lines for span in text.spans)
    return [style.meta[CLICK] for style in styles if isinstance(style, Style) and CLICK in style.meta]


@cache
def clickable(press: str) -> Style:
    return Style.from_meta({CLICK: press})


def fitted(text: Text, width: int) -> Text:
    text = text.copy()
    text.truncate(max(width, 0), overflow="crop", pad=True)
    return text


def wrapped(lines: Iterable[Text], width: int, indent: int = 0) -> list[Text]:
    """Lines broken to `width`, with `indent` before all but the first part of each."""
    broken: list[Text] = []
    for text in lines:
        if text.cell_len <= width:
            broken.append(text)
            continue
        first, *rest = text.wrap(_CONSOLE, max(width - indent, 1))
        broken += [first, *(Text.assemble(" " * indent, part) for part in rest)]
    return broken


def track(boxes: Sequence[str], now: int) -> Text:
    """Turns or phases in a row, with a marker on the present one."""
    return Text(" ").join(
        line(f"[{box}]", CHOSEN) if at == now else line(box, QUIET if at < now else "")
        for at, box in enumerate(boxes)
    )


def key_bar(keys: Iterable[Key], width: int, height: int) -> list[Text]:
    """As many keys as fit, and always the last: it is the one that lists the rest."""
    *hints, last = (
        button(Text.assemble((key.shown(), KEY), " ", key.label), key.names.split()[0])
        for key in keys
        if key.label
    )
    rows: list[list[Text]] = [[]]
    for hint in hints:
        used = sum(each.cell_len + 2 for each in rows[-1]) + hint.cell_len
        if used + (last.cell_len + 2) * (len(rows) == height) <= width:
            rows[-1].append(hint)
        elif len(rows) < height:
            rows.append([hint])
    if sum(each.cell_len + 2 for each in rows[-1]) + last.cell_len > width and len(rows) < height:
        rows.append([])
    rows[-1].append(last)
    return [Text("  ").join(row) for row in rows]


class Scroll:
    """The part of a page that is in view. It follows the focus whenever that moves."""

    def __init__(self) -> None:
        self.top, self.room = 0, 1
        self.page = Page(())  # as it was last drawn
        self._focus: int | None = None

    def turn(self, pages: int) -> None:
        self.top += pages * max(self.room - 2, 1)

    def window(self, page: Page, width: int, height: int, paged: bool = True) -> list[Text]:
        """`paged`: the paging keys turn this page, and not one beside it."""
        head, body = list(page.lines[: page.pinned]), page.lines[page.pinned :]
        room = max(height - len(head), 1)
        if len(body) > room > 2:
            room -= 1
        if page.focus is not None and (page.focus != self._focus or room != self.room):
            at, margin = page.focus - page.pinned, int(room > 4)
            self.top = min(max(self.top, at + margin + 1 - room), at - margin)
        self.page, self._focus, self.room = page, page.focus, room
        self.top = max(0, min(self.top, len(body) - room))
        shown = [*head, *body[self.top : self.top + room]]
        if len(body) > room and len(shown) < height:
            above, below = self.top, len(body) - room - self.top
            ends = [(f"{above} above", "[")] * bool(above) + [(f"{below} below", "]")] * bool(below)
            shown.append(
                Text("  ").join(
                    button(line(f"{cap(key)} {text}", QUIET), key) if paged else line(text, QUIET)
                    for text, key in ends
                )
            )
        return [fitted(text, width) for text in shown]
