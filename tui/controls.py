"""The keys that work in every phase of every game."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text

from engine.core.errors import DataError
from engine.core.hexes import parse_hex
from engine.core.names import folded
from tui.assistance import assistance_keys
from tui.dialogs import Hint, Question, Reader
from tui.game_menu import standing_orders
from tui.hexmap import Zoom, stepped
from tui.keymap import FIXED, JOBS
from tui.lookup.links import WHY
from tui.menu import after, briefing_lines
from tui.notes import notes_key
from tui.order_line import order_line
from tui.panes import all_panes, whole_log
from tui.presenter import Pane
from tui.recap import recap_key
from tui.text import HEADING, KEY, Key, Page, Scroll, buttons, line, wrapped

if TYPE_CHECKING:
    from tui.sitting import Sitting

_STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_LEAPS = {f"shift+{key}": (5 * across, 5 * down) for key, (across, down) in _STEPS.items()}
_SHEET_WIDTH = 30
_POINTING = (
    ("Arrows", "Move the cursor; with Shift, five hexes"),
    ("0-9", "Type a hex's four digits to go there"),
    (
        "Mouse",
        "Click a hex, and click it again for Enter; drag or wheel to scroll; click rows, tabs and keys",
    ),
)


class Controls:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting, self.shell = sitting, sitting.shell
        self.digits = ""  # of a number being typed
        self.seeking = False  # it is that of a hex
        self.scrolls: dict[str, Scroll] = {}
        self._typed: list[str] = []

    def press(self, key: str) -> None:
        sitting, digits, self.digits = self.sitting, self.digits, ""
        if digits and key in ("backspace", "escape"):
            self.digits = digits[:-1] * (key == "backspace")
            return
        bound = next((each for each in self.keys() if key in each.names.split()), None)
        if bound is None and (step := _STEPS.get(key) or _LEAPS.get(key)):
            self._step(*step)
            return
        sitting.version += 1
        verb, _, rest = key.partition(" ")
        if bound:
            bound.act()
        elif verb == "row":
            # A click can come for a sheet that has just gone, as the second of a double click does.
            if key in buttons(sitting.desk.sheet(_SHEET_WIDTH).lines):
                sitting.desk.pick(rest)
        elif verb == "hex":
            self._go_to(rest)
        elif verb == "wheel":
            self.scroll.top += 3 if rest == "down" else -3
        elif len(key) == 1 and key in "0123456789":
            self.digits = digits + key
            self.seeking = not sitting.desk.typed(self.digits)
            if len(self.digits) == 4:
                digits, self.digits = self.digits, ""
                self._go_to(digits)

    def keys(self) -> list[Key]:
        """The desk's come first, and so win."""
        return [*self.sitting.desk.keys(), *self._common()]

    def _common(self) -> list[Key]:
        sitting, shell = self.sitting, self.shell
        return [
            Key("u", "undo", "Take back your last order", sitting.orders.undo),
            Key(WHY, "why", "The rule behind what is on screen; search", lambda: shell.open_rules(WHY)),
            *sitting.presenter.keys(),
            *shell.keys(),
            *(sitting.guide.keys() if sitting.guide else ()),
            *assistance_keys(sitting),
            Key(
                "q",
                "menu",
                "The menu: replay, look, keys, resign, leave",
                lambda: shell.open(shell.game_menu(sitting)),
            ),
            Key(":", "type", "Type orders", lambda: shell.open(order_line(sitting, self._typed))),
            Key("g", "go to", "Go to a hex, place or unit by name", self._ask_where),
            Key("z", "zoom", "The next zoom", lambda: shell.set_zoom(after(shell.settings.zoom, list(Zoom)))),
            Key("+ =", "", "Zoom in", partial(self._zoom, 1)),
            Key("-", "", "Zoom out", partial(self._zoom, -1)),
            *(
                Key(pane.key, "", f"{pane.title} pane; again for the whole screen", partial(self._show, pane))
                for pane in all_panes(sitting)
            ),
            Key("[ pageup", "", "Scroll the pane up", lambda: self.scroll.turn(-1)),
            Key("] pagedown", "", "Scroll the pane down", lambda: self.scroll.turn(1)),
            Key("H", "", "All about the hex under the cursor", self._read_hex),
            Key("B", "", "The scenario's briefing", self._read_briefing),
            Key("R", "", "Step again through what last happened", sitting.replay),
            recap_key(sitting),
            notes_key(sitting),
            Key("O", "", "Standing orders", lambda: shell.open(standing_orders(sitting))),
            Key("?", "keys", "This list", self._read_keys),
        ]

    # The map

    def _step(self, across: int, down: int) -> None:
        self.sitting.look_at(stepped(self.sitting.view.board.grid, self.sitting.cursor, across, down))

    def _zoom(self, way: int) -> None:
        self.shell.set_zoom(Zoom(max(min(Zoom), min(self.shell.settings.zoom + way, max(Zoom)))))

    def _places(self, text: str) -> list[str]:
        return [name for name in sorted(self.sitting.view.board.places) if folded(text) in folded(name)]

    def _ask_where(self) -> None:
        title = "Go to a hex, a place or one of your units"
        self.shell.open(Question(title, self._go_to, lambda text: Hint(", ".join(self._places(text)))))

    def _go_to(self, text: str) -> None:
        sitting, board = self.sitting, self.sitting.view.board
        rows = sitting.view.unit_rows()
        if unit := next((r for r in rows if r.id == text.upper() and r.side == sitting.seat and r.hex), None):
            sitting.look_at(unit.hex)
        elif (hex := parse_hex(text)) is not None:
            if hex not in board.grid:
                raise DataError(f"{text} is not on the map.")
            sitting.look_at(hex)
        else:
            found = sorted(
                self._places(text), key=lambda name: (not folded(name).startswith(folded(text)), name)
            )
            hexes = board.named(text if folded(text) in map(folded, found) or not found else found[0])
            sitting.look_at(hexes[len(hexes) // 2])

    # Panes and pages

    @property
    def scroll(self) -> Scroll:
        return self.scrolls.setdefault(self.sitting.tab, Scroll())

    def _show(self, pane: Pane) -> None:
        if self.sitting.tab == pane.key:
            page = partial(whole_log, self.sitting) if pane.key == "L" else pane.page
            self.shell.open(Reader(pane.title, page, pane.key))
        self.sitting.tab = pane.key

    def _read(self, title: str, key: str, lines: list[Text], indent: int = 0) -> None:
        self.shell.open(Reader(title, lambda width: Page(wrapped(lines, width, indent)), key))

    def _read_hex(self) -> None:
        sitting = self.sitting
        past = sitting.desk.past()
        self._read("This hex", "H", sitting.presenter.describe(sitting.picture if past is None else past))

    def _read_briefing(self) -> None:
        briefing, chosen = self.sitting.briefing, self.sitting.table.game.options
        options = [f"{o.text} ({chosen[o.key]}) [{o.case}]" for o in briefing.options if o.key in chosen]
        sections = [*briefing.sections, ("Optional rules in use", options or ["None."])]
        self._read("Briefing", "B", briefing_lines(briefing._replace(sections=sections)))

    def _read_keys(self) -> None:
        def rows(keys: list[Key]) -> list[tuple[str, str]]:
            return [(key.shown(), key.help) for key in keys if key.help]

        lines = []
        for title, group in (
            ("Now", rows(self.sitting.desk.keys())),
            ("Always", [*_POINTING, *rows(self._common())]),
        ):
            lines += [line(title, HEADING)] * bool(group)
            lines += [Text.assemble((f"{key:>7}  ", KEY), help) for key, help in group]
        if own := [(key, JOBS[stock]) for stock, key in self.shell.settings.keys.items() if stock in FIXED]:
            lines += [
                line("Second keys", HEADING),
                *(Text.assemble((f"{k:>7}  ", KEY), job) for k, job in own),
            ]
        if decision := self.sitting.decision:
            usage = getattr(decision, "answers", decision.usage)
            lines += [line("Typed orders", HEADING), *(line(f"{'':9}{form}") for form in usage)]
        self._read("Keys", "?", lines, 9)
