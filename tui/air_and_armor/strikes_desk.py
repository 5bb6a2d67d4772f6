"""The Strike Segment (25, 26, 27.1, 29.3): a list of targets, and the ways to strike each."""

from functools import partial

from engine.air_and_armor import acquisition, artillery, gas, support, targeting
from engine.air_and_armor.play import Question
from engine.air_and_armor.state import Unit
from engine.air_and_armor.strikes import PreGameStrikes
from engine.core.decisions import word
from engine.core.errors import HexfrontError, IllegalOrder, Refusal
from engine.core.hexes import Hex, label
from engine.core.names import counted
from tui.air_and_armor.order_desk import UnitOrderDesk, short_kind
from tui.air_and_armor.tokens import steps_text
from tui.desks import Preview
from tui.hexmap import Mark
from tui.keymap import cap
from tui.text import BAD, Key, line
from tui.unit_desk import Row


class StrikesDesk(UnitOrderDesk):
    sheet_title = "Strikes"
    heading = "hex   holds    acq. guns"
    id_width = 6

    def take(self, decision: Question, first: bool) -> None:
        self._ways: dict[Hex, list[str]] = {}
        super().take(decision, first)

    def list_rows(self) -> list[Row]:
        view, side, listed = self.view, self.decision.side, []
        picture, raid = view.picture(), isinstance(self.decision.step, PreGameStrikes)
        for hex in targeting.targets(view, side):
            stack, chance = view.at(hex), 1.0 if raid else acquisition.chance(view, side, hex)  # 31.66
            steps, guns = sum(map(view.strength, stack)), len(targeting.strike_guns(view, side, hex))
            counters = [piece for piece in picture[hex] if piece.kind in view.theatre.types]
            holds = f"{steps_text(counters)} {short_kind(view, stack[0])}"
            row = Row(label(hex), "", hex, f"{holds:<9}{chance:<5.0%}{guns or '-'}", True)
            listed.append((not guns, -chance * steps, row))
        return [row for *_, row in sorted(listed)]

    def ways(self, hex: Hex) -> list[str]:
        """The legal strikes on a hex that a player is likely to want."""
        if hex not in self._ways:
            view, side, guns = self.view, self.decision.side, list[Unit]()
            for gun in sorted(
                targeting.strike_guns(view, side, hex), key=lambda gun: -gun.steps * view.type(gun).fire
            ):
                guns += [gun] * (not targeting.battery_refusal(view, [*guns, gun], hex))
            battery = " ".join(gun.id for gun in guns)
            escorts = ["", *map(word, targeting.helicopter_types(view, side))]
            orders = (
                f"strike {label(hex)} {main} {escort}".split()
                for escort in escorts
                for main in (battery, "air", "air extra", "")
            )
            self._ways[hex] = list(
                dict.fromkeys(" ".join(words) for words in orders if not self.decision.refusal(words))
            )
        return self._ways[hex]

    def _strike(self) -> None:
        if not (ways := self.ways(self.cursor)):
            raise HexfrontError(self._why_not())
        acts = {
            f"{' '.join(order.split()[2:])}: {self.gloss(order.split())}": partial(
                self.sitting.orders.give, order
            )
            for order in ways
        }
        own = {"Choose the guns yourself...": partial(self.compose, "strike", label(self.cursor))}
        self.choose(f"Strike {label(self.cursor)} with", {**acts, **own})

    def _why_not(self) -> str:
        return str(self.decision.refusal(["strike", label(self.cursor), "air"]))

    def _barrage(self, verb: str) -> None:
        words = [verb, label(self.cursor)]
        if verb not in self.decision.choices([]) or not self.decision.choices(words):
            raise IllegalOrder(self._barrage_refusal(words))
        self.compose(*words)

    def _barrage_refusal(self, words: list[str]) -> Refusal:
        """That of the gun or the gas which comes nearest to being able."""
        view, side = self.view, self.decision.side
        if words[0] == "gas":
            means = sorted(gas.AGENTS, key=lambda agent: bool(gas.agent_refusal(view, side, agent)))
        else:
            ready = targeting.unfired(view, side)

            def unfit(gun: Unit) -> tuple[bool, bool, int]:
                kind = view.type(gun)
                short = view.grid.distance(gun.hex, self.cursor) - kind.range
                return words[0] == "adm" and not kind.adm, gun not in ready, short

            means = [gun.id for gun in sorted(artillery.guns(view, side), key=unfit)]
        refusal = self.decision.refusal([*words, means[0]]) if means else None
        return refusal or Refusal("25.14", "You have no artillery on the map.")

    def keys(self) -> list[Key]:
        barrages = (
            ("i", "interdict", "interdict", "Interdict the hex under the cursor"),
            ("m", "adm", "mines", "Lay artillery-delivered mines there"),
            ("c", "gas", "gas", "Strike it with gas"),
        )
        open = self.decision.choices([])
        return [
            Key("enter", "strike", "Choose how to strike the hex under the cursor", self._strike),
            Key("t", "target", "The next target, the likeliest first", self.next_unit),
            *(
                Key(key, name * (verb in open), help, partial(self._barrage, verb))
                for key, verb, name, help in barrages
                if verb in self.decision.verbs and (verb != "gas" or self.view.theatre.gas)
            ),
            *filter(lambda key: key.names not in ("space", "*", "y", "#"), super().keys()),
        ]

    def _air_points(self) -> int:
        view, side, step = self.view, self.decision.side, self.decision.step
        if isinstance(step, PreGameStrikes):
            return step.points_left(view, side)
        return support.points_left(view, side, "air", targeting.air_nation(view, side))

    def prompt(self) -> str:
        if isinstance(self.decision.step, PreGameStrikes):
            return self.question()
        left = counted(self._air_points(), "air point")
        return f"Make any strikes ({left} left), or press {cap('d')} to go on to the missions."

    def preview(self) -> Preview:
        view, side = self.view, self.decision.side
        marks = {row.hex: Mark("target") for row in self.rows.values()}
        left = line(f"Air points: {self._air_points()}. Press {cap('d')} to go on.")
        if not view.held_by(self.cursor, 1 - side):
            return Preview([line(f"Put the cursor on an enemy, or press {cap('t')}."), left], marks)
        if not (ways := self.ways(self.cursor)):
            return Preview([line(self._why_not(), BAD)], marks)
        marks |= {gun.hex: Mark("artillery") for gun in targeting.strike_guns(view, side, self.cursor)}
        return Preview([line(f"Enter: {ways[0]}: {self.gloss(ways[0].split())}. Or another way.")], marks)
