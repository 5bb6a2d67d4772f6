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
    sources: command.Point  # the HQs that have it in range (5.23), and then the off-map points


def lines(at: Situation) -> dict[str, Line]:
    order = tuple(command.allowances(at, PACT))
    return at.while_unmoved(PACT, ("lines", order), lambda: _lines(at, order))


def _lines(at: Situation, order: command.Point) -> dict[str, Line]:
    type_of, serving, found = at.theatre.type_of, command.serving(at, order), dict[str, Line]()
    entered = {type_of[unit.id].parent for unit in at.on_map(PACT)}
    for unit in at.of(PACT):
        kind = type_of[unit.id]
        if kind.parent:
            # 19.22, 19.24: an HQ off the map pays only for a regiment that is all off it.
            straggling = not unit.hex and kind.parent in entered
            sources, line = (OFF_MAP,) if straggling else serving(kind, unit.hex), found.get(kind.parent)
            if line is None:
                found[kind.parent] = Line([unit], sources)
                continue
            line.units.append(unit)
            if sources != line.sources:
                either = tuple([each for each in order if each in sources or each in line.sources])
                found[kind.parent] = Line(line.units, either)
    return {regiment: found[regiment] for regiment in at.theatre.parents if regiment in found}


class _Ledger:
    """The command points that plots would cost."""

    def __init__(self, at: Situation, known: dict[str, Line]) -> None:
        self.known, self.funds, self.prices = known, command.allowances(at, PACT), command.prices(at)
        self.plots, self.shattered = at.state.secrets[PACT].plots, at.state.shattered

    def bill(self, tasks: Mapping[str, Task]) -> tuple[list[str], list[command.Point]] | Refusal:
        """The regiment that owes each point, and the points."""
        owing: list[str] = []
        owed: list[command.Point] = []
        for regiment, task in tasks.items():
            if cost := self.prices[task, regiment in self.shattered]:
                if isinstance(cost, Refusal):
                    return Refusal(
                        "4.44" if cost.case == "14.21" else cost.case, f"{regiment}: {cost.reason}"
                    )
                owing += [regiment] * cost
                owed += [self._sources(regiment, task)] * cost
        return owing, owed

    def _sources(self, regiment: str, task: Task) -> command.Point:
        """A plot that is paid for stands, though the dummy through which it was in range has been lifted."""
        sources = self.known[regiment].sources if regiment in self.known else (OFF_MAP,)
        plot = self.plots.get(regiment)
        for source in plot.paid if plot and plot.task == task else ():
            if source not in sources:
                sources = (*sources, source)
        return sources

    def bears(self, owed: list[command.Point], regiment: str, task: Task) -> list[command.Point] | None:
        """The points with those of one more plot, if they can all be paid."""
        bill = self.bill({regiment: task})
        if isinstance(bill, Refusal) or command.settle(owed := owed + bill[1], self.funds) is None:
            return None
        return owed

    def roster(self, tasks: Mapping[str, Task]) -> dict[str, Plot] | Refusal:
        bill = self.bill(tasks)
        if isinstance(bill, Refusal):
            return bill
        owing, owed = bill
        paid = command.settle(owed, self.funds)
        if paid is None:
            stray = owed[-1] == (OFF_MAP,)
            why = f"No HQ has {owing[-1]} in range, and too few off-map" if stray else "Too few command"
            return Refusal("5.23" if stray else "5.22", f"{why} points are left for that.")
        plots = {regiment: Plot(task, []) for regiment, task in tasks.items()}
        for regiment, source in zip(owing, paid, strict=True):
            plots[regiment].paid.append(source)
        return plots


def _ledger(at: Situation) -> _Ledger:
    return at.recall("ledger", lambda: _Ledger(at, lines(at)))


def roster(at: Situation, tasks: Mapping[str, Task], known: dict[str, Line]) -> dict[str, Plot] | Refusal:
    """These plots with their points paid. It is settled as a whole, so their order does not matter."""
    return _Ledger(at, known).roster(tasks)


def may_act(at: Situation, regiment: str) -> bool:
    """All may but the shattered at night (14.24)."""
    return not isinstance(command.price(at, "march", regiment in at.state.shattered), Refusal)


def plotted(at: Situation) -> dict[str, Task]:
    return {regiment: plot.task for regiment, plot in at.state.secrets[PACT].plots.items()}


class PlotMissions(Order):
    """A division stands for all of its regiments."""

    word, usage = "plot", "plot REGIMENT|DIVISION... march|hasty|assault|reserve|none"
    exact = True

    @property
    def lines(self) -> dict[str, Line]:
        return lines(self.at)

    def regiments(self, name: str) -> list[str]:
        parents, known = self.at.theatre.parents, self.lines
        if name in known and name not in self.at.theatre.majors:
            return [name]
        return [each for each in known if name in (each, parents[each].formation)]

    def result(self, rest: Words) -> dict[str, Plot] | Refusal:
        return self.at.recall((self.word, *rest), lambda: self._result(rest))

    def _result(self, rest: Words) -> dict[str, Plot] | Refusal:
        if len(rest) < 2 or rest[-1] not in (*TASKS, NONE):
            return self.misread()
        tasks = plotted(self.at)
        for name in rest[:-1]:
            if not (regiments := self.regiments(name)):
                return Refusal("4.43", f"The regiments in play are: {', '.join(self.lines)}.")
            for regiment in regiments:
                tasks.pop(regiment, None)
                tasks.update([(regiment, task) for task in TASKS if task == rest[-1]])
        return _ledger(self.at).roster(tasks)

    def leads(self, rest: Words) -> bool:
        """Any regiment's plot may be struck out."""
        if rest:
            return super().leads(rest)
        return any(self.at.type(unit).parent for unit in self.at.of(PACT))

    def candidates(self, rest: Words) -> Iterable[str]:
        if len(rest) != 1:
            return () if rest else self.lines
        if self.regiments(rest[0]) != [rest[0]]:
            return [task for task in (*TASKS, NONE) if not self.refusal([*rest, task])]
        ledger, others = _ledger(self.at), plotted(self.at)
        others.pop(rest[0], None)
        if isinstance(bill := ledger.bill(others), Refusal):
            return ()
        return [*(task for task in TASKS if ledger.bears(bill[1], rest[0], task) is not None), NONE]

    def refusal(self, rest: Words) -> Refusal | None:
        result = self.result(rest)
        return result if isinstance(result, Refusal) else None

    def carry_out(self, game: Play, rest: Words) -> None:
        result = self.as_offered(game).result(rest)
        assert isinstance(result, dict)
        game.state.secrets[PACT].plots = result


def affordable(at: Situation, wishes: Iterable[tuple[str, Task]]) -> dict[str, Task]:
    """The roster so far, with each wish that can be paid for added to it in turn."""
    tasks, known = plotted(at), lines(at)
    wishes = [(regiment, task) for regiment, task in wishes if regiment in known and regiment not in tasks]
    if wishes and not isinstance(bill := (ledger := _ledger(at)).bill(tasks), Refusal):
        owed = bill[1]
        for regiment, task in wishes:
            if regiment not in tasks and (more := ledger.bears(owed, regiment, task)) is not None:
                tasks[regiment], owed = task, more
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
        idle = (regiment for regiment in lines(view) if regiment not in plotted(view))
        return [f"{regiment} has no mission" for regiment in idle if may_act(view, regiment)]

    def done(self, game: Play, side: Side) -> None:
        game.state.planned = game.state.turn
