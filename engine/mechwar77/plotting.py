"""The Mutual Plot Phase (5.0): each side's secret plot sheet."""

from collections.abc import Sequence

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

    def read(self, words: Words) -> Plot | Refusal:
        """The plot that `plot ID TASK ...` stands for."""
        task = next((task for task in TASKS if words[2:3] == [task]), None)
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
        plots = [Plot(task, hex, word) for word in tried]
        refusals = [self.aim_refusal(id, plot) if hex else None for plot in plots]
        legal = [plot for plot, refusal in zip(plots, refusals, strict=True) if not refusal]
        if len(legal) > 1:
            return Refusal("6.28", f"Say which class fires: {' or '.join(allowed)}.")
        if not legal:
            reasons = dict.fromkeys(refusal.reason for refusal in refusals if refusal)
            return Refusal(next(refusal.case for refusal in refusals if refusal), " ".join(reasons))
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
                plot = self.read(list(words))
                return plot if isinstance(plot, Refusal) else None
        return self.misread()

    def choices(self, words: Words) -> Sequence[str]:
        if not words:
            free = any(
                self._can_act(id) for id in (*self.view.own, *self.batteries) if not self.row_refusal(id)
            )
            return ["plot"] * free + ["unplot"] * bool(self.choices(["unplot"])) + [DONE]
        if list(words) == ["unplot"]:
            return [id for id in sorted(self.plots) if not self.row_refusal(id)]
        if words[0] != "plot":
            return [END]
        if len(words) == 1:
            return [id for id in self.rows() if self._can_act(id)]
        id = words[1]
        if len(words) == 2:
            return list(self.tasks(id))
        task = next((task for task in TASKS if task == words[2]), None)
        if task is None or self.task_refusal(id, task):
            return []
        if len(words) == 3 and task in AIMED:
            return [label(hex) for hex in self.targets(id, task)]
        if len(words) == 3 and task == "CB":
            return self.weapon_words(id, task)
        if len(words) == 4 and task in AIMED and (hex := parse_hex(words[3])) in self.view.board.hexes:
            usable = self.weapon_words(id, task) if task == "IF" else self.usable_weapons(id, task, hex or 0)
            return [END] if len(self.weapon_words(id, task)) == 1 else usable
        return [END]

    def forfeits(self) -> list[str]:
        idle = [id for id in self.rows() if id not in self.plots and self._can_act(id)]
        units = [id for id in idle if id in self.view.own and not self.view.own[id].carrier]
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


class Plotting(AskFor, tag="plot"):
    def decision(self, view: SideView) -> Decision:
        return PlotSheet(view)

    def apply(self, game: Play, side: Side, words: Words) -> None:
        plots = game.state.secrets[side].plots
        if words[0] == DONE:
            self.close(side)
        elif words[0] == "unplot":
            del plots[words[1]]
        else:
            sheet = game.decision(side)
            assert isinstance(sheet, PlotSheet)
            plot = sheet.read(words)
            assert isinstance(plot, Plot)
            plots[words[1]] = plot  # 5.3: one task each, so a new plot replaces the old

    def run(self, game: Play) -> None:
        for side in SIDES:
            if game.state.tallies[side].multiplying:  # 15.33: now the enemy may see the die
                shown = MultipleRolled(game.sides[side], game.state.secrets[side].multiple)
                game.tell(shown, ~only(side) & 0b1111)
