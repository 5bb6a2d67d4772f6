"""Seeded brawls on a few crowded hexes, where the rarer rules of fire meet each other."""

from collections import Counter
from random import Random

import pytest

from engine.core.decisions import END
from engine.core.events import PhaseBegun
from engine.core.hexes import label
from engine.mechwar77.events import Attacked
from tests.mechwar77.positions import SOVIET, US, position

SWITCHES = [
    "cumulative-counterbattery",
    "limited-intelligence",
    "hold-fire",
    "wide-smoke",
    "mounted-fire",
    "artillery-mines",
]
FORCES = (
    "M60 M60+Inf M113+Inf Inf M125 M106 M150 AH1g AH1g UH1d+Inf dummy",
    "T62 T55+Inf Bmp+Inf Inf 100a 120m 122f Z23 Brdm UH dummy",
)
MORTARS = ("M125", "M106", "120m", "122f")


def melee(rng):
    hexes = [label(100 * column + row) for column in range(1, 10) for row in range(1, 10)]
    spots = iter(rng.sample(hexes, 22))
    field = position(
        *(", ".join(f"{kind} {next(spots)}" for kind in force.split()) for force in FORCES),
        terrain={"woods": " ".join(rng.sample(hexes, 25))},
        options={"tank-riders": "on"} | {switch: rng.choice(["on", "off"]) for switch in SWITCHES},
        armies=[{"artillery": [6], "air": [5], "counters": "face down"}] * 2,
        turns=4,
        out_of_play=" ".join(
            f"{column:02d}{10 if column < 10 else 1:02d}-{column:02d}30" for column in range(1, 31)
        ),
    )
    for side in (US, SOVIET):
        for name, interrupt in field.game.view(side).standing_orders().interrupts.items():
            field.give(side, f"standing {name} {rng.choice(list(interrupt.policies))}")
    return field


def any_order(decision, rng, closing):
    if closing:
        return decision.passive(rng)[0]
    words = []
    while True:
        choices = decision.choices(words)
        filling_a_sheet = not words and decision.kind in ("plot", "move")
        word = choices[0] if filling_a_sheet else rng.choice(choices)
        if word == END:
            return " ".join(words)
        words.append(word)


def play_out(field, rng):
    game, given = field.game, Counter()
    game.drawing = False
    while not game.state.verdict:
        if request := game.request():
            game.roll(rng.choice([1, *request.faces]) if 1 in request.faces else request.faces[0])
        else:
            side = game.waiting_for()[0]
            decision = game.decision(side)
            given[key := (game.state.turn, side, decision.kind)] += 1
            game.give(side, any_order(decision, rng, closing=given[key] > 25))
        yield


@pytest.mark.rule("6.16", "6.81", "6.84")
@pytest.mark.parametrize("seed", range(6))
def test_no_brawl_breaks_the_limits_on_fire(seed):
    rng = Random(seed)
    field = melee(rng)
    for _ in play_out(field, rng):
        assert all(unit.disruption < 4 for unit in field.game.state.units)
    turn, shots = 0, {}
    for event in field.events((PhaseBegun, Attacked)):
        if isinstance(event, PhaseBegun):
            turn = event.turn
            continue
        assert event.working is None or -3 <= event.working.column <= 8
        if event.mode in ("DF", "OF", "CA") and event.firer.split()[1] not in MORTARS:
            shots.setdefault((turn, event.firer), []).append(event)
    assert shots
    for fired in shots.values():
        assert len({(event.mode, event.hex) for event in fired}) == 1
        assert len(fired) == len({event.target for event in fired}) <= 2  # a tank and its rider
