"""The calculator gives the chances that a real game does, when that is played for every roll of its die."""

from random import Random

import pytest

from engine.core.errors import IllegalOrder
from engine.fifth_corps import zones
from engine.fifth_corps.events import Fought
from engine.fifth_corps.kit import ATTACKS, GROUND
from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.atomic import atomic
from tests.fifth_corps.fights import GASSING, nato_phase
from tests.fifth_corps.kits import stock
from tests.fifth_corps.positions import position
from tests.odds.calculating import chances, every_roll, reckon, shares

AROUND = (2021, 2019, 2120)


def odds(kind, **fields):
    return reckon("fifth-corps", kind, **fields)


def ids(formation, line):
    counters = stock("rhein-main-raid").counters
    units = counters.formations[formation].units.values()
    return [unit.id for unit in units if line != bool(counters.types[unit.counter].range)]


def results(field):
    return every_roll(field.game, lambda: "{}/{}".format(*field.events(Fought)[-1].losses))


def test_prepared_hasty_and_march_attacks():
    rng, fought = Random(1), 0
    for _ in range(26):
        side, kind, mobile = rng.choice((PACT, PACT, NATO)), rng.choice(ATTACKS), rng.random() < 0.2
        own, other = ("20G", "3A")[:: 1 if side == PACT else -1]
        attackers = dict(
            zip(
                rng.sample(ids(own, True), rng.randint(1, 3 if kind == "prepared" else 1)),
                AROUND,
                strict=False,
            )
        )
        defenders = [rng.choice(ids(other, True)), *rng.sample(ids(other, False), rng.randint(0, 1))]
        guns = rng.sample(ids(own, False), rng.randint(0, 1))
        terrain, woods, town = rng.choice(GROUND), rng.random() < 0.3, rng.random() < 0.3
        across = [hex for hex in attackers.values() if rng.random() < 0.3]
        layouts = [
            ", ".join([*(f"{id} {hex}" for id, hex in attackers.items()), *(f"{id} 2021" for id in guns)]),
            ", ".join(f"{id} 2020" for id in defenders),
        ]
        kinds = [terrain] * (terrain != "flat") + ["woods"] * woods + ["town"] * town
        ground = {
            "terrain": dict.fromkeys(kinds, "2020"),
            "hexsides": {"river": " ".join(f"2020/{h}" for h in across)},
        }
        field = (
            position(*layouts, ground=ground) if side == PACT else nato_phase(*layouts[::-1], ground=ground)
        )
        fields = {
            "attackers": ", ".join([*attackers, *(f"{id} direct" for id in guns)]),
            "defenders": ", ".join(defenders),
            "river": "none" if not across else "all" if len(across) == len(attackers) else "some",
            "surrounded": zones.surrounded(field.game, 2020, side),
            "hexes": len(attackers), "terrain": terrain, "woods": woods, "town": town, "mobile": mobile,
        }  # fmt: skip
        orders = [
            f"attack 2020 {kind}{' mobile' * mobile} {' '.join(attackers)}",
            *(f"fire {id}" for id in guns),
            "done",
        ]
        try:
            for order in orders:
                if (
                    order == "done"
                    or order.startswith("attack")
                    or guns[0] not in field.game.combat.attack.fires
                ):
                    field.game.give(side, order)
        except IllegalOrder as error:
            if error.refusal.case == "8.22" and not guns:
                with pytest.raises(IllegalOrder, match=r"8\.22"):
                    odds("attack", **fields)
            continue
        assert results(field) == shares(odds("attack", **fields).spreads[0].columns[kind]), fields
        fought += 1
    assert fought > 10


def test_counterbattery_fire():
    for firer, target, extra in [("DG20", "U23", ""), ("DG20", "GA5", "chemicals"), ("RK20", "U23", "2")]:
        field = position(f"{firer} 2023", f"{target} 2020", armies=GASSING)
        field.game.give(PACT, f"battery {firer} {target} {extra}")
        found = odds(
            "counterbattery", firer=firer + " x2" * (extra == "2"), target=target,
            chemicals="2" * (extra == "chemicals"),
        )  # fmt: skip
        assert {f"{result[2]} FP": chance for result, chance in results(field).items()} == chances(found)


def test_a_nuclear_attack():
    field = atomic("DG20 2027")
    field.game.give(PACT, "nuke missile-5 DG20 2010")
    found = odds("nuclear", weapon="Pact missile-5")
    assert every_roll(field.game, lambda: f"{field.level('U236')} FP") == chances(found, 0, 1)


def test_the_pacts_indirect_fire_is_left_out_of_hasty_and_march_attacks():
    def columns(attackers):
        return odds("attack", attackers=attackers, defenders="us-mech").spreads[0].columns

    supported, alone = columns("su-tank, su-rocket x3"), columns("su-tank")
    assert [supported[kind] == alone[kind] for kind in ATTACKS] == [False, True, True]


def test_figures_do_as_well_as_names():
    named = odds("attack", attackers="2 su-tank, su-rag direct", defenders="us-mech, us-155", chemicals=2)
    typed = odds("attack", attackers="20, 4(3)4 direct", defenders="2-8 + 3(5)3", chemicals="+2")
    assert typed.spreads == named.spreads
    assert "Shifted +2: 4-1" in [step.text for step in named.lines]
