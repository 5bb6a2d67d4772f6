"""Putting units on the map: the set-up, airdrops, territorials, and the Pact's entry hexes."""

from collections.abc import Collection

from engine.core.errors import HexfrontError
from engine.core.hexes import NOWHERE, Hex, label
from engine.fifth_corps import airborne, deployment, odds, territorials
from engine.fifth_corps.play import Question
from tui.fifth_corps.order_desk import OrderDesk, now
from tui.keymap import cap
from tui.placing_desk import PlacingDesk
from tui.text import Key
from tui.unit_desk import Row


class _Placing(OrderDesk, PlacingDesk[Question]):
    heading = "id    hex  values"

    def row(self, id: str, hex: Hex) -> Row:
        member = self.view.theatre.members[id]
        text = f"{label(hex) if hex else '....':<5}{member.type.values:<7}{member.designation}"
        return Row(id, member.type.key, hex, text, not hex)

    def title(self, id: str) -> str:
        return f"{id}, {self.view.theatre.members[id].type.name}"

    def placed(self) -> list[str]:
        if not (ids := [id for id in self.chosen() if self.rows[id].hex]):
            raise HexfrontError("It has not been placed.")
        return ids


class DeployDesk(_Placing):
    def list_rows(self) -> list[Row]:
        return [self.row(id, unit.hex) for id, unit in deployment.movable(self.view, self.view.eye).items()]

    def places(self, id: str) -> Collection[Hex]:
        view = now(self.sitting).view
        return deployment.free_hexes(view, deployment.deploying(view, view.eye)[id])

    def title(self, id: str) -> str:
        unit = deployment.deploying(self.view, self.view.eye)[id]
        return f"{super().title(id)}: {deployment.area_words(self.view, unit)}"

    def more_keys(self) -> list[Key]:
        give = self.sitting.orders.give
        return [
            Key(
                "x",
                "lift",
                "Take the unit, or those marked, off the map",
                lambda: give(f"lift {' '.join(self.placed())}"),
            ),
            Key("X", "", "Take every unit off the map", lambda: give("clear")),
        ]


class CallUpDesk(_Placing):
    verb = "raise"

    def list_rows(self) -> list[Row]:
        return [self.row(unit.id, NOWHERE) for unit in territorials.unplaced(self.view)]

    def places(self, id: str) -> Collection[Hex]:
        view = now(self.sitting).view
        return territorials.open_cities(view, view.units[id])


class DropDesk(_Placing):
    sheet_title = "Airdrop"
    verb = "drop"

    def list_rows(self) -> list[Row]:
        drops = self.view.state.sky.drops
        ids = dict.fromkeys(airborne.ready(self.view, self.view.eye))
        return [self.row(id, drops.get(id, NOWHERE)) for id in ids]

    def places(self, id: str) -> Collection[Hex]:
        return airborne.drop_hexes(now(self.sitting).view, id)

    def select(self, id: str) -> None:
        hints = self.view.theatre.contingent_of[id].posts.get(id, ()) if id else ()
        if hints and not self.view.state.sky.drops:  # NATO may have closed the hinted hex itself
            self.sitting.look_at(next(iter(self.nearest_first(self.places(id), hints[0])), hints[0]))
        super().select(id)

    def prompt(self) -> str:
        ending = "drop" if self.view.state.sky.drops else "keep them for a later turn"
        return f"Choose drop hexes for whole regiments, or {cap('d')} to {ending}."

    def forecast(self) -> str:
        if self.cursor not in self.view.board.hexes:
            return ""
        modifier = odds.total(airborne.modifiers(self.view, self.cursor))
        losses = " ".join(map(str, airborne.drop_losses(self.view, self.cursor)))
        return f". Die {modifier:+d}; FP by die: {losses}"

    def more_keys(self) -> list[Key]:
        def recall() -> None:
            self.sitting.orders.give(*(f"recall {id}" for id in self.placed()))

        return [Key("x", "recall", "Keep the unit, or those marked, for a later turn", recall)]
