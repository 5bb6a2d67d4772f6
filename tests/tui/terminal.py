"""A player's terminal without Textual: the same keys in, and the same text out."""

from saves.seats import HUMAN, Seats
from saves.table import Table
from tui.dialogs import Cover
from tui.frame import Framer, Geometry
from tui.hexmap import Look
from tui.recap import Recap
from tui.review import Review
from tui.shell import Shell


class Terminal:
    def __init__(self, table=None, size=(80, 24)):
        self.shell, self.size, self.presses = Shell(None, Look.TRUECOLOR), Geometry(*size), 0
        self._framer = None
        if table:
            self.shell.sit_at(table)
        else:
            self.shell.show_menu()
        self._draw()

    @classmethod
    def of(cls, scenario, size=(80, 24), seed=1, **table):
        return cls(Table.new(scenario, seed=seed, **table), size)

    @classmethod
    def at(cls, game, players=(HUMAN, HUMAN), open=True, typed_dice=False, size=(80, 24)):
        """Sit down at a position that a rule test's helper has set up."""
        game.begin = lambda: None
        terminal = cls(Table.start(game, "test", 1, Seats(players, open, typed_dice)), size)
        return terminal.skip()

    @property
    def sitting(self):
        return self.shell.sitting

    @property
    def table(self):
        return self.sitting.table

    @property
    def game(self):
        return self.table.game

    @property
    def kind(self):
        return self.sitting.decision and self.sitting.decision.kind

    def press(self, keys):
        """Keys parted by spaces. A hex number stands for its four digits."""
        for word in keys.split():
            for key in word if word.isdigit() else [word]:
                self.send(key)
        return self

    def send(self, key):
        self.shell.strike(key)
        self.presses += 1
        self._draw()

    def type(self, text):
        for char in text:
            self.send("space" if char == " " else char)
        return self

    def skip(self):
        """Past any cover screen, recap and review."""
        while isinstance(self.shell.dialog, Cover | Recap) or isinstance(self.sitting.desk, Review):
            self.send("enter" if self.shell.dialog and not isinstance(self.shell.dialog, Recap) else "escape")
        return self

    def done(self):
        self.send("d")
        if self.shell.dialog and not isinstance(self.shell.dialog, Cover):
            self.send("d")
        return self.skip()

    def answer(self, words):
        """Give the listed answer that starts so."""
        texts = [each.text for each in self.sitting.desk.answers]
        number = next((at for at, text in enumerate(texts, 1) if text.startswith(words)), None)
        assert number, texts
        return self.press(f"{number} enter").skip()

    def marked(self, tint):
        return {hex for hex, mark in self.frame.scene.marks.items() if mark.tint == tint}

    def _draw(self):
        shell, lines = self.shell, []
        if shell.sitting and not any(dialog.placing == "whole" for dialog in shell.dialogs):
            if self._framer is None or self._framer.sitting is not shell.sitting:
                self._framer = Framer(shell.sitting)
            self.frame = self._framer.frame(self.size)
            lines = [*self.frame.head, *self.frame.side, *self.frame.foot]
        if shell.dialog:
            lines = [*lines, *shell.dialog.draw(self.size.width - 4, self.size.height - 2)]
        self.lines = lines

    @property
    def text(self):
        """All that is on screen but the map, with runs of blanks closed up."""
        return " ".join(" ".join(line.plain.removeprefix("│ ") for line in self.lines).split())
