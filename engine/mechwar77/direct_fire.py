"""The Direct Fire Phase (6.3), close assault (6.6) included."""

from engine.core.decisions import Decision, Menu, Words
from engine.core.errors import Refusal
from engine.core.eyes import Side, only
from engine.core.hexes import Hex, label
from engine.core.steps import SideField
from engine.mechwar77 import combat, spotting
from engine.mechwar77.concealment import expose, reveal_position
from engine.mechwar77.events import Mode, PlotVoided
from engine.mechwar77.options import TARGET
from engine.mechwar77.play import AskFor, Do, Play
from engine.mechwar77.results import aimed_fire
from engine.mechwar77.situation import Situation
from engine.mechwar77.state import Plot, Unit
from engine.mechwar77.view import SideView


def silence(at: Situation, unit: Unit) -> Refusal | None:
    """Why a unit cannot carry out its fire plot."""
    if not unit.hex:
        return Refusal("6.82", "It is gone.")
    if unit.panicked:
        return Refusal("14.31", "It has panicked.")
    if unit.disruption or unit.shaken:
        return Refusal("6.59" if at.plotted(unit, "OF") else "6.46", "It has been disrupted.")
    return None


def void(play: Play, unit: Unit, plot: Plot, why: Refusal) -> None:
    if unit.hex:
        play.tell(PlotVoided(play.name_of(unit), plot.task, why.reason, why.case), only(unit.side))


def next_plot(play: Play, side: Side, *tasks: str) -> tuple[str, Plot] | None:
    """Take the next plot of these tasks that has not been carried out."""
    plots = play.state.secrets[side].plots
    waiting = [id for id, plot in plots.items() if plot.task in tasks and not plot.spent]
    if not waiting:
        return None
    id = min(waiting, key=lambda id: (not id.isdigit(), id[0], len(id), id))
    plots[id].spent = True
    return id, plots[id]


def _enemies_in(play: Play, firer: Unit, hex: Hex) -> list[Unit]:
    return [unit for unit in play.at(hex) if unit.side != firer.side and unit.veil != "hidden"]


def _rises(play: Play, unit: Unit, waiting: tuple[Unit, ...] = ()) -> bool:
    """18.32: a helicopter that fires this phase is above all cover.

    `waiting` are the helicopters whose own shots depend on this one: a ring of them all rise together.
    """
    plot = play.plot(unit)
    if not play.type(unit).helicopter or plot is None or plot.task not in ("DF", "CA") or silence(play, unit):
        return False
    if any(unit is other for other in waiting):
        return True
    outcomes = (
        combat.shots_at(play, unit, plot.weapon, plot.task, enemy, _rises(play, enemy, (*waiting, unit)))
        for enemy in _enemies_in(play, unit, plot.hex)
    )
    return any(isinstance(outcome, list) for outcome in outcomes)


class DirectFire(Do, tag="direct fire"):
    side: SideField

    def run(self, game: Play) -> None:
        while found := next_plot(game, self.side, "DF", "CA"):
            firer, plot = game.units[self.side][found[0]], found[1]
            steps = silence(game, firer) or _fire(game, firer, plot)
            if not isinstance(steps, Refusal):
                game.push(*steps, self)
                return
            void(game, firer, plot, steps)


def _fire(play: Play, firer: Unit, plot: Plot) -> list[Do] | Refusal:
    enemies = _enemies_in(play, firer, plot.hex)
    mode: Mode = "CA" if plot.task == "CA" else "DF"
    if not enemies:
        return Refusal("11.21", "Its target is gone.")
    if play.type(firer).indirect:
        unseen = [spotting.aim_refusal(play, firer, enemy, _rises(play, enemy)) for enemy in enemies]
        if all(unseen) and unseen[0]:
            return _why_void(play, enemies, unseen[0])
        expose(play, firer)
        for hex in combat.impact_zone(play, plot.hex, plot.weapon):
            reveal_position(play, hex, firer.side)
        strength = combat.weapons(play, firer)[plot.weapon].attack
        shots = combat.barrage(play, strength, plot.weapon, plot.hex, masked=True)
        return aimed_fire(play, mode, firer, plot.weapon, shots)
    outcomes = {e.id: combat.shots_at(play, firer, plot.weapon, mode, e, _rises(play, e)) for e in enemies}
    legal = {id: shots for id, shots in outcomes.items() if isinstance(shots, list)}
    if not legal:
        why = next(iter(outcomes.values()))
        assert isinstance(why, Refusal)
        return _why_void(play, enemies, why)
    expose(play, firer)
    named = [id for id in legal if not play.units[1 - firer.side][id].veil]
    if len(named) > 1:
        return [ChooseTarget([firer.side], firer.id, mode, plot.weapon, plot.hex, named)]
    return aimed_fire(play, mode, firer, plot.weapon, legal[(named or list(legal))[0]])


def _why_void(play: Play, enemies: list[Unit], why: Refusal) -> Refusal:
    if any(enemy.veil for enemy in enemies):  # the true reason would tell what the counter is
        return Refusal("11.21", "It cannot attack that counter.")
    if any(play.type(enemy).helicopter and not _rises(play, enemy) for enemy in enemies):
        return Refusal("18.32", "The helicopter held its fire, and stayed out of sight.")
    return why


class ChooseTarget(AskFor, tag="choose target"):
    """6.35: the plot names a hex, and the unit in it is picked when the shot is made."""

    interrupt = True

    firer: str
    mode: Mode
    weapon: str
    hex: Hex
    targets: list[str]

    def shots(self, at: Situation, side: Side, id: str) -> list[combat.Shot]:
        firer, target = at.units[side][self.firer], at.units[1 - side][id]
        shots = combat.shots_at(at, firer, self.weapon, self.mode, target, risen=True)
        return shots if isinstance(shots, list) else []

    def decision(self, view: SideView) -> Decision:
        side, charts = view.eye, view.theatre.charts
        shots = [shots[0] for id in self.targets if (shots := self.shots(view, side, id))]
        shots.sort(key=lambda s: (-combat.worth(charts, s)[0], -view.type(s.target).value))
        answers = {
            f"target {(view.carrier(shot.target) or shot.target).id}": (
                f"{view.name_of(shot.target)}: {combat.odds_text(charts, shot.working)}"
            )
            for shot in shots
        }
        prompt = f"Which unit in {label(self.hex)} does {view.name_of(view.own[self.firer])} attack?"
        menu = Menu(side, "target", "6.35", prompt, answers, self.hex)
        if view.policy(side, TARGET, self.firer, label(self.hex)) != "ask":
            menu.standing_answer = next(iter(answers))
        return menu

    def apply(self, game: Play, side: Side, words: Words) -> None:
        self.close(side)
        firer = game.units[side][self.firer]
        game.push(*aimed_fire(game, self.mode, firer, self.weapon, self.shots(game, side, words[1])))
