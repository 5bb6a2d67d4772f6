"""The opening menu: a new game, or a saved one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from rich.text import Text

from engine.core.briefing import Briefing, Option
from engine.core.errors import DataError, HexfrontError
from engine.core.eyes import SIDES
from engine.core.names import capitalized
from engine.core.players import PLAYERS
from saves.disk import SaveFile
from saves.folder import SaveSummary, new_save_path, recent_saves, remember
from saves.format import is_mail
from saves.seats import HUMAN
from saves.table import Table
from scenarios import catalogue
from tui.dialogs import Choice, Item, Question, form_item
from tui.hexmap import Look, Theme
from tui.text import BAD, HEADING, QUIET, line
from tui.typed_paths import PathQuestion

if TYPE_CHECKING:
    from tui.shell import Shell

T = TypeVar("T")
LOOKS = {Look.TRUECOLOR: "true colour", Look.COLOURS_256: "256 colours", Look.NO_COLOUR: "no colour"}
_OWN = "Your own"
_PLAYERS = {
    "recruit": "It follows sound doctrine, and works out the odds.",
    "veteran": "It also looks ahead, and takes a few seconds over a phase.",
    "random": "It picks legal orders by chance.",
    "idle": "It sets up, and then passes where it may.",
}


def after(value: T, values: Sequence[T]) -> T:
    """The next of `values`, round and round."""
    return values[(values.index(value) + 1) % len(values)] if value in values else values[0]


def look_items(shell: Shell) -> list[Item]:
    def rebind() -> None:
        from tui.rebinding import keys_screen

        shell.open(keys_screen(shell))

    name, theme = LOOKS.get(shell.look, "plain ASCII"), shell.settings.theme
    return [
        Item(f"Look: {name}", lambda: shell.set_look(after(shell.look, list(Look))), "k", stays=True),
        Item(f"Theme: {theme}", lambda: shell.set_theme(after(theme, list(Theme))), "h", stays=True),
        Item("Change the keys", rebind, "y", stays=True),
    ]


def briefing_lines(briefing: Briefing) -> list[Text]:
    lines = [line(briefing.title, HEADING)]
    for heading, texts in briefing.sections:
        lines += [line(), *[line(heading, HEADING)] * bool(heading), *map(line, texts)]
    return lines


def main_menu(shell: Shell) -> Choice:
    saves = recent_saves()
    unfinished = [
        Item(f"Continue {summary_text(save)}", partial(resume, shell, save.path), "c", stays=True)
        for save in saves
        if not save.over
    ]

    def items() -> list[Item]:
        return [
            *unfinished[:1],
            Item("New game", lambda: shell.open(scenario_list(shell, NewGame)), "n", stays=True),
            Item("Learn to play", partial(_learn, shell), "t", stays=True),
            Item("Load a game", lambda: shell.open(_saves(shell, saves)), "l", stays=True),
            Item("Play by email", partial(_by_mail, shell), "e", stays=True),
            Item("Rules and charts", shell.open_rules, "r", stays=True),
            Item("Odds calculator", partial(_odds, shell), "o", stays=True),
            *look_items(shell),
            Item("Quit", shell.quit, "q", stays=True),
        ]

    note = "Cold War board wargames, with every rule enforced."
    return Choice("H E X F R O N T", items, [note], "whole", dismissible=False)


def summary_text(save: SaveSummary) -> str:
    state = "finished" if save.over else f"turn {save.turn}, {save.phase}"
    return f"{save.scenario} ({state})" + f": {save.mail}" * (save.mail not in ("", state))


def _learn(shell: Shell) -> None:
    from tui.learn.menu import learn_menu

    shell.open(learn_menu(shell))


def _odds(shell: Shell) -> None:
    from tui.calculator import game_list

    shell.open(game_list(shell))


def _by_mail(shell: Shell) -> None:
    from tui.mail import mail_menu  # its cryptography is slow to import

    shell.open(mail_menu(shell))


def resume(shell: Shell, path: Path) -> None:
    if is_mail(SaveFile(path).read(), path):
        from tui.mail import open_file

        open_file(shell, path)
        return
    table = Table.open(path)
    remember(path)
    shell.sit_at(table)


def _saves(shell: Shell, saves: list[SaveSummary]) -> Choice:
    def by_name() -> None:
        shell.open(PathQuestion("The path of a save", partial(resume, shell)))

    items = [
        Item(
            f"{save.modified:%Y-%m-%d %H:%M}  {summary_text(save)}  {save.path.name}",
            partial(resume, shell, save.path),
            stays=True,
        )
        for save in saves
    ]
    return Choice("Load a game", [*items, Item("Another file...", by_name, "f", stays=True)], placing="whole")


def scenario_list(shell: Shell, form_type: Callable[[Shell, str, Briefing], NewGame]) -> Choice:
    @cache
    def briefing(id: str) -> Briefing:
        game, kit = catalogue.load(id, shell.data)
        return game.briefing(kit)

    def detail(id: str) -> list[Text]:
        try:
            return briefing_lines(briefing(id))
        except HexfrontError as error:
            return [line(str(error), BAD)]

    def choose(id: str) -> None:
        form = form_type(shell, id, briefing(id))
        shell.open(Choice(f"New game: {form.briefing.title}", form.items, placing="whole"))

    def by_name() -> None:
        shell.open(PathQuestion("The path of a scenario file", lambda path: choose(str(path))))

    titles = dict(zip(catalogue.GAMES, catalogue.GAMES.titles(), strict=True))

    def item(id: str, title: str) -> Item:
        name, group = Path(id).name, titles.get(id.partition("/")[0], _OWN)
        label = f"{name} {title}" if group == _OWN or name[0].isdigit() else title
        return Item(label, partial(choose, id), "", True, partial(detail, id), group)

    items = [item(id, title) for id, title, _ in catalogue.listings()]
    if not shell.local:
        return Choice("Choose a scenario", items, placing="whole")
    own = Item("A scenario file...", by_name, "f", True, lambda: [line("A scenario in TOML.")], _OWN)

    def made(path: Path) -> None:
        items.append(item(str(path), briefing(str(path)).title))
        choose(str(path))

    def make() -> None:
        from tui.mechwar77.own_game import Maker

        shell.open(Maker(shell, made).dialog)

    about = [line("Two players make up a MechWar '77 battle, step by step [23].")]
    maker = Item("Make your own game...", make, "m", True, lambda: about, _OWN)
    return Choice("Choose a scenario", lambda: [*items, maker, own], placing="whole")


class NewGame:
    def __init__(self, shell: Shell, scenario: str, briefing: Briefing) -> None:
        self.shell, self.scenario, self.briefing = shell, scenario, briefing
        self.players = [HUMAN, HUMAN]
        self.open = self.typed_dice = False
        self.seed: int | None = None
        self.options = {option.key: option.values[0] for option in briefing.options}

    def items(self) -> list[Item]:
        def flip(name: str) -> Callable[[], None]:
            return lambda: setattr(self, name, not getattr(self, name))

        seats = [
            form_item(
                f"{name}: {'a person' if player == HUMAN else f'computer ({player})'}",
                partial(self._next_player, side),
                str(side + 1),
                f"Who plays the {name} side. Enter changes it.",
                _PLAYERS.get(player, ""),
            )
            for side, name, player in zip(SIDES, self.briefing.sides, self.players, strict=True)
        ]
        return [
            Item("Start", self._start, "s", True, partial(briefing_lines, self.briefing)),
            *seats,
            form_item(
                f"Secrets: {'open (solitaire)' if self.open else 'kept'}",
                flip("open"),
                "o",
                "Kept: each side sees only what it may know, and two people get a cover screen between them.",
                "",
                "Open: both sides are in full view, and undo has no limit.",
            ),
            form_item(
                f"Dice: {'typed in' if self.typed_dice else 'rolled for you'}",
                flip("typed_dice"),
                "d",
                "With typed dice you roll your own, and the game asks for each one.",
            ),
            form_item(
                f"Seed: {'a fresh one' if self.seed is None else self.seed}",
                lambda: self.shell.open(Question("A whole number for the seed", self._set_seed)),
                "e",
                "The same seed and the same orders give the same dice.",
            ),
            *map(self.option_item, self.briefing.options),
        ]

    def option_item(self, option: Option) -> Item:
        def change() -> None:
            self.options[option.key] = after(self.options[option.key], option.values)

        detail = [line(option.text), line(), line(f"Optional rule [{option.case}]", QUIET)]
        name = capitalized(option.key.replace("-", " "))
        return Item(f"{name}: {self.options[option.key]}", change, "", True, lambda: detail)

    def _next_player(self, side: int) -> None:
        self.players[side] = after(self.players[side], [HUMAN, *PLAYERS])

    def _set_seed(self, text: str) -> None:
        if not (text.isascii() and text.isdigit() and len(text) <= 18):
            raise DataError("A seed is a whole number of at most 18 digits.")
        self.seed = int(text)

    def _start(self) -> None:
        table = Table.new(
            self.scenario,
            seed=self.seed,
            options=self.options,
            players=self.players,
            open=self.open,
            typed_dice=self.typed_dice,
            path=new_save_path(self.scenario),
            data=self.shell.data,
        )
        self.shell.sit_at(table)
