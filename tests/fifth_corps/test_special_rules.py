"""The scenarios' own rules: gas, entry, chemicals, supply and the American restrictions (34 to 36)."""

from random import Random

import pytest

from engine.core.news import Announced
from engine.fifth_corps.columns import open_entries
from engine.fifth_corps.events import Term
from engine.fifth_corps.odds import total, working
from engine.fifth_corps.options import options_of
from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.kits import stock
from tests.fifth_corps.positions import position
from tests.fifth_corps.skies import PACT_SKY, new_turn, skies
from tests.fifth_corps.stock_games import BESIDE, CORPS, FIELD, FULDA, RAID, Stock

GAS = {"hexes": 4, "costs": [4, 2, 0]}


def markers(field):
    picture = field.game.view(NATO).picture()
    return {hex: piece.marks for hex, pieces in picture.items() for piece in pieces if piece.kind == "gas"}


# The Rhein-Main Raid


@pytest.mark.rule("34.31")
def test_the_pact_gasses_four_different_hexes_anywhere_before_its_first_phase_only():
    field = Stock(RAID)
    assert field.asked() == (PACT, "gas strike")
    for order in ("gas 3814 3814", "gas 4050", "gas 0101 0102 0103 0104 0105", "ungas 3814"):
        assert field.refused(PACT, order) == "34.31"
    field.give(PACT, "gas 3814 0101", "gas 2648 2020", "ungas 2020", "gas 3914")
    assert field.refused(PACT, "gas 2020") == "34.31"
    field.give(PACT, "done")
    assert markers(field) == dict.fromkeys((3814, 101, 2648, 3914), ("4",))
    assert field.until(PACT, "gas strike", turn=2).game.state.verdict


def test_the_suggested_strike_fills_what_is_left_and_an_unused_one_is_warned_of():
    field = Stock(RAID)
    field.give(PACT, "gas 3416")
    assert field.game.decision(PACT).forfeits() == ["3 hexes of the strike unused"]
    field.give(PACT, *field.game.decision(PACT).suggestion(Random(1)))
    assert field.game.state.gassed == [3416, 3801, 3814, 3822]


@pytest.mark.parametrize(
    ("order", "reason"),
    [("gas", "The order is"), ("gas 2020 here", "The order is"), ("gas 4050", "4050 is not in play")],
)
def test_a_bad_order_to_gas_is_refused_with_its_cause(order, reason):
    assert reason in position("R29 2030", "U236 1010", gas_strike=GAS).game.refusal(PACT, order).reason


@pytest.mark.rule("34.33")
@pytest.mark.parametrize(("orders", "reports"), [(["gas 2020"], [1, 2, 2]), ([], [0, 0, 0])])
def test_an_unused_hex_is_not_offered_again_and_gas_is_reported_only_as_it_thins_and_clears(orders, reports):
    field = position("R29 2030", "U236 1010", gas_strike=GAS)
    field.give(PACT, *orders, "done")
    for count in reports:
        field.next_turn()
        assert field.asked() == (PACT, "operate")
        assert sum(event.case == "34.33" for event in field.events(Announced)) == count


@pytest.mark.rule("34.32", "34.33")
@pytest.mark.parametrize(("turn", "extra"), [(1, 4), (2, 2), (3, 0)])
def test_example_26_a_gassed_hex_costs_nato_4_more_then_2_and_then_nothing(turn, extra):
    field = Stock(RAID)
    field.give(PACT, f"gas {FIELD}", "done")
    field.until(NATO).stand(A11=BESIDE, B11=BESIDE).until(NATO, turn=turn)
    assert markers(field) == ({FIELD: (str(extra),)} if extra else {})
    field.give(NATO, f"move A11 {FIELD}")
    plain = Stock(RAID).until(NATO).stand(A11=BESIDE, B11=BESIDE)
    plain.give(NATO, f"move A11 {FIELD}")
    assert field.unit("A11").spent - plain.unit("A11").spent == 2 * extra


@pytest.mark.rule("34.32")
def test_gas_in_an_entry_hex_is_paid_by_every_unit_and_gives_no_friction():
    field = Stock(RAID)
    field.give(PACT, "gas 3914", "done")
    field.until(NATO).give(NATO, "move A11 3914", "move B11 3914")
    assert (field.unit("A11").spent, field.unit("B11").spent) == (1 + 8, 2 + 8)
    assert (field.level("A11"), field.level("B11")) == (2, 1)


@pytest.mark.rule("34.34")
def test_gas_slows_neither_the_pact_nor_natos_supply():
    field = position("R29 2030", "U236:2 0108", gas_strike=GAS)
    field.give(PACT, "gas 2029 0107 0106 0102", "done", "move R29 2029")
    assert field.unit("R29").spent == 2
    field.next_turn()
    assert field.level("U236") == 1


def test_example_14_the_cavalry_enters_at_level_1_pays_no_surcharge_and_ends_flipped_at_2():
    field = Stock(RAID).until(NATO)
    assert [(unit.level, unit.flipped) for unit in field.game.of(NATO)] == [(1, False)] * 14
    assert open_entries(field.game, field.unit("A11")) == [3901, 3904, 3908, 3914, 3915, 3921]
    field.give(NATO, "move A11 3914 3814", "halt")
    assert (field.unit("A11").spent, field.level("A11"), field.unit("A11").flipped) == (2, 2, True)


@pytest.mark.rule("34.43")
def test_in_the_raid_only_pact_artillery_needs_a_line_and_nato_draws_on_three_edges():
    field = Stock(RAID).until().stand(R29=1114, RG20=1114, DG20=2648)
    field.give(PACT, "flip R29 RG20 DG20")
    # Hemmed in, each of these three has only its own edge of the map.
    posts = {"A11": 3944, "B11": 140, "C11": 1401}
    field.until(NATO).stand(**posts, D11=1115, E11=1113)
    assert set(field.game.grid.around(1114)) - field.game.theatre.cities <= {
        *field.game.zone(NATO),
        *field.game.stacks,
    }
    field.until(turn=2)
    assert [field.level(id) for id in ("R29", "RG20", "DG20")] == [0, 1, 0]
    assert [field.level(id) for id in posts] == [0, 0, 0]
    assert field.game.theatre.sources[NATO] >= set(posts.values())


@pytest.mark.rule("34.44")
def test_the_raid_offers_no_nuclear_weapons():
    assert not {"nuclear", "atomic-demolitions"} & {each.key for each in options_of(stock(RAID).scenario)}


# Chemicals


def contact(name, side, turn):
    """A stack with a gun on each side, at the initial phase of `side`."""
    field = Stock(name).until().stand(R29=BESIDE, RG20=BESIDE)
    field.until(NATO).stand(A11=FIELD, HW11=FIELD)
    field.give(NATO, "standing chemical-turn next", "standing chemicals never", "standing guns none")
    return field if (side, turn) == (NATO, 1) else field.until(side, turn=turn)


def chemical_shift(field, side):
    """None if the side may not use them."""
    hex, unit, gun = (FIELD, "R29", "RG20") if side == PACT else (BESIDE, "A11", "HW11")
    if side == NATO:
        field.stand(R29=2648)
    field.give(side, f"attack {hex} prepared {unit}")
    if field.game.refusal(side, f"chemicals {gun}"):
        return None
    field.give(side, f"chemicals {gun}")
    return next(
        term.value for term in working(field.game, field.game.combat).shifts if term.what == "chemicals"
    )


def pact_attacks(name, turn):
    field = Stock(name).until().stand(R29=BESIDE, RG20=BESIDE)
    if name == RAID:
        field.until(NATO).stand(A11=FIELD)
        turn = max(turn, 2)
    else:
        field.stand(A11=FIELD)
    return chemical_shift(field.until(turn=turn), PACT)


@pytest.mark.parametrize(
    ("name", "shifts"),
    [
        pytest.param(RAID, {2: 2, 3: 2}, marks=pytest.mark.rule("34.42")),
        pytest.param(FULDA, {1: 3, 2: 3, 3: 2, 4: 2}, marks=pytest.mark.rule("35.61")),
        pytest.param(CORPS, {2: 3, 3: 2, 6: 2, 7: 1, 9: 1}, marks=pytest.mark.rule("36.51")),
    ],
)
def test_the_pacts_chemicals_shift_by_the_turn(name, shifts):
    assert {turn: pact_attacks(name, turn) for turn in shifts} == shifts


@pytest.mark.parametrize(
    ("name", "shifts"),
    [
        pytest.param(RAID, {1: None, 3: None}, marks=pytest.mark.rule("34.42")),
        pytest.param(FULDA, {3: None, 4: 1}, marks=pytest.mark.rule("35.62")),
        pytest.param(CORPS, {4: None, 5: 1, 6: None}, marks=pytest.mark.rule("36.52")),
    ],
)
def test_nato_has_chemicals_late_or_never(name, shifts):
    assert {turn: chemical_shift(contact(name, NATO, turn), NATO) for turn in shifts} == shifts


@pytest.mark.rule("36.52")
def test_nato_is_asked_from_turn_5_until_it_declares_its_turn_of_chemicals():
    field = contact(CORPS, NATO, 1)
    field.give(NATO, "standing chemical-turn ask")
    field.until(NATO, "chemical turn", turn=5).give(NATO, "done", dice=[6])
    field.until(NATO, "chemical turn", turn=6).give(NATO, "declare")
    assert chemical_shift(field.until(NATO, turn=6), NATO) == 1
    field.give(NATO, "cancel")
    assert field.until(NATO, "chemical turn", turn=7).game.state.verdict


@pytest.mark.rule("36.52")
def test_nato_declares_its_turn_of_chemicals_before_it_sees_who_has_the_air():
    field = skies(
        "R29 2030", "U236 1010", PACT_SKY, armies=({}, {"chemicals": [0, 1], "chemicals_once": True})
    )
    field.give(NATO, "standing chemical-turn ask")
    new_turn(field)
    assert field.asked() == (NATO, "chemical turn")
    field.game.give(NATO, "declare")
    assert field.game.request().purpose == "Air power"


# Entering the Battle for Fulda


def mustered(name, *entries):
    field = Stock(name).until(PACT, "columns")
    names = ("20g-a", "20g-b", "39g-a", "39g-b")
    field.give(PACT, *(f"assign {column} {hex}" for column, hex in zip(names, entries, strict=True)))
    return field


@pytest.mark.rule("battle-for-fulda")
def test_both_columns_of_one_division_enter_north_of_2348_in_the_battle_for_fulda_only():
    for name, case in ((FULDA, "35.3"), (CORPS, None)):
        field = mustered(name, 2648, 2348, 2348, 2848)
        rest = field.game.decision(PACT).suggestion(Random(1))
        field.give(PACT, *(order for order in rest if not order.startswith(("assign 20g", "assign 39g"))))
        assert getattr(field.game.refusal(PACT, "done"), "case", None) == case
        field.give(PACT, "assign 20g-b 2848", "done")


def test_the_suggestion_sends_a_division_north_if_none_is_going_there():
    field = mustered(FULDA, 2048, 2048, 2348, 2348)
    field.give(PACT, *field.game.decision(PACT).passive(Random(1)))
    assert all(column.entry > 2348 for column in field.game.state.columns if column.division == "20G")


@pytest.mark.parametrize(("where", "told"), [("north of 2348", "north of 2348"), ("", "rows 24")])
def test_the_refusal_says_where_a_division_must_enter(where, told):
    army = {"approaches": [{"turn": 1, "area": "rows 24-39", "where": where}]}
    later = ([{"units": ["20G"], "enter": "east edge"}], ())
    ground = {"roads": {"north": "edge 2848 2847"}}
    field = position("R170 0540", "U236 1010", ground=ground, armies=(army, {}), later=later)
    field.give(PACT, "assign 20g-a 0148", "assign 20g-b 0148")
    assert told in field.game.refusal(PACT, "done").reason


# The full game


@pytest.mark.rule("fifth-corps")
def test_the_5th_panzer_division_has_6_points_in_its_first_phase_and_12_after():
    field = Stock(CORPS).until(NATO)
    assert (field.unit("G131").allowance, field.unit("G51").allowance) == (12, 24)
    field.give(NATO, "flip G131", "done")
    field.give(PACT, "done")
    assert field.asked() == (NATO, "operate")
    assert field.unit("G131").allowance == field.until(NATO, turn=2).unit("G131").allowance == 24


@pytest.mark.rule("36.61")
def test_americans_other_than_the_cavalry_neither_move_nor_fire_until_turn_4():
    field = Stock(CORPS).until().stand(TB20=BESIDE, A11=FIELD, U25=FIELD - 2)
    field.until(NATO, turn=3)
    assert field.refused(NATO, "move U236 2222") == field.refused(NATO, "flip U236") == "36.61"
    field.give(NATO, f"attack {BESIDE} prepared A11")
    assert field.refused(NATO, "fire U25") == field.refused(NATO, "fire U503") == "36.61"
    field.give(NATO, "cancel")
    field.until(NATO, turn=4).give(NATO, "move U236 2222", f"attack {BESIDE} prepared A11", "fire U25")


def unmobilized(pact, nato, **keys):
    """NATO's initial phase, with U236 in 2020 under the restrictions."""
    reserve = {"units": ["U236"], "area": "2020", "restricted_until": 3}
    field = position(pact, nato, later=((), [reserve]), **keys)
    field.give(PACT, "done")
    return field


@pytest.mark.rule("36.61")
def test_they_neither_convert_nor_attack_with_the_cavalry():
    field = unmobilized("TB20 2021", "A11 2019")
    assert field.refused(NATO, "convert U236") == "36.61"
    field.give(NATO, "move A11 2020", "done")
    field.give(PACT, "done")
    assert field.refused(NATO, "attack 2021 prepared A11") == "36.61"


def test_their_levels_are_not_averaged_with_the_cavalrys():
    field = unmobilized("R29 2030", "A11:2 2019", options={"averaging": "on"})
    field.give(NATO, "move A11 2020", "halt")
    assert (field.level("A11"), field.level("U236"), field.unit("U236").flipped) == (3, 0, False)


@pytest.mark.rule("36.61", "36.62")
@pytest.mark.parametrize(("turn", "defense", "shifted"), [(3, 2, True), (4, 8, False)])
def test_they_defend_with_their_mobile_strength_give_a_shift_and_may_retreat(turn, defense, shifted):
    field = Stock(CORPS).until().stand(R29=BESIDE, U236=FIELD).until(turn=turn)
    field.give(NATO, "standing retreat always", "standing guns none", "standing helicopters never")
    fought = field.attack(PACT, f"{FIELD} prepared R29", die=1)
    assert total(fought.defense) == defense
    assert (Term("restricted defender", 1, "36.62") in fought.shifts) == shifted
    assert fought.losses == fought.result
    assert (field.unit("U236").hex != FIELD) == shifted


@pytest.mark.rule("36.63")
def test_they_shed_no_friction_until_turn_4():
    field = Stock(CORPS).until()
    field.unit("U236").level = field.unit("G131").level = 3
    levels = [(field.until(turn=turn).level("U236"), field.level("G131")) for turn in (2, 3, 4)]
    assert levels == [(3, 2), (3, 1), (2, 0)]


def test_a_scenario_can_bar_a_side_from_hexes_of_its_own_choosing():
    field = position("R29 2030", "U236 1010", armies=({"barred": "columns 1-28"}, {"barred": "rows 11-39"}))
    assert field.refused(PACT, "move R29 2028") == "5.26"
    field.give(PACT, "move R29 2029", "done")
    assert field.refused(NATO, "move U236 1110") == "5.26"


@pytest.mark.rule("36.62")
def test_one_restricted_unit_in_a_stack_gives_the_shift_and_alone_is_weakened():
    field = Stock(CORPS).until().stand(R29=BESIDE, U236=FIELD, A11=FIELD)
    field.give(NATO, "standing retreat never", "standing guns none", "standing helicopters never")
    fought = field.attack(PACT, f"{FIELD} prepared R29", die=6)
    assert total(fought.defense) == 2 + 3
    assert Term("restricted defender", 1, "36.62") in fought.shifts
