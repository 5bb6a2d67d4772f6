"""What comes up over the map: lists to choose from, pages to read, a line to type, and the cover screen."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from rich.text import Text

from engine.core.decisions import LONGEST_ORDER
from scenarios.files import plain
from tui.keymap import cap
from tui.lookup.links import linked
from tui.text import BAD, CHOSEN, HEADING, KEY, QUIET, Page, Scroll, button, fitted, line, wrapped

Placing = Literal["box", "foot", "whole"]
_PAGING = {"pageup": -1, "[": -1, "pagedown": 1, "]": 1}
_WHEEL = {"wheel up": -3, "wheel down": 3}


class Dialog(ABC):
    placing: Placing = "box"
    complaint = ""  # why the last key did not work
    closed = False

    @property
    def typing(self) -> bool:
        """Whether keys are taken as they are, and not for the jobs that they are bound to."""
        return False

    @abstractmethod
    def draw(self, width: int, height: int) -> list[Text]:
        """At most `height` lines."""

    @abstractmethod
    def press(self, key: str) -> None: ...

    def paste(self, text: str) -> None:  # noqa: B027
        """Only a typed line takes a paste: anywhere else its letters would be orders."""

    def _foot(self, hint: str, width: int) -> list[Text]:
        back = button(line("Esc back", QUIET), "escape")
        complaint = wrapped([line(self.complaint, BAD)], width) if self.complaint else []
        return [*complaint, Text.assemble(line(hint, QUIET), "  ", back)]


class Item(NamedTuple):
    label: str
    act: Callable[[], object]
    key: str = ""
    stays: bool = False  # the list is still there afterwards
    detail: Callable[[], Sequence[Text]] | None = None  # shown beside a whole-screen list
    group: str = ""  # the heading of this item and its neighbours


def form_item(label: str, act: Callable[[], object], key: str, *detail: str) -> Item:
    """A line of a form: it stays when chosen, and is explained beside the list."""
    return Item(label, act, key, True, lambda: [line(text) for text in detail])


class Choice(Dialog):
    """`items` is called afresh after each key, so that a label can show a setting."""

    def __init__(
        self,
        title: str,
        items: Callable[[], Sequence[Item]] | Sequence[Item],
        notes: Sequence[str] = (),
        placing: Placing = "box",
        dismissible: bool = True,
    ) -> None:
        self.title, self.notes, self.placing, self.dismissible = title, notes, placing, dismissible
        self.items = items if callable(items) else lambda: items
        self.at = 0
        self._list, self._detail = Scroll(), Scroll()

    def press(self, key: str) -> None:
        items = self.items()
        keyed = next((at for at, item in enumerate(items) if key in (item.key, f"item {at}")), None)
        step = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1}.get(key)
        if key == "escape":
            self.closed = self.dismissible
        elif keyed is not None or (items and key in ("enter", "space")):
            self.at = min(self.at, len(items) - 1) if keyed is None else keyed
            items[self.at].act()
            self.closed |= not items[self.at].stays
        elif step and items:
            self.at, self._detail = (self.at + step) % len(items), Scroll()
        elif key in ("home", "end"):
            self.at, self._detail = (len(items) - 1) * (key == "end"), Scroll()
        elif key in _PAGING or key in _WHEEL:
            scroll = self._detail if items and items[self.at].detail else self._list
            scroll.turn(_PAGING.get(key, 0))
            scroll.top += _WHEEL.get(key, 0)

    def draw(self, width: int, height: int) -> list[Text]:
        items = self.items()
        self.at = max(0, min(self.at, len(items) - 1))
        foot = self._foot("Arrows and Enter choose", width)
        if not self.dismissible:
            foot[-1] = line("Arrows and Enter choose", QUIET)
        notes = wrapped(map(line, self.notes), width, 2)[: max(height - len(foot) - 6, 0)]
        head = [*wrapped([line(self.title, HEADING)], width), *notes, line()]
        room = height - len(head) - len(foot) - 1
        detail = items[self.at].detail if items else None
        left = min(max(len(item.label) for item in items) + 5, width * 9 // 20) if detail else width
        rows: list[Text] = []
        focus = 0
        for at, item in enumerate(items):
            if item.group != (items[at - 1].group if at else ""):
                rows += [line()] * bool(at) + [line(item.group, HEADING)] * bool(item.group)
            label = Text.assemble(
                ">" if at == self.at else " ", (cap(item.key) or " ", KEY), " ", line(item.label)
            )
            for part in wrapped([label], left - 1, 5):
                part = button(fitted(part, left - 1), f"item {at}")
                if at == self.at:
                    part.stylize(CHOSEN)
                    focus = len(rows)
                rows.append(part)
        body = self._list.window(Page(rows, focus), left, room, paged=not detail)
        if self.placing == "whole":
            body += [fitted(line(), left)] * (room - len(body))
        if detail:
            right = width - left - 2
            beside = self._detail.window(Page(wrapped(detail(), right)), right, room)
            beside += [line()] * (len(body) - len(beside))
            body = [Text.assemble(a, ("│ ", QUIET), b) for a, b in zip(body, beside, strict=False)]
        return [*head, *body, line(), *foot]


class Reader(Dialog):
    placing: Placing = "whole"

    def __init__(self, title: str, page: Callable[[int], Page], key: str = "") -> None:
        """`page` is given the width. `key` opened this, and so closes it too."""
        self.title, self.page, self.key = title, page, key
        self.scroll = Scroll()
        self._drawn: tuple[int, Page] | None = None

    def press(self, key: str) -> None:
        self.closed = key in ("escape", "enter", "q", self.key)
        self.scroll.turn({**_PAGING, "space": 1, "home": -99999, "end": 99999}.get(key, 0))
        self.scroll.top += {**_WHEEL, "up": -1, "down": 1}.get(key, 0)

    def _page_at(self, width: int) -> Page:
        if self._drawn is None or self._drawn[0] != width:
            self._drawn = width, self.page(width)
        return self._drawn[1]

    def draw(self, width: int, height: int) -> list[Text]:
        body = self.scroll.window(self._page_at(width), width, height - 3)
        body += [line()] * (height - 3 - len(body))
        return [
            line(self.title, HEADING),
            line(),
            *map(linked, body),
            *self._foot(f"Arrows, {cap('[')} and {cap(']')} scroll", width),
        ]


class Hint(NamedTuple):
    """What a typed line makes of the text so far."""

    note: str = ""
    completions: Sequence[str] = ()  # for the last word


class Question(Dialog):
    """A line to type. Keys are taken in the order typed, however fast, which a focused widget's are not."""

    placing: Placing = "foot"
    typing = True

    def __init__(
        self,
        title: str,
        answer: Callable[[str], object],
        hint: Callable[[str], Hint] = lambda _: Hint(),
        text: str = "",
        earlier: Sequence[str] = (),
    ) -> None:
        self.title, self.answer, self.hint = title, answer, hint
        self.before, self.after = text, ""  # the two sides of the caret
        self._earlier, self._recalled = [*earlier, ""], len(earlier)

    def paste(self, text: str) -> None:
        room = LONGEST_ORDER - len(self.before) - len(self.after)
        self.before += plain("; ".join(text[: 2 * LONGEST_ORDER].splitlines()).replace("\t", " "))[:room]

    def press(self, key: str) -> None:
        before, after = self.before, self.after
        edits = {
            "backspace": (before[:-1], after),
            "delete": (before, after[1:]),
            "left": (before[:-1], before[-1:] + after),
            "right": (before + after[:1], after[1:]),
            "home": ("", before + after),
            "end": (before + after, ""),
        }
        if key in edits:
            self.before, self.after = edits[key]
        elif key in ("up", "down"):
            self._recalled = (self._recalled + (1 if key == "down" else -1)) % len(self._earlier)
            self.before, self.after = self._earlier[self._recalled], ""
        elif key == "tab":
            self._complete()
        elif key == "space" or len(key) == 1:
            self.paste(" " if key == "space" else key)
        elif key in ("enter", "escape"):
            if key == "enter" and (before + after).strip():
                self.answer((before + after).strip())
            self.closed = True

    def _complete(self) -> None:
        words = self.hint(self.before).completions
        stem = self.before.rpartition(" ")[2]
        if words:
            low, high = min(words), max(words)
            same = next(
                (at for at, pair in enumerate(zip(low, high, strict=False)) if len(set(pair)) > 1), None
            )
            whole = low[:same] + " " * (len(words) == 1)
            if len(whole) >= len(stem):
                self.before = self.before.removesuffix(stem) + whole

    def draw(self, width: int, height: int) -> list[Text]:
        hint = self.hint(self.before + self.after)
        typed = Text.assemble(("> ", KEY), self.before[-(width - 6) :], (self.after[:1] or " ", CHOSEN))
        typed.append(self.after[1:])
        offered = "Tab: " + " ".join(hint.completions[:40]) if hint.completions else ""
        notes = [line(self.complaint, BAD) if self.complaint else line(hint.note), line(offered, QUIET)]
        below = wrapped((note for note in notes if note), width)[:2]
        return [line(self.title, HEADING), typed, *below, *[line()] * (2 - len(below))]


class Cover(Dialog):
    """Hides the table while the keyboard changes hands. Only Enter lifts it, so a stray key shows nothing."""

    placing = "whole"

    def __init__(
        self, status: str, side: str, lift: Callable[[], object], leave: Callable[[], object]
    ) -> None:
        self.status, self.side, self.lift, self.leave = status, side, lift, leave

    def press(self, key: str) -> None:
        if key in ("enter", "q"):
            self.closed = True
            (self.lift if key == "enter" else self.leave)()

    def draw(self, width: int, height: int) -> list[Text]:
        lines = [
            line(self.status, QUIET),
            line(),
            line(f"Pass the keyboard to the {self.side} player.", HEADING),
            line(),
            button(Text.assemble(("Enter", KEY), " when the other player has looked away"), "enter"),
            button(Text.assemble((cap("q"), KEY), " to leave the game, which is saved"), "q"),
        ]
        centred = [Text.assemble(" " * max((width - text.cell_len) // 2, 0), text) for text in lines]
        return [*[line()] * max((height - len(lines)) // 2, 0), *centred]
