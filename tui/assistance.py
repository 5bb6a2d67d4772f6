"""Asking the computer for a hint, or to play the rest of the phase."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from engine.core.commander import Advice
from engine.core.errors import HexfrontError
from engine.core.eyes import Side
from engine.core.names import counted
from tui.desks import DecisionDesk
from tui.dialogs import Choice, Item
from tui.text import Key

if TYPE_CHECKING:
    from tui.sitting import Sitting

_SHOWN = 8


def assistance_keys(sitting: Sitting) -> list[Key]:
    return [
        Key(
            "I",
            "hint" * isinstance(sitting.desk, DecisionDesk),
            "An idea: what the computer would do here, and why",
            partial(_ask, sitting),
        ),
        Key("G", "", "Go on for me: the computer plays the rest of this phase", partial(_hand_over, sitting)),
    ]


def _deciding(sitting: Sitting) -> Side:
    if sitting.decision is None:
        raise HexfrontError("You have nothing to decide now.")
    return sitting.side


def _ask(sitting: Sitting) -> None:
    side = _deciding(sitting)

    def follow(orders: list[str]) -> None:
        with sitting.orders.acting():
            sitting.table.play_advice(side, orders)

    def show(advice: Advice) -> None:
        # The keyboard may have changed hands, or games, while it thought.
        if sitting.shell.sitting is not sitting or sitting.seat != side:
            return
        orders, sitting.message = advice.orders, None
        more = [f"  and {counted(len(orders) - _SHOWN, 'order')} more"] * (len(orders) > _SHOWN)
        items = [
            Item("Do it", partial(follow, orders), "y"),
            Item("No, thanks", lambda: None, "n"),
            Item("Play the rest of this phase for me", partial(_hand_over, sitting), "G"),
        ]
        sitting.shell.open(
            Choice("A hint", items, [advice.reason, *(f"  {o}" for o in orders[:_SHOWN]), *more])
        )

    sitting.say("The computer is looking at your position...")
    sitting.opponent.hint(side, show)


def _hand_over(sitting: Sitting) -> None:
    def hand_over() -> None:
        sitting.opponent.take_over(side)
        sitting.advance()

    side = _deciding(sitting)
    items = [Item("Yes", hand_over, "y"), Item("No", lambda: None, "n")]
    sitting.shell.open(Choice("Let the computer play the rest of this phase for you?", items))
