"""The Mutual Plot Phase (5.0): each side's secret plot sheet."""

from collections.abc import Iterator, Sequence

from engine.core.decisions import DONE, END, Decision, Words
from engine.core.errors import Refusal
from engine.core.eyes import SIDES, Side, only
from engine.core.hexes import NOWHERE, label, parse_hex
from engine.core.names import counted
from engine.mechwar77.events import MultipleRolled
from engine.mechwar77.play import AskFor, Play
from engine.mechwar77.state import SMOKE, TIGHT, Plot, Task
from engine.mechwar77.tasks import AIMED, TASKS, Tasks
from engine.mechwar77.view import SideView

_TASKS: dict[str, Task] = {task: task for task in TASKS}


class PlotSheet(Tasks, Decision):
    kind, case = "plot", "5.0"
    prompt = "Plot a task for each unit that is to move or fire."
    usage = (
        "plot UNIT MV",
        "plot UNIT DF|OF|CA HEX [G|M|R|T|L]",
        "plot UNIT|BATTERY IF HEX [T|L|S]",
        "plot UNIT CB [T|L]",
        "unplot UNIT",
        DONE,
    )
    second_thoughts = frozenset({"unplot"})

    def __init__(self, view: SideView) -> None:
        super().__init__(view)
        self.cap = 2 * (len(view.own) + len(self.batteries))
        self._last: tuple[Words, Plot | Refusal] | None = None

    def plot_of(self, words: Words) -> Plot | Refusal:
        """`read`, once for judging an order and carrying it out."""
        if not self._last or self._last[0] != words:
            self._last = list(words), self.read(words)
        return self._last[1]

    def read(self, words: Words) -> Plot | Refusal:
        """The plot that `plot ID TASK ...` stands for."""
        task = _TASKS.get(words[2]) if len(words) > 2 else None
        if task is None:
            return self.misread()
        id, rest = words[1], list(words[3:])
        if refusal := self.task_refusal(id, task):
            return refusal
        if task == "MV":
            return Refusal("5.2", "MV takes no hex: the path is chosen when moving.") if rest else Plot(task)
        hex = NOWHERE
        if task in AIMED:
            hex = (parse_hex(rest.pop(0)) if rest else None) or NOWHERE
            if hex not in self.view.board.hexes:
                return Refusal("5.0", f"{task} needs one target hex that is in play.")
        allowed = self.weapon_words(id, task)
        if len(rest) > 1:
            return self.misread()
        if rest == [SMOKE] and task != "IF":
            return Refusal("19.21", "Smoke is fired only as IF, by mortars, guns and off-board fire.")
        if rest and rest[0] not in allowed:
            return Refusal(
                self._weapon_case(id, task), f"For this {task} the choice is {' or '.join(allowed)}."
            )
        tried = rest or ([TIGHT] if TIGHT in allowed else allowed)  # 6.21
        legal, refusals = [], []
        for word in tried:
            plot = Plot(task, hex, word)
            if hex and (refusal := self.aim_refusal(id, plot)):
                refusals.append(refusal)
            else:
                legal.append(plot)
        if len(legal) > 1:
            return Refusal("6.28", f"Say which class fires: {' or '.join(allowed)}.")
        if not legal:
            return Refusal(refusals[0].case, " ".join(dict.fromkeys(refusal.reason for refusal in refusals)))
        return legal[0]

    def _weapon_case(self, id: str, task: Task) -> str:
        if id in self.batteries:
            return "16.21" if self.batteries[id].air else "15.11"
        if self.view.type(self.view.own[id]).indirect:
            return "6.58" if task == "OF" else "6.21"
        return "6.27" if self.view.own[id].depleted else "6.28"

    def refusal(self, words: Words) -> Refusal | None:
        match words:
            case ["done"]:
                return None
            case ["unplot", id]:
                return self.row_refusal(id) or (
                    None if id in self.plots else Refusal("5.0", f"{id} has no plot.")
                )
            case ["plot", _, *_]:
                plot = self.plot_of(words)
                return plot if isinstance(plot, Refusal) else None
        return self.misread()

    def choices(self, words: Words) -> Sequence[str]:
        if not words:
            return (
                ["plot"] * bool(self.able())
                + ["unplot"] * (not self._rows().keys().isdisjoint(self.plots))
                + [DONE]
            )
        if words[0] != "plot":
            return sorted(self._rows().keys() & self.plots) if list(words) == ["unplot"] else [END]
        if len(words) == 1:
            return self.able()
        id, task = words[1], _TASKS.get(words[2]) if len(words) > 2 else None
        if len(words) == 2:
            return self.tasks(id)
        if task is None or (task not in self.tasks(id) and self.task_refusal(id, task)):
            return []
        if len(words) == 3 and task in AIMED:
            return self.view.theatre.masks.labels(self._targets(id, task))
        if len(words) == 3 and task == "CB":
            return self.weapon_words(id, task)
        if len(words) == 4 and task in AIMED and (hex := parse_hex(words[3])) in self.view.board.hexes:
            weapons = self.weapon_words(id, task)
            if len(weapons) > 1:
                return weapons if task == "IF" else self.usable_weapons(id, task, hex or NOWHERE)
        return [END]

    def orders(self, words: Words = ()) -> Iterator[str]:
        """A sheet has tens of thousands, nearly all IF and OF, which are read straight off the masks."""
        if len(words) != 3 or words[0] != "plot" or words[2] not in ("IF", "OF") or not self.choices(words):
            return super().orders(words)
        id, task, stem, masks = words[1], _TASKS[words[2]], " ".join(words), self.view.theatre.masks
        weapons, targets = self.weapon_words(id, task), self._targets(id, task)
        if len(weapons) == 1:
            return (f"{stem} {hex}" for hex in masks.labels(targets))
        if task == "IF":
            return (f"{stem} {hex} {word}" for hex in masks.labels(targets) for word in weapons)
        ends = self._lane_ends(id).items()
        return (
            f"{stem} {label(hex)} {word}"
            for hex in masks.hexes(targets)
            for word, usable in ends
            if usable & masks.bits[hex]
        )

    def forfeits(self) -> list[str]:
        idle = [id for id in self.able() if id not in self.plots]
        own = self.view.own  # a unit that is bound to panic gives nothing up (14.71)
        units = [id for id in idle if id in own and not (own[id].carrier or own[id].delayed_panic)]
        armed = [id for id in units if "DF" in self.tasks(id)]
        guns = [id for id in idle if id in self.batteries]
        lines = [
            (units, f"{counted(len(units), 'unit')} will do nothing"),
            (armed, f"{len(armed)} of them could fire at a target"),
            (guns, f"{counted(len(guns), 'off-board mission')} will go unused"),
        ]
        return [f"{text}: {' '.join(ids)}" for ids, text in lines if ids]

    def reversible(self, words: Words) -> bool:
        return True


def may_plot(play: Play, side: Side) -> bool:
    """A side with a counter on the map is always asked: skipping its sheet could give a secret away."""
    return bool(play.on_map(side) or Tasks(play.window(side)).able())


class Plotting(AskFor, tag="plot"):
    def decision(self, view: SideView) -> Decision:
        return PlotSheet(view)

    def apply(self, game: Play, side: Side, words: Words) -> None:
        plots = game.state.secrets[side].plots
        if words[0] == DONE:
            self.close(side)
            return
        if words[0] == "unplot":
            del plots[words[1]]
        else:
            sheet = game.decision(side)
            assert isinstance(sheet, PlotSheet)
            plot = sheet.plot_of(words)
            assert isinstance(plot, Plot)
            plots[words[1]] = plot  # 5.3: one task each, so a new plot replaces the old

    def run(self, game: Play) -> None:
        for side in SIDES:
            if game.state.tallies[side].multiplying:  # 15.33: now the enemy may see the die
                shown = MultipleRolled(game.sides[side], game.state.secrets[side].multiple)
                game.tell(shown, ~only(side) & 0b1111)
