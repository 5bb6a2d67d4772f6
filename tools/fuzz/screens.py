"""Random keys, clicks, pastes and resizes, given to a shell that is drawn as the app would draw it."""

from collections.abc import Iterator
from string import ascii_letters, digits
from typing import Self

from rich.text import Text

from engine.core.players import completed
from saves.table import Table
from scenarios.catalogue import GAMES
from tools.fuzz.case import Case
from tools.fuzz.damage import TEXTS
from tui import keymap
from tui.calculator import game_list
from tui.dialogs import Choice, Cover, Question
from tui.frame import Framer, Geometry
from tui.hexmap import Look, render_map
from tui.panes import all_panes
from tui.shell import Shell
from tui.text import buttons

MOVES = [f"{shift}{way}" for shift in ("", "", "shift+") for way in ("up", "down", "left", "right")]
NAMED = ["enter", "escape", "space", "tab", "shift+tab", "backspace", "delete", "home", "end", "pageup"]
ANY = [*ascii_letters, *digits, *"/*#[]:?+-=.<>!,;'é漢²", *NAMED * 2, *MOVES, "pagedown", "f2", "ctrl+a"]
Gesture = tuple[str, str]  # "key", "click", "paste", "size" or "tick", and which


def confine(shell: Shell) -> None:
    """A typed line may be a file's name. Such a file must be in the folder of the case."""
    press = shell.press

    def confined(key: str) -> None:
        if isinstance(dialog := shell.dialog, Question) and key == "enter":
            text = (dialog.before + dialog.after).strip().strip("'\"")
            key = "escape" if text.startswith(("/", "~")) or ".." in text else key
        press(key)

    shell.press = confined  # type: ignore[method-assign]


class Screen:
    def __init__(self, case: Case, shell: Shell | None = None) -> None:
        self.case, self.shell = case, shell or Shell(None, case.rng.choice(list(Look)))
        self.size = Geometry(80, 24) if case.rng.random() < 0.5 else Geometry(*map(int, _size(case).split()))
        self._framer: Framer | None = None
        self._lines: list[Text] = []
        self._before: list[Text] = []  # a click may come for a frame that has just gone
        confine(self.shell)

    @classmethod
    def at(cls, case: Case, table: Table) -> Self:
        screen = cls(case)
        screen.shell.sit_at(table)
        return screen

    def open_calculator(self, game: str) -> None:
        self.shell.open(game_list(self.shell))
        self.shell.press(f"item {list(GAMES).index(game)}")

    def through_the_panes(self) -> Self:
        shell = self.shell
        self.draw()
        for _ in range(3):
            if shell.dialog:
                self.do("key", "enter" if isinstance(shell.dialog, Cover) else "escape")
        for pane in all_panes(shell.sitting) if shell.sitting else ():
            pane.page(40)
        return self

    def do(self, what: str, which: str) -> None:
        shell = self.shell
        if what == "key":
            shell.strike(which)
        elif what == "click":
            shell.press(which)
        elif what == "paste" and shell.dialog:
            shell.dialog.paste(which)
        elif what == "size":
            self.size = Geometry(*map(int, which.split()))
        elif what == "tick":
            shell.tick() if which else shell.refresh()
        self.draw()

    def draw(self) -> None:
        shell, (width, height, _), lines = self.shell, self.size, []
        keymap.use(shell.settings.keys)
        hidden = any(dialog.placing == "whole" for dialog in shell.dialogs)
        if dialog := shell.dialog:
            frame = 0 if hidden else 2
            across = min(width, 76) if dialog.placing == "box" and not hidden else width
            lines += dialog.draw(max(across - frame - 2, 8), max(height - frame, 4))
        if (sitting := shell.sitting) and not hidden:
            if self._framer is None or self._framer.sitting is not sitting:
                self._framer = Framer(sitting)
            drawn, board = self._framer.frame(self.size), sitting.view.board
            lines += [*drawn.head, *drawn.side, *drawn.foot]
            if self.case.rng.random() < 0.02:
                near = board.grid.within(sitting.cursor, 2)
                render_map(board, drawn.scene, shell.look, shell.settings.zoom, near)
        shell.pause()
        self._before, self._lines = self._lines, lines

    def buttons(self) -> list[str]:
        return buttons(self._before if self.case.rng.random() < 0.25 else self._lines)


def hammer(case: Case, screen: Screen, times: int) -> None:
    screen.draw()
    for _ in range(times):
        for what, which in gestures(case, screen.shell, screen):
            if screen.shell.finished or not (screen.shell.sitting or screen.shell.dialog):
                return
            note(case, screen.shell, what, which)
            screen.do(what, which)


def note(case: Case, shell: Shell, what: str, which: str) -> None:
    place = type(shell.dialog or (shell.sitting and shell.sitting.desk)).__name__
    case.notes.append(f"{place}: {what} {which[:80]!r}")
    case.counts["gestures"] += 1
    case.places.add(place)


def _size(case: Case) -> str:
    rng = case.rng
    return (
        f"{rng.choice([20, rng.randint(20, 60), rng.randint(20, 250)])} {rng.choice([6, rng.randint(6, 70)])}"
    )


def gestures(case: Case, shell: Shell, screen: Screen | None = None) -> Iterator[Gesture]:
    """Mostly what means something now, so that it gets deep into a screen, and the game moves on."""
    rng, chance = case.rng, case.rng.random()
    if chance < 0.04:
        yield "size", _size(case)
    elif chance < 0.07:
        yield "tick", rng.choice(["", "once"])
    elif chance < 0.09:
        yield "click", rng.choice(["wheel up", "wheel down"])
    elif chance < 0.22 and screen and (shown := screen.buttons()):
        yield "click", rng.choice(shown)
    elif chance < 0.3:
        yield "key", rng.choice(ANY)
    elif shell.dialog:
        yield from _in_dialog(case, shell)
    elif shell.sitting:
        yield from _at_desk(case, shell)


def _in_dialog(case: Case, shell: Shell) -> Iterator[Gesture]:
    rng, dialog, chance = case.rng, shell.dialog, case.rng.random()
    assert dialog
    if dialog.typing and chance < 0.5:
        texts = [rng.choice(TEXTS), rng.choice(["1", "4", "12", "1215", "6.3", "fire", "a.html", "b.toml"])]
        if decision := shell.sitting and shell.sitting.decision:
            texts += completed(decision, [], rng)
        yield "paste", rng.choice(texts)
        yield "key", rng.choice(["enter", "enter", "tab", "down"])
    elif isinstance(dialog, Choice) and chance < 0.6:
        leaving = ("Quit", "Log out", "Main menu", "Resign")
        if wanted := [at for at, item in enumerate(dialog.items()) if item.label not in leaving]:
            yield "click", f"item {rng.choice(wanted)}"
    else:
        away = ["escape"] * (6 if shell.sitting else 1)
        yield (
            "key",
            rng.choice(["enter", "enter", "enter", "d", "tab", "down", *away, *rng.choices(ANY, k=4)]),
        )


def _at_desk(case: Case, shell: Shell) -> Iterator[Gesture]:
    rng, sitting, chance = case.rng, shell.sitting, case.rng.random()
    assert sitting
    if chance < 0.1:
        yield "key", rng.choice(["a", "d", "d", "escape", "u"])
    elif chance < 0.3:
        grid = sitting.view.board.grid
        near = rng.choice([sitting.cursor, *rng.choices(sorted(sitting.picture) or [sitting.cursor], k=2)])
        hexes = [near] if rng.random() < 0.5 else list(grid.within(near, rng.choice([1, 3, 60])))
        yield "click", f"hex {rng.choice(hexes)}"
        yield from [("key", "enter")] * rng.randrange(2)
    elif chance < 0.4:
        yield "key", rng.choice(MOVES)
    elif keys := sitting.desk.keys() if chance < 0.9 else sitting.controls.keys():
        yield "key", rng.choice(rng.choice(keys).names.split())
