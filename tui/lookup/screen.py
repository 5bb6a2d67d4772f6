"""The lookup screen: a list (the contents, or what a search found) and the entry that is chosen in it.

A narrow screen shows one of the two at a time. Letters and Enter do everything, since a phone has no more.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest

from rich.text import Text

from scenarios.files import plain
from scenarios.reference import Entry
from tui.dialogs import Dialog, Reader
from tui.keymap import cap
from tui.lookup.book import CHARTS, Book
from tui.lookup.browser import Browser
from tui.lookup.links import WHY
from tui.lookup.pages import LINK, EntryPage, label
from tui.text import (
    BAD,
    CHOSEN,
    HEADING,
    KEY,
    QUIET,
    Key,
    Page,
    Scroll,
    button,
    fitted,
    key_bar,
    line,
    wrapped,
)

_SIDE_BY_SIDE, _WIDEST_TEXT = 72, 90  # columns
_PAGING = {"[": -1, "pageup": -1, "]": 1, "pagedown": 1}


class Lookup(Dialog):
    placing = "whole"

    def __init__(
        self,
        book: Book,
        open: Callable[[Dialog], object],
        entries: Sequence[Entry] = (),
        extras: Sequence[Key] = (),
        leave: Callable[[], object] = lambda: None,
    ) -> None:
        """It starts at the first of `entries`, or else ready for a question. `extras` are further keys."""
        self.book, self.browser = book, Browser(book, entries)
        self._open, self._extras, self._leave = open, extras, leave
        self._list = Scroll()
        self._width = _WIDEST_TEXT  # of the entry, as last drawn
        self._drawn: tuple[object, EntryPage] | None = None

    # Keys

    @property
    def typing(self) -> bool:
        return self.browser.place.mode == "typing"

    def _keys(self) -> list[Key]:
        mode = self.browser.place.mode
        if mode == "typing":
            return self._typing_keys()
        return self._common_keys(self._reading_keys() if mode == "reading" else self._listing_keys())

    def _common_keys(self, own: list[Key]) -> list[Key]:
        browser = self.browser
        elsewhere = browser.place.mode == "reading" or bool(browser.place.question)
        return [
            Key("/ s", "search", "Ask a new question; a digit starts a case number", browser.ask),
            Key(f"q escape {WHY}", "close", "Close the rules", self._close),
            Key("b backspace", "back" * bool(browser.behind), "Back", browser.back),
            Key("f", "forward" * bool(browser.ahead), "Forward", browser.forward),
            *own,
            Key("c", "contents" * elsewhere, "The contents", browser.contents),
            Key("t", "charts", "The charts and tables", partial(browser.visit, CHARTS.case)),
            *self._extras,
            Key("?", "keys", "This list", self._read_keys),
        ]

    def _typing_keys(self) -> list[Key]:
        browser, place = self.browser, self.browser.place
        several = len(place.found) > 1
        return [
            Key("> down tab", "next" * several, "The next match", partial(browser.step, 1)),
            Key("< up shift+tab", "previous" * several, "The match before", partial(browser.step, -1)),
            Key("/ ctrl+u", "clear" * bool(place.question), "Clear the line", partial(browser.type, "")),
            Key("backspace ctrl+h", "", "", lambda: browser.type(place.question[:-1])),
            Key("escape", "", "", self._give_up),
            Key(
                "enter",
                "read" if place.found else f"to browse; then {cap('q')} closes",
                "Read the chosen match; with none, stop typing",
                self._entered,
            ),
        ]

    def _listing_keys(self) -> list[Key]:
        browser = self.browser
        return [
            Key("j n > down tab", "down", "The next row", partial(browser.step, 1)),
            Key("k p < up shift+tab", "up", "The row above", partial(browser.step, -1)),
            Key("enter", "read", "Read this entry", browser.read),
            Key(
                "l space right",
                "unfold" * (not browser.place.question),
                "Unfold this section",
                browser.unfold,
            ),
            Key("h u left", "", "Fold this section", browser.fold),
        ]

    def _reading_keys(self) -> list[Key]:
        browser, place = self.browser, self.browser.place
        return [
            Key(
                "enter",
                "follow" * (place.link >= 0),
                "Follow the chosen link",
                lambda: self._follow(place.link),
            ),
            Key("l tab right", "link", "Choose the next link", partial(self._choose_link, 1)),
            Key("h shift+tab left", "", "Choose the link before", partial(self._choose_link, -1)),
            Key("n >", "next", "The next match, or the next entry", partial(browser.leaf, 1)),
            Key("p <", "", "The match or entry before", partial(browser.leaf, -1)),
            Key("u", "", "Up to the section that this is in", browser.up),
            Key(
                "space", "", f"Scroll a page; so do {cap('[')} and {cap(']')}", partial(place.scroll.turn, 1)
            ),
            Key("j down", "", "Scroll a line down", partial(self._scroll, 1)),
            Key("k up", "", "Scroll a line up", partial(self._scroll, -1)),
        ]

    def press(self, key: str) -> None:
        place, (verb, _, rest) = self.browser.place, key.partition(" ")
        if bound := next((each for each in self._keys() if key in each.names.split()), None):
            bound.act()
        elif key.startswith(LINK):
            self._follow(int(rest))
        elif verb == "row":
            self.browser.read(rest)
        elif verb == "wheel":
            self._scroll(3 if rest == "down" else -3)
        elif key in _PAGING:
            scroll = place.scroll if place.mode == "reading" else self._list
            self._scroll(_PAGING[key] * max(scroll.room - 2, 1))
        elif key == "ask":
            self.paste("")
        elif (len(key) == 1 or key == "space") and (place.mode == "typing" or key.isdigit()):
            self.paste(" " if key == "space" else key)

    def paste(self, text: str) -> None:
        browser = self.browser
        if browser.place.mode != "typing":
            browser.ask()
        browser.type(browser.place.question + plain(text).replace("\n", " ").replace("\t", " "))

    def _entered(self) -> None:
        if self.browser.place.found:
            self.browser.read()
        else:
            self.browser.type("")
            self.browser.place.mode = "listing"

    def _give_up(self) -> None:
        if self.browser.behind:
            self.browser.back()
        elif self.browser.place.question:
            self.browser.type("")
        else:
            self._close()

    def _close(self) -> None:
        self.closed = True
        self._leave()

    def _scroll(self, lines: int) -> None:
        if self.browser.place.mode == "reading":
            self.browser.place.scroll.top += lines
        else:
            self.browser.step(lines)

    def _choose_link(self, way: int) -> None:
        """It starts from the part of the page that is in view."""
        place, links = self.browser.place, self._page().links
        top, end = place.scroll.top, place.scroll.top + place.scroll.room
        if place.link >= 0 and top <= links[place.link].row < end:
            place.link = (place.link + way) % len(links)
        elif links:
            onward = [at for at, link in enumerate(links) if (link.row >= top if way > 0 else link.row < end)]
            place.link = (onward or range(len(links)))[0 if way > 0 else -1]

    def _follow(self, at: int) -> None:
        links = self._page().links
        if 0 <= at < len(links):
            self.browser.visit(links[at].case)

    def _read_keys(self) -> None:
        lines = []
        for title, keys in (
            ("In an entry", self._reading_keys()),
            ("In a list", self._listing_keys()),
            ("In either", self._common_keys([])),
            ("While typing", self._typing_keys()),
        ):
            lines.append(line(title, HEADING))
            lines += [Text.assemble((f"{key.shown():>5}  ", KEY), key.help) for key in keys if key.help]
        self._open(
            Reader(
                f"Keys of the rules ({cap('q')} closes)", lambda width: Page(wrapped(lines, width, 7)), "?"
            )
        )

    # Drawing

    def _page(self) -> EntryPage:
        place = self.browser.place
        # The first chart has a game's figures to load, which would hold up a typed letter.
        stamp = place.entry, self._width, place.link, place.others, place.mode != "typing"
        if self._drawn is None or self._drawn[0] != stamp:
            self._drawn = stamp, EntryPage(self.book, *stamp)
        return self._drawn[1]

    def draw(self, width: int, height: int) -> list[Text]:
        place = self.browser.place
        foot = wrapped([line(self.complaint, BAD)] * bool(self.complaint), width)
        foot += key_bar(self._keys(), width, 2 if width >= _SIDE_BY_SIDE or height < 20 else 3)
        head = [line(f"{self.book.title} rules", HEADING), self._question(width), line("─" * width, QUIET)]
        room = max(height - len(head) - len(foot), 1)
        if width < _SIDE_BY_SIDE:
            body = self._entry(width, room) if place.mode == "reading" else self._rows(width, room)
        else:
            left = min(width * 3 // 8, 50)
            rows, entry = self._rows(left, room), self._entry(width - left - 3, room)
            pairs = zip_longest([*rows, *[line()] * (room - len(rows))], entry, fillvalue=line())
            body = [Text.assemble(fitted(row, left), (" │ ", QUIET), text) for row, text in pairs]
        lines = [*head, *body, *[line()] * (room - len(body)), *foot]
        return [fitted(text, width) for text in lines[:height]]

    def _question(self, width: int) -> Text:
        place = self.browser.place
        if place.mode == "typing":
            typed = line(place.question)
            while typed.cell_len > max(width - 3, 0):
                typed = typed[1:]
            hint = "a question or a case number" * (not place.question)
            return Text.assemble(("> ", KEY), typed, (" ", CHOSEN), (hint, QUIET))
        above = " > ".join(map(label, self.book.path(place.entry)[:-1])) * (place.mode == "reading")
        return button(line(f"> {place.question}" if place.question else above or "Contents", QUIET), "ask")

    def _rows(self, width: int, height: int) -> list[Text]:
        browser, place = self.browser, self.browser.place
        lines: list[Text] = []
        focus = None
        for depth, entry in browser.rows():
            chosen = entry is place.entry
            branch = not place.question and (entry is CHARTS or self.book.children(entry.case))
            sign = (
                ""
                if place.question
                else ("- " if entry.case in browser.unfolded else "+ ")
                if branch
                else "  "
            )
            lead = (">" if chosen else " ") + " " * (depth + bool(place.question)) + sign
            first, *rest = wrapped([line(label(entry))], max(width - len(lead), 8), 1)
            for text in (
                Text.assemble(lead, first),
                *(Text.assemble(" " * len(lead), part) for part in rest),
            ):
                lines.append(button(fitted(text, width), f"row {entry.case}"))
                if chosen:
                    lines[-1].stylize(HEADING if place.mode == "reading" else CHOSEN)
                    focus = len(lines) - 1
        if not lines:
            return wrapped([line("Nothing matches. Try other words, or a case number.", QUIET)], width)
        shown = self._list.window(Page(lines, focus), width, height)
        # The keys that the last line names would scroll the entry.
        return shown[: self._list.room] if place.mode == "reading" else shown

    def _entry(self, width: int, height: int) -> list[Text]:
        place = self.browser.place
        self._width = min(width, _WIDEST_TEXT)
        if place.question and not place.found:
            return []
        page = self._page()
        if place.mode == "reading":
            return place.scroll.window(
                Page(page.lines, page.links[place.link].row if place.link >= 0 else None), width, height
            )
        if len(page.lines) <= height:
            return page.lines
        return [*page.lines[: height - 1], button(line("... more", QUIET), f"row {place.entry.case}")]
