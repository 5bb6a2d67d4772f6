"""The odds calculator: an attack's fields, and its working as they are typed.

Letters, digits and Enter do everything, since a phone has no more. A narrow screen has the fields on top.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from typing import TYPE_CHECKING

from rich.text import Text

from engine.core.errors import HexfrontError
from engine.core.names import match
from engine.core.reckoning import Attack, Field
from scenarios import catalogue
from scenarios.files import plain
from tui.dialogs import Choice, Dialog, Item
from tui.keymap import cap
from tui.menu import after
from tui.reckonings import attacks_of, field_help, spread_lines, working_lines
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

if TYPE_CHECKING:
    from tui.shell import Shell

_FIELD_KEYS = "1234567890ABCDEFGHIJ"
_SIDE_BY_SIDE, _FIELDS_WIDTH, _LONGEST_VALUE = 72, 36, 200
_PAGING = {"[": -1, "pageup": -1, "wheel up": -1, "]": 1, "pagedown": 1, "wheel down": 1}


def calculator(
    shell: Shell, game_name: str, leave: Callable[[], object] = lambda: None, kit: object = None
) -> Calculator:
    """`kit` has a game's own counters and charts, in place of the player's."""
    game = match("game", game_name, catalogue.GAMES)
    attacks = attacks_of(game, kit or catalogue.load_figures(game, shell.data))
    return Calculator(catalogue.GAMES[game].title, list(attacks.values()), shell.open, leave)


def game_list(shell: Shell) -> Choice:
    def choose(game: str) -> None:
        shell.open(calculator(shell, game))

    games = enumerate(zip(catalogue.GAMES, catalogue.GAMES.titles(), strict=True), 1)
    items = [Item(title, partial(choose, game), str(at), stays=True) for at, (game, title) in games]
    return Choice("The odds in which game?", [*items, Item("Back", lambda: None, "b")], placing="whole")


class Calculator(Dialog):
    placing = "whole"

    def __init__(
        self, title: str, attacks: list[Attack], open: Callable[[Dialog], object], leave: Callable[[], object]
    ) -> None:
        self.title, self.attacks, self._open, self._leave = title, attacks, open, leave
        self.attack, self.at = attacks[0], 0
        self._values = {attack.name: dict(attack.example) for attack in attacks}
        self._before: str | None = None  # while a field is being typed in: what it held
        self._fields, self._working = Scroll(), Scroll()
        self._worked: tuple[object, list[Text]] | None = None

    @property
    def values(self) -> dict[str, str]:
        return self._values[self.attack.name]

    @property
    def field(self) -> Field:
        return self.attack.fields[self.at]

    # Keys

    @property
    def typing(self) -> bool:
        return self._before is not None

    def _keys(self) -> list[Key]:
        if self._before is not None:
            return [
                Key("backspace ctrl+h", "rub out", "", partial(self._type, self._value()[:-1])),
                Key("escape", "", "", self._give_up),
                Key("tab down", "", "", partial(self._step, 1)),
                Key("enter", "done", "", partial(self._step, 0)),
            ]
        return [
            Key("enter space", "change", "", self._change),
            Key("j down tab", "next", "", partial(self._step, 1)),
            Key("k up shift+tab", "up", "", partial(self._step, -1)),
            Key("a", "attack", "", self._list_attacks),
            Key("e", "edit", "", partial(self._edit, keep=True)),
            Key("x delete", "clear", "", lambda: self.values.pop(self.field.name, None)),
            Key("r", "reset", "", self._reset),
            Key("q escape", "close", "", self._close),
        ]

    def press(self, key: str) -> None:
        keys = _FIELD_KEYS[: len(self.attack.fields)]
        if bound := next((each for each in self._keys() if key in each.names.split()), None):
            bound.act()
        elif self._before is not None and (len(key) == 1 or key == "space"):
            self.paste(" " if key == "space" else key)
        elif key in _PAGING:
            self._working.turn(_PAGING[key])
        elif key.removeprefix("field ") in list(keys):
            self._step(0)
            self.at = keys.index(key[-1])
            self._change()

    def paste(self, text: str) -> None:
        if self._before is None:
            self._edit()
        self._type(self._value() + plain(text[:_LONGEST_VALUE]).replace("\n", " ").replace("\t", " "))

    def _value(self) -> str:
        return self.values.get(self.field.name, "")

    def _type(self, text: str) -> None:
        self.values[self.field.name] = text[:_LONGEST_VALUE]

    def _change(self) -> None:
        field = self.field
        if field.choices:
            self._type(after(self._value() or field.default or "", field.choices))
        else:
            self._edit()

    def _edit(self, keep: bool = False) -> None:
        self._before = self._value()
        if not keep:
            self._type("")

    def _give_up(self) -> None:
        self._type(self._before or "")
        self._before = None

    def _step(self, rows: int) -> None:
        """A field that is left with nothing typed keeps what it held."""
        if self._before is not None and not self._value().strip():
            self._give_up()
        self._before, self.at = None, (self.at + rows) % len(self.attack.fields)

    def _reset(self) -> None:
        self._values[self.attack.name] = dict(self.attack.example)

    def _list_attacks(self) -> None:
        def choose(attack: Attack) -> None:
            self.attack, self.at, self._fields, self._working = attack, 0, Scroll(), Scroll()

        items = [
            Item(each.summary, partial(choose, each), str(at)) for at, each in enumerate(self.attacks, 1)
        ]
        self._open(Choice("Which attack?", [*items, Item("Back", lambda: None, "b")], placing="whole"))

    def _close(self) -> None:
        self.closed = True
        self._leave()

    # Drawing

    def draw(self, width: int, height: int) -> list[Text]:
        wide = width >= _SIDE_BY_SIDE
        rule = line("─" * width, QUIET)
        head = [
            button(
                line(f"{self.title} odds: {self.attack.summary if wide else self.attack.name}", HEADING), "a"
            )
        ]
        hint = wrapped([line(f"{self.field.name}: {field_help(self.field)}", QUIET)], width)
        hint_room = 2 if wide or self._before is None else 4
        foot = [*hint[:hint_room], *[line()] * (2 - len(hint)), *key_bar(self._keys(), width, 2)]
        room = max(height - len(head) - len(foot) - 1, 2)
        if wide:
            fields, right = self._rows(_FIELDS_WIDTH, room), width - _FIELDS_WIDTH - 3
            pairs = zip_longest(_padded(fields, room), self._results(right, room), fillvalue=line())
            body = [Text.assemble(fitted(row, _FIELDS_WIDTH), (" │ ", QUIET), text) for row, text in pairs]
        else:
            fields = self._rows(width, max(room // 3, 2))
            body = _padded([*fields, rule, *self._results(width, room - len(fields) - 1)], room)
        return [fitted(text, width) for text in [*head, *body, rule, *foot][:height]]

    def _rows(self, width: int, height: int) -> list[Text]:
        rows, longest = [], max(len(field.name) for field in self.attack.fields)
        for at, (key, field) in enumerate(zip(_FIELD_KEYS, self.attack.fields, strict=False)):
            here, value = at == self.at, self.values.get(field.name, "")
            row = Text.assemble(">" if here else " ", (cap(key), KEY), f" {field.name:<{min(longest, 10)}} ")
            room = max(width - row.cell_len - 1, 1)
            if here and self._before is not None:
                row = Text.assemble(row, line(value[-room:]), (" ", CHOSEN))
            else:
                row = Text.assemble(row, line(value) if value else line(field.default or "", QUIET))
                row.stylize(HEADING * here)
            rows.append(button(row, f"field {key}"))
        if len(rows) <= height:
            return rows
        # [ and ] scroll the working, so the line that would offer them says something else.
        shown = self._fields.window(Page(rows, self.at), width, height)[: self._fields.room]
        return [*shown, line(f"   {len(rows) - len(shown)} more: {cap('j')} and {cap('k')}", QUIET)][:height]

    def _results(self, width: int, height: int) -> list[Text]:
        stamp = self.attack.name, dict(self.values), width
        if self._worked is None or self._worked[0] != stamp:
            self._worked, self._working = (stamp, self._work(width)), Scroll()
        return self._working.window(Page(self._worked[1]), width, height)

    def _work(self, width: int) -> list[Text]:
        try:
            found = self.attack.reckon(self.values)
        except HexfrontError as error:
            return wrapped([line(str(error), BAD)], width)
        first, *others = (spread_lines(spread, width) for spread in found.spreads)
        return [
            *first,
            line(),
            *working_lines(found.lines, width),
            *(t for o in others for t in (line(), *o)),
        ]


def _padded(lines: list[Text], height: int) -> list[Text]:
    return [*lines, *[line()] * (height - len(lines))]
