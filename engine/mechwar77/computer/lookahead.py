"""The choice of stance: a first thought, which near the end the veteran plays out against the others."""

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
from engine.mechwar77.computer.staff import Staff
from engine.mechwar77.play import Play
from engine.mechwar77.plotting import Plotting
from engine.mechwar77.situation import IN_PLAY
from engine.mechwar77.view import SideView

EFFORT = 450  # the turns of single units that a review may play out
TURNS_AHEAD = 3  # from any further off, the dice drown the difference between two stances
MOST_GUESSES = 3
LAST_FEW = 4  # units, of a side that wins if any survives
OVERWHELMING = 1.5  # the odds at which a side that is ahead does better to go on fighting
IN_DOUBT = 120  # the lead, either way, that a few turns can overturn
WIN = 400  # what the verdict counts for in a trial, beside the points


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


def habit(view: SideView) -> Doctrine:
    """The recruit's stance."""
    return RECRUIT._replace(hunts=False, evades=True) if instinct(view).evades else RECRUIT


def is_ending(view: SideView) -> bool:
    return view.state.last_turn - view.state.turn < TURNS_AHEAD


def is_worth_a_trial(view: SideView) -> bool:
    """Whether the last turns have come, with the points in doubt."""
    scored = objectives.scores(view, view.eye, "destroyed")
    return is_ending(view) and bool(scored) and abs(objectives.lead(view, view.eye)) < IN_DOUBT


def _rivals(view: SideView, first: Doctrine, rng: Random) -> list[Doctrine]:
    can_rush = bool(objectives.bound_for(view, view.eye))
    must_go_on = any(
        objectives.presses(view, view.eye, goal) for goal in objectives.open_goals(view, view.eye)
    )
    barred = [first, *[HEADLONG] * (not can_rush), *[WARY] * must_go_on]
    rivals = [stance for stance in STANCES if stance not in barred]
    return rng.sample(rivals, len(rivals))


def review(game_type: type[AnyGame], view: SideView, rng: Random) -> Doctrine:
    """Its first thought stands if it wins the guessed games. Fewer units pay for more guesses and rivals."""
    first, side = instinct(view), view.eye
    units = sum(not unit.carrier for each in (0, 1) for unit in view.real(each, *IN_PLAY))
    trials = max(2, EFFORT // (units * (view.state.last_turn - view.state.turn + 1)))
    guesses, seed = min(MOST_GUESSES, trials // 2), rng.random()
    rivals = _rivals(view, first, rng)[: trials // guesses - 1]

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

        play_on(game, dice, orders, lambda game: False, most=8 * EFFORT)
        winner = game.state.verdict and game.state.verdict.winner
        return objectives.lead(game, side) + (0 if winner is None else WIN if winner == side else -WIN)

    worths = compare(game_type, view, [first], trial, guesses, Random(seed))
    if worths[0] < WIN:
        worths += compare(game_type, view, rivals, trial, guesses, Random(seed))
    return [first, *rivals][worths.index(max(worths))]


def _reopen_plots(game: Play, enemy: Side) -> None:
    """A guess fills the enemy's sheet at random. A trial wants it filled with some sense."""
    game.state.secrets[enemy].plots = {}
    sides = game.waiting_for()
    if enemy not in sides:
        game.stack[-1] = Plotting(sorted([*sides, enemy]))
