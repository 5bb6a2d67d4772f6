"""Mines (17.0). A hasty field pins on 1 to 4, gives (P) on 5 and D1 on 6."""

import pytest

from engine.core.eyes import SPECTATOR
from engine.mechwar77.events import Attacked
from tests.mechwar77.marches import FAR, first_side, plot_moves, reach, underway
from tests.mechwar77.positions import SOVIET, US

MINED = f"{FAR}, mine 1012"


def known_mines(field, eye):
    return [each.hex for each in field.game.view(eye).state.mines]


@pytest.mark.rule("17.0")
def test_a_minefield_is_secret_until_it_attacks_and_is_then_marked_for_good():
    field = underway("M60 1010", f"{MINED}, mine 2020")
    elsewhere = underway("M60 1010", f"{FAR}, mine 2525, mine 2020")
    assert field.game.view(US).dump() == elsewhere.game.view(US).dump()
    assert reach(field, "301")[1013] == 3
    field.give(US, "move 301 1011 1012 1013", dice=[1])
    field.end_movement()
    assert known_mines(field, US) == known_mines(field, SPECTATOR) == [1012]
    assert known_mines(field, SOVIET) == [1012, 2020]


@pytest.mark.rule("17.11")
@pytest.mark.parametrize(
    ("kind", "column", "result"), [("hasty", -1, "Pin"), ("preventive", 1, "D1"), ("defensive", 7, "D4")]
)
def test_each_kind_of_field_attacks_on_its_own_column(kind, column, result):
    field = underway("M60 1011", MINED, armies=({}, {"mines": [{"count": 1, "kind": kind}]}))
    field.give(US, "move 301 1012", dice=[4])
    assert [(event.working.column, event.result) for event in field.events(Attacked)] == [(column, result)]


@pytest.mark.rule("17.12")
@pytest.mark.parametrize(("kind", "id"), [("T70", "331"), ("T", "621"), ("Inf", "101")])
def test_mines_ignore_terrain_defense_and_target_type(kind, id):
    field = underway(f"{kind} 1011", MINED, terrain={"town": "1012"}, armies=first_side(army="Soviet"))
    field.give(US, f"move {id} 1012", dice=[6])
    (attack,) = field.events(Attacked)
    assert (attack.working.column, attack.working.modifier, attack.result) == (-1, 0, "D1")


@pytest.mark.rule("17.13")
def test_a_unit_stops_in_a_mined_hex_even_if_it_is_not_pinned():
    field = underway("M60 1010, M60 1009", MINED)
    field.give(US, "move 301 1011 1012 1013", dice=[5])
    assert (field.unit(US, "301").hex, field.unit(US, "301").pinned) == (1012, False)
    assert field.refused(US, "move 301 1013") == "7.0"
    assert field.refused(US, "move 302 1010 1011 1012 1013") == "17.13"


@pytest.mark.rule("17.14", "17.16")
@pytest.mark.parametrize(("die", "end"), [(1, 1011), (6, 1011), (5, 1013)])
def test_a_unit_set_up_in_its_own_mines_is_attacked_as_it_leaves_but_always_gets_out(die, end):
    field = underway("M60 1010, mine 1010")
    assert known_mines(field, SOVIET) == []
    field.give(US, "move 301 1011 1012 1013", dice=[die])
    assert (field.unit(US, "301").hex, known_mines(field, SOVIET)) == (end, [1010])


@pytest.mark.rule("17.16")
def test_mines_attack_a_friend_that_enters():
    field = underway("M60 1010, mine 1011")
    field.give(US, "move 301 1011", dice=[6])
    assert field.unit(US, "301").disruption == 1


@pytest.mark.rule("17.0", "17.14")
def test_a_step_from_one_field_into_another_draws_two_attacks():
    field = underway("M60 1011", f"{MINED}, mine 1013")
    field.give(US, "move 301 1012", dice=[1])
    field.end_movement()
    plot_moves(field)
    field.give(US, "move 301 1013", dice=[6, 6])
    assert (field.unit(US, "301").hex, field.unit(US, "301").disruption) == (1013, 2)


@pytest.mark.rule("17.14")
def test_a_unit_that_leaves_the_map_from_a_mined_hex_is_attacked_first():
    field = underway("M60 1001, mine 1001", armies=first_side(exits=[{"area": "north edge"}]))
    field.give(US, "move 301 off", dice=[6])
    assert field.unit(US, "301").status == "exited"


@pytest.mark.rule("17.15", "17.13")
@pytest.mark.parametrize(("die", "disruption"), [(6, 2), (5, 0)])
def test_an_overrun_through_mines_is_attacked_twice_and_ends_in_its_exit_hex(die, disruption):
    field = underway("M60 1011", f"{MINED}, 100a 1012")
    field.give(US, "overrun 301 1012 1013", dice=[1, die, die])
    assert (field.unit(US, "301").hex, field.unit(US, "301").disruption) == (1013, disruption)
    assert field.game.refusal(US, "move 301 1014")


def test_the_enemy_sees_the_die_but_not_the_name_of_a_face_down_victim():
    field = underway("M60 1011, Inf 0505", MINED, armies=first_side(counters="face down"), visibility=[2])
    field.give(US, "move 301 1012", dice=[6])
    (seen,) = field.events(Attacked, SOVIET)
    assert (seen.target, seen.die, seen.result) == ("a face-down U.S. counter", 6, "D1")
    assert field.unit(US, "301").veil


@pytest.mark.rule("17.14", "18.14")
def test_a_helicopter_that_sets_infantry_down_in_mines_is_attacked_and_so_is_the_infantry_as_it_leaves():
    field = underway("UH1d+Inf 1012", MINED)
    carrier = field.unit(US, "101").carrier
    field.give(US, f"dismount {carrier} 1011", dice=[1])  # a Pin, which it ignores
    assert (field.unit(US, "101").hex, field.unit(US, carrier).hex) == (1012, 1011)
    assert [event.target for event in field.events(Attacked)] == ["U.S. UH1d 711"]
    field.end_movement()
    plot_moves(field, "101")
    field.give(US, "move 101 1013", dice=[6])
    assert (field.unit(US, "101").hex, field.unit(US, "101").disruption) == (1013, 1)
    assert known_mines(field, US) == [1012]


@pytest.mark.rule("17.11", "18.14", "9.32")
@pytest.mark.parametrize(("die", "hex", "passenger"), [(1, 1012, "101"), (6, 1011, "")])
def test_a_helicopter_that_lands_in_mines_to_pick_infantry_up_is_attacked(die, hex, passenger):
    field = underway("UH1d 1011, Inf 1012", MINED)
    field.give(US, "mount 711 101", dice=[die])
    assert (field.unit(US, "711").hex, field.unit(US, "711").passenger) == (hex, passenger)


@pytest.mark.rule("18.14")
@pytest.mark.parametrize(
    ("layout", "order"), [("UH1d 1012, Inf 1011", "mount 711 101"), ("UH1d+Inf 1011", "dismount 711 1012")]
)
def test_a_helicopter_is_on_the_ground_only_in_its_passengers_hex(layout, order):
    field = underway(layout, MINED)
    field.give(US, order)
    assert (field.events(Attacked), known_mines(field, US)) == ([], [])


@pytest.mark.rule("18.14")
@pytest.mark.parametrize(
    ("layout", "order"), [("UH1d 1012, Inf 1011", "mount 711 101"), ("UH1d+Inf 1011", "dismount 711 1012")]
)
def test_a_landing_cannot_be_undone_where_mines_might_have_lain(layout, order):
    assert underway(layout).game.give(US, order)
    assert not underway(layout, f"{FAR}, mine 2525").game.give(US, order)


@pytest.mark.rule("18.14")
def test_a_helicopter_that_is_fired_on_over_mines_is_not_attacked_by_them():
    field = underway("OH58 1011", "Z23 1015, mine 1012", enemy=["201 OF 1012"])
    field.give(US, "move 721 1012", dice=[1])
    assert ([event.mode for event in field.events(Attacked)], known_mines(field, US)) == (["OF"], [])


@pytest.mark.rule("17.14", "18.14")
@pytest.mark.parametrize(("kind", "id", "dice"), [("M60", "301", [5]), ("OH58", "721", [])])
def test_mines_attack_a_tank_that_leaves_the_map_from_their_hex_but_not_a_helicopter(kind, id, dice):
    army = first_side(exits=[{"area": "south edge"}])
    field = underway(f"{kind} 1030, M60 0101, mine 1030", movers=id, armies=army)
    field.give(US, f"move {id} off", dice=dice)
    assert (field.unit(US, id).status, len(field.events(Attacked))) == ("exited", len(dice))


@pytest.mark.rule("17.13")
def test_a_known_minefield_cuts_short_only_the_paths_that_enter_it():
    costs = reach(underway("M60 1010, mine 1012"), "301")
    assert (costs[1007], costs[1012], costs[1013]) == (3, 2, 4)


@pytest.mark.rule("7.12")
def test_a_unit_that_starts_in_a_minefield_has_its_whole_reach_and_must_still_move():
    field = underway("M60 1010, mine 1010")
    assert reach(field, "301")[1016] == 6
    assert field.refused(US, "done") == "7.12"


@pytest.mark.rule("17.0")
def test_a_minefield_is_drawn_on_its_owners_map_and_on_the_enemys_once_it_has_attacked():
    def drawn(eye):
        return [
            piece.marks for piece in field.game.view(eye).picture().get(1012, ()) if piece.kind == "mines"
        ]

    field = underway("M60 1011", MINED)
    assert (drawn(SOVIET), drawn(US)) == ([("hasty", "secret")], [])
    field.give(US, "move 301 1012", dice=[1])
    assert drawn(SOVIET) == drawn(US) == [("hasty",)]
