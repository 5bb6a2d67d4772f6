"""West German territorial units (25)."""

from random import Random

import pytest

from engine.core.errors import DataError
from engine.core.eyes import SPECTATOR
from engine.fifth_corps.battle import Battle
from engine.fifth_corps.events import Fought, Term
from engine.fifth_corps.odds import total
from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.kits import stock
from tests.fifth_corps.positions import Field, position

CITIES = {"terrain": {"city": "2020 3020 0203"}}


def town(pact="R29 2022", nato="V1 2020", ground=CITIES, **extra):
    return position(pact, f"{nato}, U140 0505", ground=ground, **extra)


def known_to(field, eye):
    view = field.game.view(eye)
    return view.dump(), view.picture(), view.unit_rows(), view.standing_lines(), field.events(eye=eye)


@pytest.mark.rule("static-deployment")
def test_static_battalions_are_placed_in_secret_in_cities_one_to_a_hex():
    fields = [Field(stock("battle-for-fulda")) for _ in range(2)]
    fields[0].give(NATO, "place V1 1737", "place V2 2641")
    fields[1].give(NATO, "place V3 1738")
    for eye in (PACT, SPECTATOR):
        assert known_to(fields[0], eye) == known_to(fields[1], eye)
    assert fields[0].refused(NATO, "place V3 1737")
    assert fields[0].refused(NATO, "place V3 2638")
    assert "hidden" in next(row for row in fields[0].game.view(NATO).unit_rows() if row.id == "V1").marks


@pytest.mark.rule("static-availability")
def test_the_two_named_battalions_are_confined_to_their_cities():
    field = Field(stock("fifth-corps"))
    board, decision = field.game.board, field.game.decision(NATO)
    hidden = {unit.id: unit.hex for unit in field.game.view(NATO).secrets.hidden}
    assert len(hidden) == 6
    for id, city in (("V41", "Koblenz"), ("V43", "Wiesbaden")):
        hexes = {*map(int, decision.choices(["place", id])), hidden[id]} - {0}
        assert hexes == set(board.named(city)) & field.game.theatre.cities
        assert field.refused(NATO, f"place {id} 1737")


@pytest.mark.rule("static-deployment")
def test_a_battalion_is_declared_when_the_pact_comes_next_to_it_and_stops_the_move():
    field = town("R29 2024", "V1 2020, V2 3020")
    field.give(PACT, "move R29 2022")
    assert "V1" not in field.game.view(PACT).units
    field.give(PACT, "move R29 2021 2121")
    assert field.unit("R29").hex == 2021
    assert {row.id for row in field.game.view(PACT).unit_rows()} == {"R29", "V1", "U140"}
    assert field.refused(PACT, "move R29 2022") == "5.22"


@pytest.mark.rule("static-deployment")
def test_an_advance_after_combat_brings_a_battalion_to_light():
    field = town("R29 2022", "V1 2020, A11:3 2021")
    field.attack(PACT, "2021 prepared R29", die=1)
    assert "V1" not in field.game.units
    field.give(PACT, "advance R29 2021")
    assert field.unit("V1").hex == 2020


def test_nothing_that_the_pact_is_offered_or_refused_depends_on_a_hidden_battalion():
    area = {"units": ["V1"], "area": "city"}
    seen = []
    for hex in (2020, 3020):
        field = position("R29 2023", "U140 0505", ground=CITIES, later=((), (area,)))
        field.give(NATO, f"place V1 {hex}", "done")
        game, orders = (
            field.game,
            ("move R29 2020", "move R29 2021 2020 2019", "attack 2020 hasty R29", "flip V1"),
        )
        decision = game.decision(PACT)
        offered = (
            decision.choices([]),
            decision.choices(["move", "R29"]),
            decision.prompt,
            decision.forfeits(),
        )
        undoable = decision.reversible(["move", "R29", "2021"])
        seen.append((offered, undoable, [game.refusal(PACT, each) for each in orders], known_to(field, PACT)))
    assert seen[0] == seen[1]
    assert not undoable


def test_a_battalion_that_the_pact_sets_up_beside_or_upon_is_found_at_once():
    beside = town("R29 2021")
    assert beside.unit("V1").hex == 2020
    upon = position(
        "", "V1 2020, U140 0505", ground=CITIES, later=(({"units": ["R29"], "area": "2020"},), ())
    )
    assert (upon.game.state.tallies[NATO].lost, upon.game.view(NATO).secrets.hidden) == (["V1"], [])


def test_a_battalion_in_an_entry_hex_is_found_before_a_column_is_sent_there():
    coming = {"units": ["R29"], "enter": "north edge"}
    ground = {"terrain": {"city": "3920"}, "roads": {"a": "edge 3920 3820", "b": "edge 3930 3830"}}
    field = position("", "V1 3920, U140 0505", ground=ground, later=((coming,), ()))
    assert field.refused(PACT, f"assign {field.game.state.columns[0].name} 3920") == "17.14"


def test_a_static_battalion_neither_moves_nor_flips():
    field = town("R29 2021")
    field.give(PACT, "done")
    assert field.refused(NATO, "move V1 2019") == field.refused(NATO, "flip V1") == "25.2"


@pytest.mark.rule("25.21")
def test_it_takes_no_room_stacks_with_any_nationality_and_adds_its_strength():
    field = town("R29 2021", "V1 2020, U236 2019, U336 2018")
    field.give(PACT, "flip R29", "done")
    field.give(NATO, "move U236 2020", "move U336 2020", "done")
    assert {unit.id for unit in field.game.at(2020)} == {"V1", "U236", "U336"}
    field = town("R29 2021", "V1 2020, A11 2020")
    assert total(field.attack(PACT, "2020 prepared R29", die=1).defense) == 3 + 1


@pytest.mark.rule("25.22")
def test_it_is_lost_when_the_units_with_it_retreat():
    field = town("R29 2021, RG20 2021", "V1 2020, D11 2020")
    field.give(NATO, "standing retreat ask")
    assert field.attack(PACT, "2020 prepared R29", "fire RG20", die=1).result[1] == 2
    field.give(NATO, "retreat 2019")
    assert (field.level("V1"), field.level("D11")) == (None, 1)


@pytest.mark.rule("25.23")
def test_it_takes_no_part_in_an_attack():
    field = town("TB20 2021", "V1 2020, U132 2020")
    field.give(PACT, "done")
    assert field.refused(NATO, "attack 2021 prepared V1") == "25.23"
    assert field.attack(NATO, "2021 prepared U132", die=6).attack == [Term("U132", 5)]
    assert (field.level("V1"), field.level("U132")) == (0, 1)


@pytest.mark.rule("25.23")
@pytest.mark.parametrize(("west", "shifts"), [("V1", []), ("G161", ["surrounded"])])
def test_its_zone_of_control_earns_no_shift_for_surrounding(west, shifts):
    field = town("TB20 2021", f"{west} 2020, G134 2022")
    field.give(PACT, "done")
    assert [term.what for term in field.attack(NATO, "2021 prepared G134", die=1).shifts] == shifts


@pytest.mark.rule("8.44")
def test_its_zone_of_control_closes_the_ring_for_a_surprise_attack():
    field = town("TB20 2021", "V1 2020, G134 2022")
    field.give(PACT, "done")
    assert total(field.attack(NATO, "2021 prepared G134", die=1).attack) == 2 * 4


@pytest.mark.rule("25.24")
@pytest.mark.parametrize(("level", "after"), [(0, 3), (1, 4), (2, None)])
def test_example_25_a_static_battalion_never_retreats_and_a_fifth_point_destroys_it(level, after):
    field = town("R29 2021", f"V1:{level} 2020")
    field.give(NATO, "standing retreat always")
    assert field.attack(PACT, "2020 prepared R29", die=4).result == (0, 3)
    assert field.level("V1") == after
    assert after is None or field.unit("V1").hex == 2020


@pytest.mark.rule("25.24")
def test_its_level_is_never_averaged():
    field = town("R29 2021", "V1:4 2020, U236 2018", options={"averaging": "on"})
    field.give(PACT, "done")
    field.give(NATO, "move U236 2020", "done")
    assert (field.level("V1"), field.level("U236")) == (4, 1)


def test_a_hidden_battalion_in_supply_sheds_friction_unseen():
    field = town(nato="V1:3 0203, V2:3 3020")
    field.next_turn()
    assert [unit.level for unit in field.game.view(NATO).secrets.hidden] == [2, 3]
    assert not any("V1" in event.text() or "V2" in event.text() for event in field.events(eye=PACT))


@pytest.mark.rule("hsk-infantry")
@pytest.mark.parametrize(("holder", "dice"), [("V1", []), ("G161", []), ("G51", [1])])
def test_a_territorial_battalion_holds_an_enemy_only_as_a_company_would(holder, dice):
    field = town("R29 2021", f"{holder} 2020")
    field.give(PACT, "move R29 2022", dice=dice)
    assert (field.unit("R29").hex, field.unit("R29").spent) == (2022, 14)


@pytest.mark.rule("hsk-infantry")
@pytest.mark.parametrize("holder", ["V1", "G161"])
def test_west_german_artillery_supports_territorials(holder):
    field = town("R29 2021", f"{holder} 2020, G55 2018")
    field.give(NATO, "standing guns all")
    field.attack(PACT, "2020 prepared R29", die=6)
    assert Term("G55", 3) in field.events(Fought)[-1].defense


@pytest.mark.rule("hsk-infantry")
def test_the_printed_scenarios_set_the_hsk_up_in_west_german_towns_and_cities():
    field = Field(stock("battle-for-fulda"))
    theatre = field.game.theatre
    hexes = set(map(int, field.game.decision(NATO).choices(["place", "G161"])))
    assert hexes & theatre.towns
    assert hexes & theatre.cities
    assert hexes <= (theatre.towns | theatre.cities) - theatre.east


def calling_up(**changes):
    hsk = {"units": ["16"], "turn": 2, "enter": "west edge", "call_up": True}
    return position("R29 2021", "U140 0505", ground=CITIES, later=((), (hsk | changes,)))


@pytest.mark.rule("hsk-infantry")
def test_called_up_hsk_go_one_to_each_city_that_the_pact_has_not_entered_and_the_rest_march_on():
    field = calling_up()
    field.give(PACT, "move R29 2020 2019")
    field.next_turn()
    assert field.asked() == (NATO, "call up")
    field.give(NATO, "raise G161 3020")
    for order in ("raise G162 2020", "raise G162 3020", "raise G162 1010", "raise U140 0203", "done"):
        assert field.refused(NATO, order) == "25.4"
    field.give(NATO, *field.game.decision(NATO).passive(Random(1)))
    field.give(PACT, "done")
    field.give(NATO, "move G161 3019", "move G163 0101")
    assert [field.unit(id).hex for id in ("G161", "G162", "G163", "G164")] == [3019, 203, 101, 0]
    assert "cities that the Pact has not entered" in str(Battle.briefing(field.game.kit).sections)


def test_a_call_up_needs_an_edge_for_those_with_no_city():
    with pytest.raises(DataError, match="call_up"):
        calling_up(enter="", area="city", turn=1)


def test_a_battalion_that_has_no_city_left_to_hide_in_is_left_out():
    later = [{"units": ["T1"], "area": "2020, 2021"}], [{"units": ["V1", "V2"], "area": "2020, 3020"}]
    field = position("R29 2040", "U140 0505", ground=CITIES, later=later)
    field.give(NATO, "place V1 3020", "done")
    assert [row.id for row in field.game.view(NATO).unit_rows() if row.side == NATO] == ["U140", "V1"]


def test_a_city_shows_the_pacts_control_once_it_has_passed_through():
    field = position("R29 2021", "U140 0505", ground=CITIES)
    field.give(PACT, "move R29 2020 2019")
    assert [(piece.side, piece.kind) for piece in field.game.view(NATO).picture()[2020]] == [
        (PACT, "control")
    ]
