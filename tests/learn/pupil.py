"""A newcomer who presses the keys that the guide lights."""

from scenarios.catalogue import GAMES
from scenarios.lessons import VERDICT
from tests.tui.terminal import Terminal
from tui.learn.guide import press_of, pressed


class Pupil(Terminal):
    def __init__(self, game):
        super().__init__()
        self.press(f"t {list(GAMES).index(game) + 1}")

    @property
    def guide(self):
        return self.sitting.guide

    @property
    def title(self):
        return self.guide.step.title

    @property
    def finished(self):
        return self.guide.facts.asked == VERDICT

    def obey(self):
        for key in pressed(self.guide.step.text):
            self.press(key if key.isdigit() else press_of(key))

    def obey_until(self, title=None):
        """The steps met on the way to that one, or to the verdict."""
        met = [self.guide.step]
        while self.title != title and not self.finished:
            assert len(met) < 100, self.text
            self.obey()
            met.append(self.guide.step)
        assert title in (None, self.title)
        return met
