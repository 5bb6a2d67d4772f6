"""What goes where on the game screen, at a given size."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from engine.core.events import Picture
from tui.desks import Preview
from tui.hexmap import Mark, Scene
from tui.keymap import cap
from tui.lookup.links import linked
from tui.notes import noted_here
from tui.panes import all_panes, log_lines
from tui.review import Review
from tui.sitting import Sitting
from tui.text import CHOSEN, HEADING, KEY, QUIET, SIDE_STYLES, button, fitted, key_bar, line, wrapped

PREVIEW_ROWS = KEY_ROWS = 2
SPARE_ROWS = 13  # enough for a results table
_BLANK = line()


class Geometry(NamedTuple):
    width: int
    height: int
    guide: int = 0  # the rows that a guide takes from the top of the map

    @property
    def side(self) -> int:
        """The side panes' width, with the rule that parts them from the map."""
        return 58 if self.width >= 150 else 44 if self.width >= 110 else min(32, self.width // 2)

    @property
    def hex_rows(self) -> int:
        return 8 if self.height - self.guide >= 32 else 4 if self.body < 15 and self.guide else 5

    @property
    def tab_rows(self) -> int:
        """The most that the panes' names may take."""
        return 2 if self.body >= 24 else 1

    @property
    def log_rows(self) -> int:
        return 1 if self.height < 28 else 3 if self.height < 44 else 5

    @property
    def foot(self) -> int:
        return self.log_rows + 1 + PREVIEW_ROWS + KEY_ROWS

    @property
    def body(self) -> int:
        return max(self.height - 1 - self.guide - self.foot, 0)


class Frame(NamedTuple):
    head: list[Text]
    scene: Scene
    side: list[Text]
    foot: list[Text]


class _Still(NamedTuple):
    """The parts that a move of the cursor leaves as they are."""

    head: list[Text]
    picture: Picture
    scene: Scene
    tabs: list[Text]
    pane: list[Text]
    log: list[Text]
    keys: list[Text]


class Framer:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self._still: tuple[object, _Still] | None = None
        self._ruled: dict[int, tuple[Text, Text]] = {}  # by `id`, so each line is kept with what it became

    def frame(self, size: Geometry) -> Frame:
        sitting = self.sitting
        band = sitting.guide.band(size.width) if sitting.guide else []
        size = size._replace(guide=len(band))
        stamp = sitting.version, size, sitting.shell.look
        if self._still is None or self._still[0] != stamp:
            self._still = stamp, self._draw_still(size)
        still, preview, inner = self._still[1], sitting.preview(), size.side - 2
        ground, *stack = sitting.presenter.describe(still.picture)
        hex = wrapped([ground, *noted_here(sitting), *stack], inner, 2)
        if len(hex) > size.hex_rows:
            hex[size.hex_rows - 1 :] = [button(Text.assemble((cap("H"), KEY), (" for the rest", QUIET)), "H")]
        side = [*_filled(hex, size.hex_rows), *still.tabs, *still.pane]
        side += self._live_pane(inner, size.body - len(side))
        lit = preview.hexsides | sitting.guide.ring() if sitting.guide else preview.hexsides
        return Frame(
            [*still.head, *band],
            still.scene._replace(marks={**still.scene.marks, **preview.marks}, hexsides=lit),
            self._behind_rule(_filled(side, size.body)),
            [*still.log, *map(linked, self._prompt(size, preview)), *still.keys],
        )

    def _behind_rule(self, lines: list[Text]) -> list[Text]:
        """Most lines are those of the last frame: as the same objects, they are not drawn again."""
        known = self._ruled
        pairs = [known.get(id(text)) or (text, Text.assemble(("│ ", QUIET), linked(text))) for text in lines]
        self._ruled = {id(pair[0]): pair for pair in pairs}
        return [ruled for _, ruled in pairs]

    def _draw_still(self, size: Geometry) -> _Still:
        sitting, desk, past = self.sitting, self.sitting.desk, self.sitting.desk.past()
        picture = sitting.picture if past is None else past
        scene = sitting.presenter.scene(picture)
        selected, spent = desk.selected(), desk.spent()
        tokens = {
            hex: token._replace(selected=hex in selected, spent=hex in spent)
            if token.side == sitting.seat
            else token
            for hex, token in scene.tokens.items()
        }
        # Where the last action fell stays marked until the player gives an order.
        fresh = past is None and sitting.seat is not None and sitting.table.history[-1].side != sitting.seat
        recent = {
            hex: Mark("recent") for moment in sitting.recent * fresh for hex in moment.event.where()[-1:]
        }
        if past is None:
            log = _latest(log_lines(sitting, size.log_rows, size.log_rows > 1), size)
        else:
            # A message takes the event's rows until the next key, and a playback goes on with no key.
            log = _latest(list(desk.preview().lines), size) if sitting.message else []
        pane, inner = next(pane for pane in all_panes(sitting) if pane.key == sitting.tab), size.side - 2
        tabs = self._tabs(inner, size.tab_rows)
        room = size.body - size.hex_rows - len(tabs)
        return _Still(
            [self._head(size.width)],
            picture,
            scene._replace(tokens=tokens, marks=recent),
            tabs,
            [] if pane.live else sitting.controls.scroll.window(pane.page(inner), inner, room),
            [*[line()] * size.log_rows, *log][-size.log_rows :],
            key_bar(sitting.controls.keys(), size.width, KEY_ROWS),
        )

    def _head(self, width: int) -> Text:
        sitting, progress = self.sitting, self.sitting.view.progress
        parts = [*dict.fromkeys([sitting.table.game.title, sitting.briefing.title]), *sitting.when()]
        seat = line()
        if sitting.seat is not None and not progress.verdict:
            style = SIDE_STYLES[sitting.presenter.colour(sitting.seat)]
            doing = "to play" if sitting.decision or sitting.table.wanted_die() else "waiting"
            if isinstance(sitting.desk, Review):
                doing = "watching"
            seat = line(f" {sitting.sides[sitting.seat]} {doing} ", f"{style} {CHOSEN}")
        if sitting.shell.unread:
            seat = Text.assemble(line(f" {cap('T')}: chat ", HEADING), seat)
        while len(parts) > 2 and len(" · ".join(parts)) + 2 + seat.cell_len > width:
            del parts[0]
        return Text.assemble(
            fitted(line(" " + " · ".join(parts), f"{HEADING} {CHOSEN}"), width - seat.cell_len), seat
        )

    def _tabs(self, width: int, most: int, named: bool = True) -> list[Text]:
        """Every pane has its name if that takes at most so many rows, and otherwise only the one on show."""
        rows: list[list[Text]] = [[]]
        for pane in all_panes(self.sitting):
            shown = pane.key == self.sitting.tab
            title = f" {pane.title}" * (named or shown)
            tab = button(Text.assemble((cap(pane.key), KEY), title, style=CHOSEN if shown else ""), pane.key)
            if named and sum(each.cell_len + 1 for each in rows[-1]) + tab.cell_len > width:
                rows.append([])
            rows[-1].append(tab)
        if len(rows) > most:
            return self._tabs(width, most, named=False)
        bars = map(Text(" ").join, rows)
        return [Text.assemble(bar, (" " + "─" * (width - bar.cell_len - 1), QUIET)) for bar in bars]

    def _live_pane(self, width: int, room: int) -> list[Text]:
        """The charts: when they are asked for, and otherwise in any room that the pane above leaves."""
        sitting = self.sitting
        pane = next((pane for pane in all_panes(sitting) if pane.live), None)
        if pane and pane.key == sitting.tab:
            return sitting.controls.scroll.window(pane.page(width), width, room)
        if pane is None or room < SPARE_ROWS:
            return []
        return [*[_BLANK] * (room - SPARE_ROWS + 1), *pane.page(width).lines[: SPARE_ROWS - 1]]

    def _prompt(self, size: Geometry, preview: Preview) -> list[Text]:
        sitting, digits = self.sitting, self.sitting.controls.digits * self.sitting.controls.seeking
        prompt = wrapped([line(sitting.desk.prompt(), f"{HEADING} {CHOSEN}")], size.width)[0]
        told = (
            [line(f"Go to hex {digits:_<4}")]
            if digits
            else [sitting.message]
            if sitting.message
            else preview.lines
        )
        rows = wrapped(told, size.width, 2)
        if len(rows) > PREVIEW_ROWS >= len(told):
            rows = _squeezed(told, size.width)
        return [fitted(prompt, size.width), *_filled(rows, PREVIEW_ROWS)]


def _squeezed(lines: Sequence[Text], width: int) -> list[Text]:
    """Lines that overrun their rows: run together if they then fit, and otherwise cut."""
    whole = Text(" " if lines[0].plain.endswith((".", "]")) else ". ").join(lines)
    rows = wrapped([whole], width, 2)
    if len(rows) <= PREVIEW_ROWS:
        return rows
    if len(lines) == 1:
        lines = [*rows[: PREVIEW_ROWS - 1], Text(" ").join(rows[PREVIEW_ROWS - 1 :])]
    return [_shortened(text, width) for text in lines]


def _shortened(text: Text, width: int) -> Text:
    """Cut between two words, with a sign that it was cut."""
    if text.cell_len <= width:
        return text
    return Text.assemble(wrapped([text], width - 4)[0], "...")


def _latest(events: list[Text], size: Geometry) -> list[Text]:
    """The last few rows of the log. An event that does not fit loses its middle, and never its subject."""
    rows: list[Text] = []
    for event in reversed(events):
        room = size.log_rows - len(rows)
        if room <= 0:
            break
        parts = wrapped([event], size.width, 2)
        if len(parts) > room:
            words, third = event.plain, size.width // 3
            head, tail = words.rfind(" ", 0, 2 * third - 4), words.find(" ", len(words) - third)
            parts = [Text.assemble(event[: max(head, 0)], " ...", event[tail:] if tail > 0 else "")]
        rows[:0] = parts
    return rows


def _filled(lines: list[Text], height: int) -> list[Text]:
    return [*lines, *[_BLANK] * (height - len(lines))][:height]
