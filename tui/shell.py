"""One player's terminal: the dialogs that are open, the game in hand, and where each key goes.

Nothing below `tui.app` and `tui.widgets` knows of Textual, so a key is wholly dealt with before the next.
"""

from collections.abc import Callable
from pathlib import Path

from engine.core.errors import HexfrontError
from engine.core.names import capitalized
from saves.table import Table
from tui import keymap
from tui.dialogs import Choice, Dialog, Item
from tui.game_menu import game_menu
from tui.hexmap import Look, Theme, Zoom
from tui.learn.seating import guided_sitting
from tui.lookup.asking import asks_for_rule
from tui.menu import main_menu
from tui.opponent import Opponent
from tui.settings import Settings, read_settings, write_settings
from tui.sitting import Sitting
from tui.text import Key


class Shell:
    local = True  # the player is at this machine, and so may name its files
    unread = False  # on a host, the opponent has said something since the chat was last open

    def __init__(
        self,
        look: Look | None,
        fitting_look: Look,
        data: Path | None = None,
        settings: tuple[Settings, list[str]] | None = None,
    ) -> None:
        """`look` was asked for on the command line; `fitting_look` is what the terminal seems to allow."""
        (self.settings, self._slips), self.data = settings or read_settings(), data
        keymap.use(self.settings.keys)
        self.look = look or self.settings.look or fitting_look
        self.dialogs: list[Dialog] = []
        self.sitting: Sitting | None = None
        self.table: Table | None = None  # known before its sitting is, in case making that fails
        self.finished = self.bell = False
        self.disturb: Callable[[], object] = lambda: None  # asks the app to call `refresh`, and to draw

    @property
    def dialog(self) -> Dialog | None:
        return self.dialogs[-1] if self.dialogs else None

    def open(self, dialog: Dialog) -> None:
        self.dialogs.append(dialog)

    def show_menu(self) -> None:
        self.stand_up()
        self.dialogs = [main_menu(self)]

    def stand_up(self) -> None:
        if self.sitting:
            self.sitting.opponent.stop()
        self.sitting, self.table, self.dialogs = None, None, []

    def sit_at(self, table: Table) -> None:
        self.stand_up()
        self.table, kind = table, Sitting
        if table.owner is not None:
            from tui.mail import MailSitting  # its cryptography is slow to import

            kind = MailSitting
        guided = guided_sitting(self, table)
        self.sitting = guided or kind(self, table, Opponent(table, lambda: self.disturb()))
        self.attempt(self.sitting.advance)

    def game_menu(self, sitting: Sitting) -> Dialog:
        return game_menu(sitting)

    def keys(self) -> list[Key]:
        """Those that the place of play adds to every game."""
        return []

    def refresh(self) -> None:
        """Catch up with what the computer, or a player elsewhere, has done."""
        if self.sitting:
            self.attempt(self.sitting.refresh)

    def pause(self) -> float | None:
        """The seconds until `tick` is due, if anything on screen moves by itself."""
        return self.sitting.desk.pause() if self.sitting and not self.dialog else None

    def tick(self) -> None:
        if self.sitting and self.pause() is not None:
            self.sitting.version += 1
            self.attempt(self.sitting.desk.tick)

    def save_settings(self) -> None:
        write_settings(self.settings)

    def quit(self) -> None:
        self.finished = True

    def set_look(self, look: Look) -> None:
        self.look = self.settings.look = look
        self.save_settings()

    def set_theme(self, theme: Theme) -> None:
        self.settings.theme = theme
        self._restyle()

    def set_keys(self, bindings: dict[str, str]) -> None:
        self.settings.keys = bindings
        keymap.use(bindings)
        self._restyle()

    def _restyle(self) -> None:
        self.save_settings()
        if self.sitting:
            self.sitting.version += 1

    def tell_slips(self) -> None:
        if self._slips:
            self.open(
                Choice(
                    "Some settings cannot be used", [Item("Go on without them", lambda: None)], self._slips
                )
            )

    def set_zoom(self, zoom: Zoom) -> None:
        self.settings.zoom = zoom
        self.save_settings()

    def open_rules(self, key: str = "") -> None:
        """Over a game, at the rule that `key` asks for; or else with a choice of game."""
        from tui.lookup import ways_in  # not needed for the first frame

        if self.sitting:
            ways_in.over_game(self.sitting, key)
        else:
            self.open(ways_in.game_list(self))

    def strike(self, key: str) -> None:
        """A key of the keyboard, which may have been rebound. A click goes straight to `press`."""
        if meant := key if self.dialog and self.dialog.typing else keymap.meant(self.settings.keys, key):
            self.press(meant)

    def press(self, key: str) -> None:
        if self.sitting and asks_for_rule(key, self.dialogs):
            self.attempt(lambda: self.open_rules(key))
        elif dialog := self.dialog:
            dialog.complaint = ""
            self.attempt(lambda: dialog.press(key))
        elif sitting := self.sitting:
            self.attempt(lambda: sitting.press(key))

    def attempt(self, act: Callable[[], object]) -> None:
        """Whatever is refused is said where the player is looking."""
        fault = ""
        keymap.use(self.settings.keys)
        try:
            act()
        except HexfrontError as error:
            fault = str(error)
            if fault.partition(" ")[0].isalpha():  # a file's name must keep its case
                fault = capitalized(fault)
        if any(dialog.closed for dialog in self.dialogs) and self.sitting:
            self.sitting.version += 1
        self.dialogs = [dialog for dialog in self.dialogs if not dialog.closed]
        if fault and self.dialog:
            self.dialog.complaint = fault
        elif fault and self.sitting:
            self.sitting.complain(fault)
