"""The Nuclear Attack Segment: the Pact's fire (24.5), and NATO's plots and demolitions (24.4, 24.71)."""

from functools import partial

from engine.core.errors import HexfrontError
from engine.core.hexes import label
from engine.fifth_corps import adm, arsenal, plot_sheet
from engine.fifth_corps.play import Question
from engine.fifth_corps.state import Shot
from tui.desks import Preview
from tui.fifth_corps.order_desk import OrderDesk, enemy_entries
from tui.hexmap import Mark
from tui.keymap import cap
from tui.menu import after
from tui.text import BAD, CHOSEN, HEADING, Key, Page, button, fitted, line, wrapped


class NuclearDesk(OrderDesk):
    sheet_title = "Nuclear"
    weapon = firer = ""

    def take(self, decision: Question, first: bool) -> None:
        super().take(decision, first)
        view = self.view
        self.verb = "plot" if "plot" in decision.verbs else "nuke"
        self.stock = arsenal.stock(view, view.eye)
        self.usable = [key for key in self.stock if decision.verbs[self.verb].leads([key])]
        # Those that are barred come last, and say why when they are chosen.
        self.ready = list(dict.fromkeys([*self.usable, *(key for key, n in self.stock.items() if n > 0)]))
        self.pick(self.weapon if self.weapon in (self.usable or self.ready) else next(iter(self.ready), ""))
        if first:
            self.sitting.tab = "S"
            self._next_target()

    def pick(self, row: str) -> None:
        view, self.weapon = self.view, row
        self.firers = arsenal.firers(view, view.eye, row, self.verb == "plot") if row else []

    def _turn(self, way: int) -> None:
        if self.ready:
            self.pick(after(self.weapon, self.ready[::way]))

    def _next_target(self) -> None:
        held = sorted({unit.hex for unit in self.view.on_map(1 - self.view.eye)})
        if hexes := held or enemy_entries(self.view):
            self.sitting.look_at(after(self.cursor, hexes))

    def _words(self, target: str) -> list[str]:
        """By the chosen firer, or failing that the nearest that may."""
        view = self.view
        away = {unit.id: view.grid.distance(unit.hex, self.cursor) for unit in view.alive(self.firers)}
        ranked = sorted(self.firers, key=lambda id: (id != self.firer, id not in away, away.get(id, 0)))
        orders = [[self.verb, self.weapon, id, target] for id in ranked] or [[self.verb, self.weapon, target]]
        return next((words for words in orders if not self.decision.refusal(words)), orders[0])

    def _next_firer(self) -> None:
        able = [id for id in self.firers if self.decision.verbs[self.verb].leads([self.weapon, id])]
        if not able:
            raise HexfrontError("This weapon has no choice of firer.")
        self.firer = after(self._words(label(self.cursor))[2], able)

    def _targets(self) -> list[str]:
        """NATO may follow a unit wherever it goes, or aim at the hex."""
        enemies = [unit.id for unit in self.view.at(self.cursor) if unit.side != self.view.eye]
        return [*enemies * (self.verb == "plot"), label(self.cursor)]

    def _enter(self) -> None:
        if not self.weapon:
            raise HexfrontError("You have no nuclear weapon left.")
        orders = [
            words for target in self._targets() if not self.decision.refusal(words := self._words(target))
        ]
        if not orders:
            self.insist(*self._words(label(self.cursor)))
        acts = {
            f"{'The hex' if words[-1].isdigit() else 'Wherever it then is:'} {words[-1]}": partial(
                self.sitting.orders.give, " ".join(words)
            )
            for words in orders
        }
        if len(acts) > 1:
            self.choose("Plot it on a unit, or on the hex?", acts)
        elif self.verb == "plot" or self.view.state.blasted:
            self.sitting.orders.give(" ".join(orders[0]))
        else:  # so that an Enter meant for the last screen starts no nuclear war
            fire = partial(self.sitting.orders.give, " ".join(orders[0]))
            self.choose("Use nuclear weapons in this turn?", {"No": lambda: None, "Yes, fire": fire})

    def _rub_out(self) -> None:
        view = self.view
        orders = [f"unplot {number + 1}" for number in range(len(view.secrets.plots))]
        orders += [f"disarm {each.unit}" for each in view.secrets.charges]
        turns = [shot.turn for shot in view.secrets.plots] + [each.turn for each in view.secrets.charges]
        told = zip(plot_sheet.lines(view, view.eye), orders, turns, strict=False)
        # A demolition that was handed out last turn can no longer be taken back (24.71).
        acts = {
            text: partial(self.sitting.orders.give, order)
            for text, order, turn in told
            if turn > view.state.turn
        }
        if not acts:
            raise HexfrontError("Nothing is plotted for next turn.")
        self.choose("Rub out which?", acts)

    def prompt(self) -> str:
        if self.verb == "plot":
            return f"Plot next turn's nuclear weapons in secret, if any, then press {cap('d')}. [24.4]"
        return super().prompt()

    def keys(self) -> list[Key]:
        plotting = self.verb == "plot"
        arm = Key("m", "demolition", "Hand a unit an atomic demolition", partial(self.compose, "arm"))
        weapons = [
            Key("enter", "plot" if plotting else "fire", "Aim the chosen weapon at the cursor", self._enter),
            Key("w n", "weapon", "The next weapon", partial(self._turn, 1)),
            Key("p", "", "The weapon before", partial(self._turn, -1)),
            Key("t", "target", "The next enemy", self._next_target),
            Key("f", "firer", "Another unit to fire it", self._next_firer),
        ]
        later = Key(
            "l",
            "later arrival",
            "Aim it at a unit that is still to enter",
            lambda: self.compose("plot", self.weapon),
        )
        return [
            *weapons * bool(self.weapon),
            *[Key("x", "rub out", "Rub out a plot or a demolition", self._rub_out)] * plotting,
            *[arm] * (plotting and adm.left(self.view) > 0),
            *[later] * (plotting and bool(self.weapon)),
            *super().keys(),
        ]

    def sheet(self, width: int) -> Page:
        view = self.view
        plots = wrapped(map(line, plot_sheet.lines(view, view.eye)), width, 3)
        lines = [*plots, *[line(" weapon       left soft/hard", HEADING)] * bool(self.stock)]
        focus = None
        for key, count in self.stock.items():
            weapon, chosen = arsenal.weapon_of(view, view.eye, key), key == self.weapon
            focus = len(lines) if chosen else focus
            text = f"{'>' if chosen else ' '}{key:<13}{count:<5}{weapon.soft}/{weapon.hard}"
            text += " barred" * (count > 0 and key not in self.usable)
            lines.append(button(fitted(line(text, CHOSEN * chosen), width), f"row {key}"))
        lines += [line(f"Atomic demolitions left: {adm.left(view)}")] * (
            self.verb == "plot" and bool(view.theatre.adms)
        )
        return Page(lines, focus)

    def preview(self) -> Preview:
        view = self.view
        marks = {
            hex: Mark("target", str(n))
            for n, shot in enumerate(view.secrets.plots, 1)
            if (hex := arsenal.aim(view, shot))
        }
        if not self.weapon:
            return Preview(
                [line(f"{cap('m')} hands a unit an atomic demolition.")] * (self.verb == "plot"), marks
            )
        words = self._words(label(self.cursor))
        refusal, on_unit = self.decision.refusal(words), self._words(self._targets()[0])
        if refusal and self.decision.refusal(on_unit):
            return Preview([line(f"{self.weapon}: {refusal}", BAD)], marks)
        words = on_unit if refusal else words
        effects = arsenal.effects(view, view.eye, self.weapon, self.cursor)
        told = "; ".join(
            f"{each.unit} at {each.ratio}: {' '.join(map(str, each.losses))}" for each in effects
        )
        means = f"from {words[2]}" if words[3:] else "by air"
        aimed = f"Enter: {arsenal.weapon_of(view, view.eye, self.weapon).name} {means} on {words[-1]}"
        shot = Shot(self.weapon, "".join(words[2:-1]), self.cursor, turn=view.state.turn + 1)
        if refusal:
            note = line(f"Cancelled unless it moves: {refusal.reason}", BAD)
        elif self.verb == "plot" and (doubt := plot_sheet.doubt(view, view.eye, shot)):
            note = line(doubt, BAD)
        else:
            note = line(f"FP by die. {told}" if told else "No unit is to be seen there.")
        return Preview([line(aimed), note], marks)
