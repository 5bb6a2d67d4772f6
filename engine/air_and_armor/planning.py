"""The Warsaw Pact Planning Roster (4.4, 5.2)."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import NamedTuple

from engine.air_and_armor import command
from engine.air_and_armor.play import Asking, Order, Play
from engine.air_and_armor.reorganization import ANY_TIME
from engine.air_and_armor.scenario import NATO, PACT
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.state import OFF_MAP, TASKS, Plot, Task, Unit
from engine.air_and_armor.view import SideView
from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.eyes import Side

NONE = "none"
_STRIKING_RANGE = 5  # hexes, within which the suggested roster attacks


class Line(NamedTuple):
    """A regiment that can be plotted: some of it is on the map, or ready to enter."""

    units: list[Unit]
    sources: list[str]  # the HQs that have it in range (5.23), and then the off-map points


def lines(at: Situation) -> dict[str, Line]:
    able = [at.units[source] for source in command.allowances(at, PACT) if source != OFF_MAP]
    ours, found = at.of(PACT), {}
    for regiment in at.theatre.parents:
        if units := [unit for unit in ours if at.type(unit).parent == regiment]:
            hqs = [hq.id for hq in able if any(command.commands(at, hq, unit) for unit in units)]
            found[regiment] = Line(units, [*hqs, OFF_MAP])
    return found


def _sources(at: Situation, regiment: str, task: Task, known: dict[str, Line]) -> list[str]:
    """A plot that is paid for stands, though the dummy through which it was in range has been lifted."""
    sources = known[regiment].sources if regiment in known else [OFF_MAP]
    plot = at.state.secrets[PACT].plots.get(regiment)
    return list(dict.fromkeys([*sources, *plot.paid])) if plot and plot.task == task else sources


def roster(at: Situation, tasks: Mapping[str, Task], known: dict[str, Line]) -> dict[str, Plot] | Refusal:
    """These plots with their points paid. It is settled as a whole, so their order does not matter."""
    owing: list[str] = []
    for regiment, task in tasks.items():
        cost = command.price(at, task, regiment in at.state.shattered)
        if isinstance(cost, Refusal):
            return Refusal("4.44" if cost.case == "14.21" else cost.case, f"{regiment}: {cost.reason}")
        owing += [regiment] * cost
    owed = [_sources(at, regiment, tasks[regiment], known) for regiment in owing]
    paid = command.settle(owed, command.allowances(at, PACT))
    if paid is None:
        stray = owed[-1] == [OFF_MAP]
        why = f"No HQ has {owing[-1]} in range, and too few off-map" if stray else "Too few command"
        return Refusal("5.23" if stray else "5.22", f"{why} points are left for that.")
    return {
        regiment: Plot(task, [source for source, owner in zip(paid, owing, strict=True) if owner == regiment])
        for regiment, task in tasks.items()
    }


def plotted(at: Situation) -> dict[str, Task]:
    return {regiment: plot.task for regiment, plot in at.state.secrets[PACT].plots.items()}


class PlotMissions(Order):
    """A division stands for all of its regiments."""

    word, usage = "plot", "plot REGIMENT|DIVISION... march|hasty|assault|reserve|none"

    def __init__(self, at: Situation, side: Side, step: Asking) -> None:
        super().__init__(at, side, step)
        self.lines = lines(at)

    def regiments(self, name: str) -> list[str]:
        return [each for each in self.lines if name in (each, self.at.theatre.parents[each].formation)]

    def result(self, rest: Words) -> dict[str, Plot] | Refusal:
        if len(rest) < 2 or rest[-1] not in (*TASKS, NONE):
            return self.misread()
        tasks = plotted(self.at)
        for name in rest[:-1]:
            if not self.regiments(name):
                return Refusal("4.43", f"The regiments in play are: {', '.join(self.lines)}.")
            for regiment in self.regiments(name):
                tasks.pop(regiment, None)
                tasks.update((regiment, task) for task in TASKS if task == rest[-1])
        return roster(self.at, tasks, self.lines)

    def candidates(self, rest: Words) -> Iterable[str]:
        return () if len(rest) > 1 else (*TASKS, NONE) if rest else list(self.lines)

    def refusal(self, rest: Words) -> Refusal | None:
        result = self.result(rest)
        return result if isinstance(result, Refusal) else None

    def carry_out(self, game: Play, rest: Words) -> None:
        result = self.result(rest)
        assert isinstance(result, dict)
        game.state.secrets[PACT].plots = result


def affordable(at: Situation, wishes: Iterable[tuple[str, Task]]) -> dict[str, Task]:
    """The roster so far, with each wish that can be paid for added to it in turn."""
    tasks, known = plotted(at), lines(at)
    for regiment, task in wishes:
        hopeful = regiment in known and regiment not in tasks
        if hopeful and isinstance(roster(at, {**tasks, regiment: task}, known), dict):
            tasks[regiment] = task
    return tasks


class Repeat(Order):
    """Last turn's plots, for the regiments that have none yet and as far as the points go."""

    word, usage, aside = "repeat", "repeat", True

    def candidates(self, rest: Words) -> Iterable[str]:
        return ()

    def refusal(self, rest: Words) -> Refusal | None:
        if rest:
            return self.misread()
        return None if self.at.state.rosters else Refusal("4.43", "There is no earlier roster.")

    def carry_out(self, game: Play, rest: Words) -> None:
        wishes = ((regiment, plot.task) for regiment, plot in game.state.rosters[-1].plots.items())
        plots = roster(game, affordable(game, wishes), lines(game))
        assert isinstance(plots, dict)
        game.state.secrets[PACT].plots = plots


class Planning(Asking, tag="plan"):
    case, orders = "4.43", (PlotMissions, Repeat, *ANY_TIME)

    def prompt(self, view: SideView) -> str:
        return f"Plot each regiment's mission for turn {view.state.turn}."

    def suggestion(self, view: SideView, rng: Random) -> list[str]:
        """Those nearest the enemy attack, and the rest march."""
        enemies = {unit.hex for unit in view.on_map(NATO)}
        away = {
            regiment: min(
                (view.grid.distance(u.hex, h) for u in line.units if u.hex for h in enemies), default=99
            )
            for regiment, line in lines(view).items()
        }
        nearest = sorted(away, key=away.__getitem__)
        wishes: list[tuple[str, Task]] = [
            (each, "assault" if away[each] < 3 else "hasty")
            for each in nearest
            if away[each] <= _STRIKING_RANGE
        ]
        wishes += [(each, "march") for each in nearest]
        tasks, given = affordable(view, wishes), plotted(view)
        return [f"plot {regiment} {task}" for regiment, task in tasks.items() if regiment not in given]

    def forfeits(self, view: SideView) -> list[str]:
        return [f"{regiment} has no mission" for regiment in lines(view) if regiment not in plotted(view)]

    def done(self, game: Play, side: Side) -> None:
        game.state.planned = game.state.turn
