"""The veteran's choice of stance: its first thought, tried against others on guessed games."""

from itertools import product
from random import Random

from engine.core.commander import compare, play_on
from engine.core.eyes import Side
from engine.core.game import AnyGame
from engine.mechwar77.computer import objectives
from engine.mechwar77.computer.doctrine import (
    BOLD,
    HEADLONG,
    RECRUIT,
    SKETCHY,
    STANCES,
    STEADY,
    WARY,
    Doctrine,
)
from engine.mechwar77.computer.prospects import outlook
from engine.mechwar77.computer.staff import Staff
from engine.mechwar77.play import Play
from engine.mechwar77.plotting import Plotting
from engine.mechwar77.situation import IN_PLAY
from engine.mechwar77.view import SideView

EFFORT = 180  # the turns of single units that one review may play out
TURNS_AHEAD = 3
MOST_GUESSES = 4
LAST_FEW = 4  # units, of a side that wins if any survives
OVERWHELMING = 1.5  # the odds at which a side that is ahead does better to go on fighting
CONTACT = 14  # hexes
MARGIN = 90  # the points by which a rival must win a single trial; more trials need less


def instinct(view: SideView) -> Doctrine:
    """The stance that the score and the victory terms call for."""
    side = view.eye
    goals, theirs = objectives.open_goals(view, side), objectives.open_goals(view, 1 - side)
    owed = any(objectives.presses(view, side, goal) for goal in goals)
    scored = objectives.scores(view, side, "destroyed")
    watched = any(not goal.must for goal in theirs)
    if objectives.race_ends(view, side):
        return HEADLONG
    if owed or watched:
        return STEADY if scored or not owed else BOLD  # where losses score nothing, speed is all
    if not scored:
        return STEADY
    if any(goal.to == "destroy all" for goal in theirs):
        return WARY if len(view.on_map(side)) <= LAST_FEW else STEADY
    contested = objectives.exchange_rate(view, side) <= 1 and any(goal.area for goal in theirs)
    if objectives.lead(view, side) > 0 and not (goals or contested):
        return WARY if objectives.odds(view, side) < OVERWHELMING else STEADY
    ending = view.state.last_turn - view.state.turn <= 3
    return BOLD if ending and not goals and objectives.lead(view, side) <= 0 else STEADY


def is_worth_a_trial(view: SideView) -> bool:
    """Whether a few turns' play could tell the stances apart: the enemy is near, and it is not a race."""
    if objectives.race_ends(view, view.eye):
        return False
    pairs = product(view.on_map(view.eye), view.on_map(1 - view.eye))
    return any(view.grid.distance(own.hex, enemy.hex) <= CONTACT for own, enemy in pairs)


def _rivals(view: SideView, first: Doctrine, rng: Random) -> list[Doctrine]:
    can_rush = bool(objectives.bound_for(view, view.eye)[0])
    must_go_on = any(
        objectives.presses(view, view.eye, goal) for goal in objectives.open_goals(view, view.eye)
    )
    barred = [first, *[HEADLONG] * (not can_rush), *[WARY] * must_go_on]
    rivals = [stance for stance in STANCES if stance not in barred]
    return rng.sample(rivals, len(rivals))


def review(game_type: type[AnyGame], view: SideView, rng: Random) -> Doctrine:
    """The fewer the units, the more stances and guesses the same effort pays for."""
    first, side = instinct(view), view.eye
    units = sum(not unit.carrier for each in (0, 1) for unit in view.real(each, *IN_PLAY))
    turns = min(TURNS_AHEAD, view.state.last_turn - view.state.turn + 1, max(2, EFFORT // (2 * units)))
    trials = max(2, EFFORT // (turns * max(12, units)))
    stances = [first, *_rivals(view, first, rng)][: max(2, trials // 3)]
    guesses, until = min(MOST_GUESSES, trials // len(stances)), view.state.turn + turns

    def trial(game: AnyGame, stance: Doctrine, dice: Random) -> float:
        assert isinstance(game, Play)
        staffs = {side: Staff(stance._replace(sample=SKETCHY)), 1 - side: Staff(RECRUIT)}
        _reopen_plots(game, 1 - side)

        def orders(game: AnyGame, asked: Side) -> list[str]:
            decision = game.decision(asked)
            assert decision is not None
            seen = getattr(decision, "view", None) or game.view(asked)
            advice = staffs[asked].advise(seen, decision, dice).orders
            return advice if advice and not game.refusal(asked, advice[0]) else decision.passive(dice)

        play_on(game, dice, orders, lambda game: game.state.turn >= until, most=8 * EFFORT)
        return outlook(game, side)

    worths = compare(game_type, view, stances, trial, guesses, rng)
    worths[0] += MARGIN / guesses**0.5
    return stances[worths.index(max(worths))]


def _reopen_plots(game: Play, enemy: Side) -> None:
    """A guess fills the enemy's sheet at random. A trial wants it filled with some sense."""
    game.state.secrets[enemy].plots = {}
    sides = game.waiting_for()
    if enemy not in sides:
        game.stack[-1] = Plotting(sorted([*sides, enemy]))
