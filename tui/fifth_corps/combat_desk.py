"""An attack or a defense, built up line by line with its odds in view (8.0). Enter commits it."""

from functools import partial
from typing import Self

from rich.text import Text

from engine.core.decisions import DONE
from engine.core.errors import HexfrontError, IllegalOrder, Refusal
from engine.core.hexes import Hex, label
from engine.core.names import sentence
from engine.fifth_corps import air_support, artillery, attacks, odds, overstacking, retreat, sky
from engine.fifth_corps.play import Question
from engine.fifth_corps.state import KINDS, Combat, Kind, points
from tui.desks import Preview
from tui.fifth_corps.charts import Compared
from tui.fifth_corps.foot import naming
from tui.fifth_corps.order_desk import OrderDesk, wear
from tui.fifth_corps.support_draft import SupportDraft
from tui.fifth_corps.workings import results_text, working_text
from tui.hexmap import Mark
from tui.menu import after
from tui.order_desk import AsideDesk
from tui.text import BAD, CHOSEN, HEADING, LIT, QUIET, Key, Page, button, fitted, line, wrapped

_MOBILE, _JOIN = attacks.MOBILE, "join"
_SHORTCUTS = {_MOBILE: "m", "chemicals": "c", "smoke": "s", "air": "i", "jam": "j"}
_TITLES = {
    _MOBILE: "mobile attack",
    "chemicals": "chemicals",
    "smoke": "smoke",
    "air": "Air Points",
    "jam": "EW jamming",
}


class CombatDesk(AsideDesk[Question], OrderDesk):
    """Opened from the operations desk it also declares the attack, and so can still change its kind."""

    sheet_title = "Combat"
    origins: tuple[Hex, ...] = ()
    kind: Kind = "prepared"
    mobile = False
    at = 0

    @classmethod
    def declare(cls, desk: OrderDesk, hex: Hex, origins: tuple[Hex, ...]) -> Self:
        new = cls(desk.sitting)
        new.hex, new.origins, new.opened_from = hex, origins, desk
        new.take(desk.decision, True)
        new.kind = next((kind for kind in KINDS if not new._declaration_refusal(kind)), new.kind)
        new._work()
        desk.sitting.desk, desk.sitting.tab = new, "S"
        return new

    def take(self, decision: Question, first: bool) -> None:
        super().take(decision, first)
        self.draft, self.sitting.tab = SupportDraft(self.view), "S"
        if not self.opened_from:
            self.hex, self.kind = self.view.combat.hex, self.view.combat.kind
            self.draft.want(decision.step.usual(self.view))
        self.sitting.look_at(self.hex)
        self._work()

    @property
    def attacking(self) -> bool:
        return self.decision.kind != "defend"

    def _bare(self, kind: Kind) -> Combat:
        if not self.opened_from:
            return self.view.combat
        return attacks.draft(self.view, self.decision.side, self.hex, kind, self.mobile, self.origins)

    def _declaration(self, kind: Kind) -> list[str]:
        leaders = [unit.id for hex in self.origins for unit in attacks.fighters(self.view, hex)[:1]]
        return ["attack", label(self.hex), kind, *[_MOBILE] * self.mobile, *leaders]

    def _declaration_refusal(self, kind: Kind) -> Refusal | None:
        return self.decision.refusal(self._declaration(kind)) if self.opened_from else None

    def _work(self) -> None:
        view, kinds = self.view, KINDS if self.opened_from else (self.kind,)
        bares = {kind: self._bare(kind) for kind in kinds}
        self.compared = Compared({}, self.kind)
        for kind, bare in bares.items():
            combat = self.draft.applied(bare)[0]
            weak = odds.ratio_refusal(view, combat) if self.attacking else None
            refusal = self._declaration_refusal(kind) or weak
            if refusal and weak and refusal.case == weak.case and refusal != weak:
                refusal = Refusal(weak.case, f"Even with all your support, {refusal.reason}")
            self.compared.prospects[kind] = attacks.prospect(view, combat)._replace(refusal=refusal)
        self.prospect, self.orders = (
            self.compared.prospects[self.kind],
            self.draft.applied(bares[self.kind])[1],
        )
        results = sorted({loss for _, loss in self.prospect.working.losses if loss > 1})
        reasons = [retreat.cornered(view, self.prospect.combat, loss) for loss in results]
        self.cornered = reasons[-1] if reasons and all(reasons) else None
        self.slots = self.draft.slots(bares.values())
        if self.opened_from:
            stacks = [
                unit for unit in attacks.leaders(view, view.eye, self.hex) if unit.hex != self.origins[0]
            ]
            under_way = any(unit.spent for unit in attacks.fighters(view, self.origins[0]))  # 8.33
            joining = [f"{_JOIN} {unit.id}" for unit in stacks if not (unit.spent or under_way)]
            self.slots = [*joining, *self.slots, *[_MOBILE] * (self.hex in view.theatre.open)]
        self.at = min(self.at, max(len(self.slots) - 1, 0))

    # Changing it

    def _turn_kind(self, way: int) -> None:
        self.kind = KINDS[(KINDS.index(self.kind) + way) % len(KINDS)]
        self._work()

    def _step(self, way: int) -> None:
        self.at = (self.at + way) % max(len(self.slots), 1)

    def pick(self, row: str) -> None:
        if row in self.compared.prospects:
            self._turn_kind(KINDS.index(row) - KINDS.index(self.kind))
        elif row in self.slots:
            self.at = self.slots.index(row)
            self._change(row)
            self._work()

    def _change(self, slot: str) -> None:
        if slot == _MOBILE:
            self.mobile = not self.mobile
        elif slot.startswith(_JOIN):
            hex = self.view.units[slot.split()[1]].hex
            others = tuple(each for each in self.origins if each != hex)
            self.origins, self.kind = others if hex in self.origins else (*others, hex), "prepared"  # 8.33
        elif choices := self.draft.choices(self._bare(self.kind), slot):
            self.draft.wanted.pop(slot, None)
            self.draft.want(filter(None, [after(self.orders.get(slot, ""), ["", *choices])]))
        else:
            raise HexfrontError(self.draft.why_not(self._bare(self.kind), slot))

    def _guns(self) -> list[str]:
        fires = (slot for slot in self.slots if slot.startswith("fire"))
        return [slot for slot in fires if self.view.type(self.view.units[slot.split()[1]]).artillery]

    def _all_guns(self) -> None:
        self.draft.want([slot for slot in self._guns() if slot not in self.draft.wanted])
        self._work()

    def _clear(self) -> None:
        self.draft.wanted.clear()
        self._work()

    def _dangers(self) -> list[str]:
        view, combat = self.view, self.prospect.combat
        if self.attacking:
            return self.prospect.dangers + overstacking.warnings(view, view.eye)
        worst = max(loss for _, loss in self.prospect.working.losses)
        flying = [unit for unit in view.alive(combat.defense.fires) if view.type(unit).helicopter]
        return [
            f"{unit.id} could be destroyed" for unit in flying if view.toll(unit, worst) >= view.room(unit)
        ]

    def finish(self) -> None:
        if self.prospect.refusal:
            raise IllegalOrder(self.prospect.refusal)
        declaration = [" ".join(self._declaration(self.kind))] if self.opened_from else []
        self.sitting.orders.risk(
            self._dangers(), partial(self.sitting.orders.give, *declaration, *self.orders.values(), DONE)
        )

    def _call_off(self) -> None:
        if self.opened_from:
            self.close()
        else:
            self.sitting.orders.give("cancel")

    # On screen

    def prompt(self) -> str:
        combat = self.prospect.combat
        what = f"{self.kind}{' mobile' * combat.mobile} attack on {label(self.hex)}"
        if not self.attacking:
            return f"The enemy makes a {what}. Add support, then Enter."
        return naming(f"{what.capitalize()} by ", combat.attackers, f", for {points(self.prospect.cost)} OP.")

    def keys(self) -> list[Key]:
        shortcuts = [
            Key(key, slot, f"Add or change: {_TITLES[slot]}", partial(self.pick, slot))
            for slot, key in _SHORTCUTS.items()
            if slot in self.slots
        ]
        kinds = [
            Key("k right", "kind", "Prepared, hasty or march attack", partial(self._turn_kind, 1)),
            Key("left", "", "", partial(self._turn_kind, -1)),
        ]
        changes = [
            Key("space", "add/drop", "Add the chosen line, change it or drop it", self._toggle),
            Key("n down tab", "next line", "Choose the next line", partial(self._step, 1)),
            Key("p up shift+tab", "", "Choose the line before", partial(self._step, -1)),
            Key(
                "a", "all guns" * bool(self._guns()), "Add every artillery unit that can fire", self._all_guns
            ),
            *shortcuts,
            Key("x", "none", "Drop all the support", self._clear),
        ]
        return [
            Key(
                "enter d", "attack" if self.attacking else "defend", "Commit all that is ticked", self.finish
            ),
            *kinds * bool(self.opened_from),
            *changes * bool(self.slots),
            *[Key("escape", "call off", "Make no attack", self._call_off)] * self.attacking,
            *[Key("/", "", self.more, self.compose)] * (not self.opened_from),
        ]

    def _toggle(self) -> None:
        self.pick(self.slots[self.at])

    def _slot_row(self, slot: str) -> Text:
        view, (verb, _, id), order = self.view, slot.partition(" "), self.orders.get(slot, "")
        on, text = bool(order), f"{_TITLES.get(slot, '')} {order.removeprefix(slot).strip()}"
        if verb == _JOIN:
            hex = view.units[id].hex
            on, text = hex in self.origins, f"{' '.join(u.id for u in attacks.fighters(view, hex))} joins in"
        elif id:
            unit, times = view.units[id], order.removeprefix(slot).replace(" ", " x")
            close = " direct" * (artillery.direct(view, self.prospect.combat, unit) and not times)
            text = f"{id:<6}{view.type(unit).values:<8}{wear(view, unit)}{times}{close}"
        elif slot == "air":
            text = f"{text.strip()} ({sky.air_points(view, view.eye)} left)"
        elif slot == "jam":
            text = (
                f"jam: {air_support.jams_on(view, view.eye)} in 6 ({sky.ew_points(view, view.eye)} EW left)"
            )
        on |= slot == _MOBILE and self.mobile
        chosen = slot == self.slots[self.at]
        tick = "x" if on else "-" if slot in self.draft.wanted else " "
        return line(f"{'>' if chosen else ' '}[{tick}] {text}", CHOSEN if chosen else HEADING * on)

    def sheet(self, width: int) -> Page:
        lines = [line("die     1   2   3   4   5   6", HEADING)]
        for kind, each in self.compared.prospects.items():
            told = f"barred [{each.refusal.case}]" if each.refusal else results_text(each.working.losses)
            text = f"{'>' if kind == self.kind else ' '}{kind.replace('prepared', 'prep.')} {told}"
            cost = f"  column {each.working.column}, {points(each.cost)} OP" * (width > 50)
            style = LIT if kind == self.kind else QUIET * bool(each.refusal)
            lines.append(button(line(text + cost, style), f"row {kind}"))
        rows = [button(fitted(self._slot_row(slot), width), f"row {slot}") for slot in self.slots]
        rows = rows or [line("No support is in reach.", QUIET)]
        if self.cornered:
            rows += wrapped([line(str(self.cornered), QUIET)], width)
        return Page([*lines, *rows], len(lines) + self.at, len(lines))

    def _outlook(self) -> Text:
        prospect = self.prospect
        if prospect.refusal:
            return line(str(prospect.refusal), BAD)
        if dangers := self._dangers():
            return line(sentence("; ".join(dangers)), BAD)
        told = []
        if fates := [f"{id} on {faces}" for id, faces in prospect.chances.defenders.items() if faces]:
            proviso = f" if {'he stands' if self.attacking else 'you stand'}" * (not self.cornered)
            told.append(f"kills {', '.join([f'{fates[0]} in 6', *fates[1:]])}{proviso}")
        if self.attacking and prospect.opposed.column < prospect.working.column:
            told.append(
                f"column {prospect.opposed.column} if he supports{' unjammed' * prospect.combat.attack.jam}"
            )
        if self.cornered and not told:
            return line(str(self.cornered))
        if self.cornered and not told[1:]:
            told.append(f"no retreat [{self.cornered.case}]")
        return line(sentence("; ".join(told) or "results are the attacker's FP, then the defender's"))

    def preview(self) -> Preview:
        view, combat = self.view, self.prospect.combat
        support = combat.support(view.eye)
        marks = {unit.hex: Mark("artillery") for unit in view.alive({*support.fires, *support.releasers()})}
        marks |= {unit.hex: Mark("path") for unit in view.alive(combat.attackers)} | {
            self.hex: Mark("target")
        }
        marks.pop(0, None)
        lines = [line(working_text(self.prospect.working)), self._outlook()]
        return Preview(lines, marks, lit=self.compared)

    def selected(self) -> set[Hex]:
        return {self.hex, *(unit.hex for unit in self.view.alive(self.prospect.combat.attackers))}
