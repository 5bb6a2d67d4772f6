"""The Direct Fire Phase (6.3), close assault (6.6) included."""

from engine.core.decisions import Decision, Menu, Words
from engine.core.dice import Request
from engine.core.errors import Refusal
from engine.core.eyes import NOBODY, Side, only
from engine.core.hexes import Hex, label
from engine.core.steps import SideField
from engine.mechwar77 import combat, spotting
from engine.mechwar77.concealment import expose, reveal_position
from engine.mechwar77.events import Mode, PlotVoided
from engine.mechwar77.knowledge import behind, look_alike
from engine.mechwar77.options import TARGET
from engine.mechwar77.play import AskFor, Do, Play, RollFor
from engine.mechwar77.results import aimed_fire
from engine.mechwar77.situation import Situation
from engine.mechwar77.state import Plot, Unit
from engine.mechwar77.view import SideView, marks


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


class TakeShot(Do, tag="take shot"):
    """A plotted shot that is made out of its turn (6.17)."""

    side: SideField
    firer: str
    mode: Mode
    weapon: str
    hex: Hex

    def run(self, game: Play) -> None:
        firer = game.units[self.side][self.firer]
        plot = Plot("CA" if self.mode == "CA" else "DF", self.hex, self.weapon)
        steps = _fire(game, firer, plot)
        if isinstance(steps, Refusal):
            void(game, firer, plot, steps)
        else:
            game.push(*steps)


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
    targets = [id for id in legal if not play.units[1 - firer.side][id].veil]
    if len(enemies) > 1 and any(enemy.veil for enemy in enemies):
        targets += _backs_to_pick(play.window(firer.side), firer.id, mode, plot)
    if len(targets) > 1:
        return [ChooseTarget([firer.side], firer.id, mode, plot.weapon, plot.hex, targets)]
    return _fire_at(play, firer, mode, plot.weapon, (targets or list(legal))[0])


def _backs_to_pick(view: SideView, firer: str, mode: Mode, plot: Plot) -> list[str]:
    """The face-down counters that could be attacked for all that the firer knows, less any look-alike."""
    backs = [unit for unit in view.at(plot.hex) if unit.id.startswith("?")]
    return [
        back.id
        for place, back in enumerate(backs)
        if not any(look_alike(back, other) for other in backs[:place])
        and isinstance(combat.shots_at(view, view.own[firer], plot.weapon, mode, back, risen=True), list)
    ]


def _fire_at(play: Play, firer: Unit, mode: Mode, weapon: str, id: str) -> list[Do]:
    """`id` may be the handle of a face-down counter."""
    enemy = 1 - firer.side
    if id in play.units[enemy]:
        return _shoot(play, firer, mode, weapon, play.units[enemy][id])
    units = behind(play, play.window(firer.side).units[enemy][id])
    if len(units) > 1:
        return [DrawTarget(firer.side, firer.id, mode, weapon, [unit.id for unit in units])]
    return _shoot(play, firer, mode, weapon, units[0])


def _shoot(play: Play, firer: Unit, mode: Mode, weapon: str, target: Unit) -> list[Do]:
    """A face-down counter that cannot be harmed still draws its die, as under H fire (6.22)."""
    shots = combat.shots_at(play, firer, weapon, mode, target, _rises(play, target))
    return aimed_fire(
        play, mode, firer, weapon, shots if isinstance(shots, list) else [combat.Shot(target, None)]
    )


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
    targets: list[str]  # as the firer knows them

    def shots(self, view: SideView, id: str) -> list[combat.Shot]:
        firer, target = view.own[self.firer], view.units[1 - view.eye][id]
        shots = combat.shots_at(view, firer, self.weapon, self.mode, target, risen=True)
        return shots if isinstance(shots, list) else []

    def decision(self, view: SideView) -> Decision:
        side, charts = view.eye, view.theatre.charts
        shots = [shots[0] for id in self.targets if (shots := self.shots(view, id))]
        shots.sort(
            key=lambda s: (
                -combat.worth(charts, s)[0],
                not s.working,
                -view.type(s.target).value,
                s.target.inside,
            )
        )
        answers = {
            f"target {(view.carrier(shot.target) or shot.target).id}": (
                f"{_described(view, shot.target)}: {combat.odds_text(charts, shot.working)}"
            )
            for shot in shots
        }
        for unit in _still_to_fire(view, self.hex):
            answers[f"first {unit.id}"] = f"Let {view.name_of(unit)} fire first, and then choose"
        prompt = f"Which unit in {label(self.hex)} does {view.name_of(view.own[self.firer])} attack?"
        menu = Menu(side, "target", "6.35", prompt, answers, self.hex)
        if view.policy(side, TARGET, self.firer, label(self.hex)) != "ask":
            menu.standing_answer = next(iter(answers))
        return menu

    def apply(self, game: Play, side: Side, words: Words) -> None:
        self.close(side)
        if words[0] == "target":
            game.push(*_fire_at(game, game.units[side][self.firer], self.mode, self.weapon, words[1]))
            return
        plot = game.state.secrets[side].plots[words[1]]
        plot.spent = True
        game.push(
            TakeShot(side, words[1], "CA" if plot.task == "CA" else "DF", plot.weapon, plot.hex),
            TakeShot(side, self.firer, self.mode, self.weapon, self.hex),
        )


def _still_to_fire(view: SideView, hex: Hex) -> list[Unit]:
    """6.17: shots go in the order that their owner likes, which tells only when one has a unit to pick."""
    return [
        unit
        for unit in view.own.values()
        if (plot := view.plot(unit)) and plot.task in ("DF", "CA") and not (plot.spent or silence(view, unit))
        if hex in combat.impact_zone(view, plot.hex, plot.weapon)
    ]


def _described(view: SideView, target: Unit) -> str:
    """This phase's results are not yet on the map (5.1). A face-down counter is known by what lies on it."""
    name, shown = view.name_of(target), []
    if target.veil:
        name = f"Face-down counter {target.id}"
        shown = [mark for mark in marks(target) if mark != target.veil] + ["has fired"] * target.exposed
    shown += [f"hit for {hit}" for hit in target.hits]
    return name + f" ({', '.join(shown)})" * bool(shown)


class DrawTarget(RollFor, tag="draw target"):
    """6.35: of counters that look alike, one is hit by lot. A fixed order or an open die would tell which."""

    side: SideField
    firer: str
    mode: Mode
    weapon: str
    targets: list[str]

    def request(self, game: Play) -> Request:
        faces = tuple(range(1, len(self.targets) + 1))
        return Request("Which face-down counter is hit", "6.35", faces, NOBODY)

    def rolled(self, game: Play, die: int) -> None:
        target = game.units[1 - self.side][self.targets[die - 1]]
        game.push(*_shoot(game, game.units[self.side][self.firer], self.mode, self.weapon, target))
