"""What a host adds to a game on screen: chat, draws, and a menu with no files in it."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text

from saves.seats import HUMAN
from tui.dialogs import Choice, Item, Question
from tui.game_menu import playing_items
from tui.host.lobby import terminal_items
from tui.host.room import Room
from tui.replay.offers import menu_items
from tui.sitting import Sitting
from tui.text import HEADING, QUIET, Key, line, wrapped

if TYPE_CHECKING:
    from tui.host.visit import Visit


class Chat(Question):
    """Between the two players alone, since they may talk of their secrets."""

    placing = "box"

    def __init__(self, room: Room, name: str) -> None:
        super().__init__("Chat", lambda text: room.say(name, text))
        self.room = room

    def draw(self, width: int, height: int) -> list[Text]:
        title, *typing = super().draw(width, height)
        said = (
            Text.assemble(line(name, HEADING), ": ", line(text))
            for name, text in self.room.fixture.chat[-height:]
        )
        return [
            title,
            *wrapped(said, width, 2)[-max(height - 8, 1) :],
            *typing[:2],
            line("Enter says it  Esc back", QUIET),
        ]


def _between_people(visit: Visit) -> Room | None:
    room, seated = visit.room, visit.sitting and visit.sitting.people
    return room if room and seated and room.fixture.players == (HUMAN, HUMAN) else None


def keys(visit: Visit) -> list[Key]:
    def talk(room: Room) -> None:
        visit.unread = False
        visit.open(Chat(room, visit.name))

    room = _between_people(visit)
    return [Key("T", "talk", "Chat with your opponent", partial(talk, room))] if room else []


def game_menu(visit: Visit, sitting: Sitting) -> Choice:
    def draw() -> None:
        assert room
        room.offer_draw(visit.name, sitting.side)
        sitting.advance()
        if not sitting.view.progress.verdict:
            sitting.say("You have offered a draw. It stands until your opponent gives an order.")

    def items() -> list[Item]:
        playing = playing_items(sitting)
        if room and playing:
            playing.append(
                Item("Accept the draw" if room.draw_offered_to(visit.name) else "Offer a draw", draw, "d")
            )
        return [
            Item("Back to the game", lambda: None, "b"),
            *playing,
            *menu_items(sitting),
            *terminal_items(visit),
            Item("Lobby", visit.show_menu, "m"),
            Item("Log out", visit.quit, "q"),
        ]

    room = _between_people(visit)
    return Choice("Game", items, ["Every order is saved on the host at once."])
