"""Two players with a user folder each, who share nothing but the files that they send."""

import os
import shutil
from contextlib import contextmanager
from unittest.mock import patch

import msgspec
import tomli_w

from saves.mail import post
from saves.mail.keys import Identity
from saves.mail.letter import Letter
from saves.table import Table
from tests.tui.commands import as_json, attempt, hexfront


class Pal:
    def __init__(self, folder, side):
        folder.mkdir(exist_ok=True)
        self.folder, self.side = folder, side
        self.home, self.save = folder / "home", folder / "game.toml"
        self.sent = []

    @contextmanager
    def at_home(self):
        with patch.dict(os.environ, HEXFRONT_HOME=str(self.home)):
            yield

    def run(self, *arguments):
        with self.at_home():
            return hexfront(*arguments)

    def refused(self, *arguments):
        """The message, after checking that nothing of this player's was changed."""
        before = self.files()
        with self.at_home():
            complaint = attempt(*arguments).complaint
        assert self.files() == before
        return complaint

    def files(self):
        mine = (self.save, *self.home.glob("mail/*.toml"))
        return {path: path.read_bytes() for path in mine if path.exists()}

    def shown(self):
        with self.at_home():
            return as_json("show", self.save, "--side", self.side)

    def copied(self, folder):
        """The same player at the same moment, in a folder under `folder`."""
        twin = Pal(shutil.copytree(self.folder, folder / self.folder.name), self.side)
        twin.sent = [twin.folder / file.name for file in self.sent]
        return twin

    def table(self):
        with self.at_home():
            return Table.open(self.save)

    def order(self, *orders):
        return self.run("order", self.save, "--side", self.side, *orders)

    def play(self, player="random"):
        return self.order("--auto", player)

    def send(self, *more):
        self.sent.append(self.folder / f"sent-{len(self.sent)}.toml")
        self.run("mail", "send", self.save, self.sent[-1], *more)
        return self.sent[-1]

    def receive(self, file):
        return self.run("mail", "receive", file, self.save)

    def refuses(self, file):
        return self.refused("mail", "receive", file, self.save)

    def forge(self, file, change):
        """What an altered program could send: edited by `change(head, game, lines)`, and then signed."""
        with self.at_home():
            letter, identity = post.read_letter(file), Identity.load()
        content, game = letter.content(identity), letter.unstarted()
        game.restore(content.state)
        head = msgspec.convert(msgspec.to_builtins(letter.head), type(letter.head))
        change(head, game, content.history)
        document, content.state = letter.document, game.snapshot()
        forged = Letter.write(game, document.scenario, document.rules, document.kit, head, content, identity)
        path = self.folder / "forged.toml"
        path.write_text(tomli_w.dumps(forged.tables), "utf-8")
        return path


def joined(folder, scenario="mechwar77/22.1", sides=("Israeli", "Egyptian"), *options):
    """Each has the other's key, and it is the first one's turn."""
    first, second = (Pal(folder / f"player-{at}", side) for at, side in enumerate(sides))
    first.run("mail", "start", scenario, first.save, "--side", first.side, *options)
    second.receive(first.send())
    first.receive(second.send())
    return first, second


def play_until(mover, other, reached, player="random"):
    """Pass files until `reached(table)` holds for the one whose turn it is. That one comes first."""
    for _ in range(200):
        if reached(mover.table()):
            return mover, other
        mover.play(player)
        other.receive(mover.send())
        mover, other = other, mover
    raise AssertionError("it never came about")


def first_to_plot(mover, other):
    """Play on until one player has both plots before them, and neither is fixed. That one comes first."""
    for _ in range(10):
        with mover.at_home():
            table = mover.table()
            while table.owner in table.waiting_for():
                if len(table.game.waiting_for()) == 2 and table.game.state.phase == "Plot":
                    return mover, other
                table.play_computer(table.owner, "idle")
        other.receive(mover.send())
        mover, other = other, mover
    raise AssertionError("nobody got to plot")
