"""The calculator gives the chances that a real game does, when that is played for every roll of its dice."""

from random import Random

import pytest

from engine.air_and_armor.events import Fired, ShotAt
from engine.air_and_armor.kit import HEX_TERRAIN
from engine.air_and_armor.scenario import NATO, PACT
from engine.core.names import counted
from tests.air_and_armor.fighting import pact_mission
from tests.air_and_armor.supported import NIGHT, attacking, striking
from tests.odds.calculating import chances, every_roll, reckon

ATTACKERS, DEFENDERS = ("112a", "120a", "39t1"), ("1t1", "1m1", "35t1", "cav1")


def odds(kind, **fields):
    return reckon("air-and-armor", kind, **fields)


def terrain_of(**hexes):
    ground = {}
    for hex, kind in hexes.values():
        if kind != "clear":
            ground[kind] = f"{ground.get(kind, '')} {hex}"
    return ground


def lost(field, id):
    before = field.steps(id)
    return lambda: counted(before - field.steps(id), "step")


def last(field, kind):
    return field.events(kind)[-1]


def test_defensive_and_offensive_fire():
    rng, answered = Random(1), 0
    for _ in range(10):
        attacker, defender = rng.choice(ATTACKERS), rng.choice(DEFENDERS)
        many, few, dug, river = rng.randint(5, 9), rng.randint(1, 3), rng.random() < 0.4, rng.random() < 0.3
        here, there, hill = rng.choice(HEX_TERRAIN[:4]), rng.choice(HEX_TERRAIN[:4]), rng.random() < 0.3
        ground = {
            "terrain": terrain_of(a=(2012, here), b=(2013, there)) | {"hill": "2013" * hill},
            "hexsides": {"river": "2012/2013"} if river else {},
        }
        field = pact_mission(
            f"{attacker}:{many} 2012, 39mn 2008", f"{defender}:{few} 2013", f"assault {attacker} 2013",
            dug=[2013] * dug, ground=ground,
        )  # fmt: skip
        field.game.give(PACT, "done")
        start, across = field.game.snapshot(), "river" if river else "none"
        found = odds(
            "defensive", firers=f"{few} {defender}", target=f"{many} {attacker}", terrain=here, from_=there,
            river=across,
        )  # fmt: skip
        assert every_roll(field.game, lost(field, attacker), until="11.81") == chances(found)
        field.game.restore(start)
        field.game.roll(1)
        if left := field.steps(attacker):
            found = odds(
                "offensive", firers=f"{left} {attacker} in {here}", target=f"{few} {defender}", terrain=there,
                hill=hill, position=dug, river=across,
            )  # fmt: skip
            assert every_roll(field.game, lost(field, defender)) == chances(found)
            answered += 1
    assert answered > 6


def test_infiltration_fire():
    rng = Random(2)
    for _ in range(3):
        attacker, defender, few = rng.choice(ATTACKERS), rng.choice(DEFENDERS), rng.randint(1, 3)
        field = pact_mission(
            f"{attacker}:9 2012, 39mn 2008", f"{defender}:{few} 2013", f"hasty {attacker} 2013"
        )
        field.game.give(PACT, f"move {attacker} 1912")
        found = odds("infiltration", firers=f"{few} {defender}", target=f"9 {attacker}")
        assert every_roll(field.game, lost(field, attacker)) == chances(found)


def test_offensive_fire_with_guns_and_a_helicopter_under_flak():
    field = attacking("112a:4 3011, 39mn 3015, 39art1:2 3016", "1t1:6 3010", terrain={"town": "3010"})
    field.give(PACT, "standing support all", "standing attack fire")
    field.give(NATO, "standing defense hold")
    field.give(PACT, "done")
    field.game.give(PACT, "helicopter mi-24 4 gunnery 3010")
    found = odds(
        "offensive",
        firers="4 BMP",
        guns="2 SAU-152",
        helicopter="4 Mi-24",
        flak="6 M1",
        terrain="town",
        target="6 M1",
    )
    assert every_roll(field.game, lost(field, "1t1")) == chances(found)


def test_a_retreat_and_the_fire_that_it_draws():
    ground = {"hexsides": {"river": "2013/2014 2013/1913 2013/2113"}}
    field = pact_mission(
        "112a:7 2012", "1t1:4 2013", "hasty 112a 2013", theirs=["retreat always"], ground=ground
    )
    field.give(NATO, "standing defense hold")
    field.game.give(PACT, "done")
    start, found = field.game.snapshot(), odds("offensive", firers="7 BMP", target="4 M1")
    assert every_roll(field.game, lost(field, "1t1"), until="11.85") == chances(found, 0, 1)
    field.game.restore(start)
    field.game.roll(1)
    assert every_roll(field.game, lost(field, "1t1")) == chances(
        odds("retreat", firers="7 BMP", target="4 M1")
    )


def test_fire_at_a_bridge():
    ground = {
        "hexsides": {"river": "3010/3011", "bridge": "3010/3011"},
        "roads": {"r": "3009 3010 3011 3012"},
    }
    field = attacking("112a 3011, 39mn 3015", "1t1 5010", objective="3010/3011", ground=ground)
    field.give(PACT, "done")
    field.game.give(PACT, "helicopter mi-24 3 gunnery 3010")
    fates = every_roll(field.game, lambda: "destroyed" if field.game.state.blown else "stands")
    assert fates == chances(odds("bridge", firers="BMP", helicopter="3 Mi-24"))


def test_a_strike_by_guns_with_its_acquisition():
    rng = Random(3)
    for _ in range(3):
        terrain, target, steps = rng.choice(HEX_TERRAIN), rng.choice(DEFENDERS), rng.randint(1, 3)
        field = striking(
            f"112a:3 3014, 39mn 3018, 39art1:{steps} 3016, 39bm 3019", f"{target}:3 3010",
            terrain=terrain_of(a=(3010, terrain)), theirs={"intelligence": 2},
        )  # fmt: skip
        field.give(NATO, "standing disruption never")
        field.game.give(PACT, "strike 3010 39art1 39bm")
        found = odds(
            "strike", guns=f"{steps} SAU-152, BM-21", target=f"3 {target}", terrain=terrain, spotter=4,
            intelligence=2,
        )  # fmt: skip
        assert every_roll(field.game, lost(field, target)) == chances(found)


@pytest.mark.parametrize(("terrain", "turn"), [("clear", 1), ("town", NIGHT)])
def test_a_helicopters_strike_and_the_flak_that_it_draws(terrain, turn):
    ground = terrain_of(a=(3010, terrain))
    field = striking("112a:3 3011, 39mn 3018", "1t1:4 3010, 1m1:5 3009", terrain=ground, first_turn=turn)
    field.give(PACT, "strike 3010 mi-24")
    field.game.give(PACT, "helicopter mi-24 4 gunnery")
    start, both = field.game.snapshot(), {"flak": "4 M1, 5 M2", "night": turn == NIGHT}
    found = odds("strike", helicopter="4 Hind", spotter=1, terrain=terrain, **both)
    assert every_roll(field.game, lambda: counted(last(field, Fired).hits, "hit")) == chances(found)

    def eliminated():
        return counted(field.game.state.tallies[PACT].helicopters_lost.get("Mi-24", 0), "step")

    found = odds("flak", target="4 Mi-24", **both)
    field.game.restore(start)
    aborted = every_roll(field.game, lambda: counted(last(field, ShotAt).aborted, "step"), "24.23 25.51")
    field.game.restore(start)
    assert [aborted, every_roll(field.game, eliminated, "25.51")] == [chances(found, 0), chances(found, 1)]


@pytest.mark.parametrize(("die", "way"), [(5, "bombing high"), (9, "standoff high"), (2, "bombing low")])
def test_an_air_strike_under_sam_or_flak(die, way):
    field = striking("112a:3 3011, 39mn 3018", "1t1:6 3010", ours={"sam": 3})
    field.give(PACT, "strike 3010 air", dice=[die])
    strike, (mode, altitude) = field.game.state.strike, way.split()
    found = odds(
        "strike", aircraft=f"{strike.steps} {strike.aircraft}", spotter=1, mode=mode, altitude=altitude,
        sam=3, flak="6 M1",
    )  # fmt: skip
    field.game.give(PACT, f"aircraft {way}")
    assert every_roll(field.game, lambda: counted(last(field, Fired).hits, "hit")) == chances(found)


def test_an_air_call_is_the_average_of_the_aircraft_that_may_come():
    called = chances(odds("strike", call="CA", spotter=1, flak=2))
    each = {
        steps: chances(odds("strike", aircraft=f"{steps} F-18", spotter=1, flak=2)) for steps in (2, 3, 4)
    }
    weights = {2: 2, 3: 4, 4: 4}
    assert called == {hits: sum(each[n].get(hits, 0) * weights[n] for n in each) / 10 for hits in called}


def test_figures_do_as_well_as_names():
    named = odds("offensive", firers="4 M1, 2 M2 disrupted", target="3 BMP", terrain="town", guns="3 M110A2")
    typed = odds(
        "offensive", firers="4x6-5; 2 3-2 infantry Disrupted", target="3 3-3 mech", terrain="Town",
        guns="3 steps of 4-14-1",
    )  # fmt: skip
    assert typed.spreads == named.spreads
    flights = [odds("strike", aircraft=each, flak=4, spotter=1).spreads for each in ("4 A-10", "4 5-8")]
    assert flights[0] == flights[1]
    assert "Total strength 19" in [step.text for step in named.lines]  # 4 + 3 + 12
