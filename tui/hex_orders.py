"""Standing orders on the map: what is to happen if the hex under the cursor is attacked."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import NamedTuple

from engine.core.errors import HexfrontError
from engine.core.hexes import Hex, label
from engine.core.standing import ASK, STANDING, Interrupt
from tui.dialogs import Choice, Item
from tui.keymap import cap
from tui.menu import after
from tui.sitting import Sitting
from tui.text import Key


class Setting(NamedTuple):
    interrupt: Interrupt
    now: str  # the policy in force
    subject: str  # the words that end the order
    unit: str = ""  # if it is for one unit alone,
    words: Mapping[str, str] | None = None  # the policies that can be said of one, and how


def hex_orders_key(sitting: Sitting, settings: Callable[[Sitting, Hex], Iterable[Setting]]) -> Key:
    def item(setting: Setting) -> Item:
        interrupt, now, subject, unit, words = setting
        then = after(now, list(words or interrupt.policies))
        meaning = {**interrupt.policies, ASK: "asks you", **words}[now] if words else interrupt.policies[now]
        text = f"  {unit} {meaning}" if unit else f"{interrupt.question}: {meaning}"
        return Item(
            text, partial(sitting.orders.give, f"{STANDING} {interrupt.name} {then} {subject}"), stays=True
        )

    def items(hex: Hex) -> list[Item]:
        return [] if sitting.view.progress.verdict else list(map(item, settings(sitting, hex)))

    def show() -> None:
        if sitting.cursor not in sitting.own_view().board.hexes:
            raise HexfrontError("That hex is out of play.")
        note = f"Enter changes a line. {cap('O')} has the orders for everywhere else."
        sitting.shell.open(
            Choice(f"If {label(sitting.cursor)} is attacked", partial(items, sitting.cursor), [note])
        )

    return Key("D", "", "Standing orders for an attack on this hex", show)
