"""A widget that draws its own lines."""

from abc import abstractmethod

from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget


class Direct(Widget):
    ALLOW_SELECT = False

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.auto_links = False

    @abstractmethod
    def strips(self, crop: Region) -> list[Strip]:
        """A part of the content."""

    def render_lines(self, crop: Region) -> list[Strip]:
        """With no border to add, Textual's pass over every segment would cost more than the rest of a key."""
        return self.strips(crop) if self.styles.gutter.totals == (0, 0) else super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        return self.strips(Region(0, y, self.size.width, 1))[0]
