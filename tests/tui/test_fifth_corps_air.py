"""The set-up, air power and nuclear weapons of Fifth Corps, as a player reaches them by keys."""

from engine.fifth_corps.scenario import NATO, PACT
from tests.fifth_corps.atomic import atomic, plotted, until
from tests.fifth_corps.positions import position
from tests.fifth_corps.skies import NATO_SKY, PACT_SKY, new_turn, skies
from tests.tui.fifth_corps import levels, orders, sit, where
from tests.tui.terminal import Terminal


def test_fulda_is_set_up_struck_and_entered_by_keys():
    terminal = Terminal.of("fifth-corps/battle-for-fulda").skip()
    assert "A11, cavalry troop: within 4 hexes of 1738" in terminal.text
    assert where(terminal.press("1739 enter"), "A11") == 1739
    assert not where(terminal.press("1739 space x"), "A11")
    terminal.press("escape a")
    assert any(token.flag == "h" for token in terminal.frame.scene.tokens.values())

    assert terminal.done().kind == "strike"
    assert not any(token.short.startswith("S") for token in terminal.frame.scene.tokens.values())
    terminal.press("1637 enter 1737 enter x")
    assert terminal.game.state.sky.targets == ["HW11"]
    terminal.done().answer("Station AH20").done()
    assert terminal.game.units["AH20"].off_map

    terminal.press("2348 enter")
    assert (terminal.game.state.columns[0].entry, terminal.sitting.desk.current) == (2348, "20g-b")
    assert terminal.press("a").done().kind == "operate"


def test_gassed_hexes_are_picked_on_the_map_and_show_on_the_overlay():
    terminal = Terminal.of("fifth-corps/rhein-main-raid").press("enter 3416 enter 2020 enter x")
    assert terminal.skip().press("3914 enter v i").marked("interdicted") == {3416, 3914}


def test_each_enter_adds_a_point_of_interdiction_and_a_fatal_move_is_questioned():
    field = skies("R29:3 2020", "U236 1010", PACT_SKY)
    field.give(NATO, "standing interdiction ask")
    new_turn(field, NATO_SKY)
    terminal = sit(field).press("2021 enter enter enter")
    assert terminal.game.state.sky.interdiction == {"2021": 3}
    assert "9 of 12 Air Points left" in terminal.done().press("N").text
    assert "R29 will be destroyed" in terminal.press("2021 enter").text
    assert where(terminal.press("enter"), "R29") == 2020


def test_air_points_go_in_a_column_at_a_time():
    terminal = sit(skies("R29 2020", "U236 2021", PACT_SKY)).press("t enter i")
    assert "[x] Air Points 3 (8 left)" in terminal.text
    assert "16 to 8 = 2-1" in terminal.text
    assert terminal.press("enter 4").game.state.sky.points == 5


def test_a_regiment_is_converted_and_flown_under_fire():
    terminal = sit(position("R29 2020, AH20 2019", "U236 2025")).press("o enter").skip()
    assert "R29" not in terminal.game.units
    passenger = terminal.sitting.desk.current
    assert f"Fly {passenger} by AH20" in terminal.press("l").text
    assert "air defense fire: 1 FP each" in terminal.press("2026").text
    terminal.press("enter").skip()
    assert where(terminal, passenger) == 2026
    assert levels(terminal, "AH20") == [2]


def test_a_battalion_drives_toward_its_helicopter_converts_and_is_flown():
    terminal = sit(position("PA1 2020, AH20 2015", "U236 2030")).press("2018 enter").skip()
    terminal.press("2018 s o enter").skip()
    assert "Fly AM1 by AH20" in terminal.press("l").text
    assert where(terminal.press("2025 enter").skip(), "AM1") == 2025


def test_substitutes_take_up_the_vehicles_of_a_like_regiment_where_they_stand():
    field = position("R67 2030, R242 2031", "U236 1010")
    field.give(PACT, "convert R67", "convert R242", "move AM1 AM2 AM3 2029", "move AM4 AM5 AM6 2030")
    terminal = sit(field).press("2030 s o")
    assert "Re-form R67" in terminal.text
    assert where(terminal.press("enter"), "R67") == 2030


def test_a_typed_flight_is_questioned_only_if_it_would_destroy_a_unit():
    field = position("R29 2020, AH20:4 2019", "U236 2025")
    field.give(PACT, "convert R29")
    terminal = sit(field).press(":").type("lift AH20 AM1 2026").press("enter")
    assert "This may destroy a unit" in terminal.text
    assert "AH20 will be destroyed" in terminal.text
    assert where(terminal.press("enter"), "AM1") == 2020
    assert where(terminal.press(":").type("lift AH20 AM1 2022").press("enter"), "AM1") == 2022


def test_a_regiment_drops_round_the_cursor_and_operates_first():
    later = ([{"units": ["PA1", "PA2", "PA3"], "drop": True}], ())
    terminal = sit(skies("R29 2040", "U236 1010", PACT_SKY, later=later)).press("2020")
    assert "FP by die: 0 1 1 1 2 2" in terminal.text
    terminal.press("* enter d")
    for die in "116":
        terminal.skip().press(die)
    assert (terminal.skip().kind, levels(terminal, "PA1 PA2 PA3")) == ("airborne", [0, 0, 2])
    assert "Move or attack with PA1: 6 OP left" in terminal.text
    assert where(terminal.press("2024 enter"), "PA1") == 2024
    assert "with R29" in terminal.done().text


def test_a_reinforcement_is_flown_to_an_airhead():
    later, ground = ([{"units": ["20G"], "enter": "east edge"}], ()), {"terrain": {"airfield": "2020"}}
    terminal = sit(skies("PA1 2020", "U236 1010", PACT_SKY, later=later, ground=ground)).press("a").done()
    assert where(terminal.press("i enter enter"), "R29") == 2020


def test_territorials_are_raised_in_cities():
    hsk = {"units": ["G161"], "turn": 2, "enter": "west edge", "call_up": True}
    field = position("R29 2021", "U140 0505", ground={"terrain": {"city": "1010 3010"}}, later=((), (hsk,)))
    field.next_turn()
    terminal = sit(field)
    assert terminal.marked("area") == {1010, 3010}
    assert where(terminal.press("1010 enter"), "G161") == 1010


def test_nato_plots_in_secret_and_the_plot_falls_a_turn_later():
    terminal = sit(atomic(stocks=({}, {"bomb-10": 1, "bomb-3": 1})), open=False).press("w")
    assert "Enter: 3KT bomb by air on 2030" in terminal.text
    assert "R29 at 2-1: 2 1 1 1 0 0" in terminal.text
    terminal.press("enter enter 2035 enter x 2")
    assert "1. Turn 2: 3KT bomb by air on R29" in terminal.text
    assert len(terminal.game.state.secrets[NATO].plots) == 1

    assert terminal.done().sitting.seat == PACT
    assert "3KT" not in terminal.press("P P").text
    terminal.press("escape").done().done().press("1")
    assert levels(terminal, "R29") == [2]


def test_nato_plots_on_a_unit_in_contact_and_is_told_what_would_cancel_it():
    terminal = sit(atomic("R29 2011", stocks=({}, {"bomb-3": 1})))
    assert "Enter: 3KT bomb by air on R29" in terminal.text
    assert "Cancelled unless it moves" in terminal.text
    assert "plot bomb-3 R29" in orders(terminal.press("enter"))


def test_the_pacts_first_nuclear_attack_of_a_turn_needs_a_yes():
    terminal = sit(atomic(stocks=({"bomb-10": 2}, {}))).press("enter enter")
    assert not terminal.game.state.blasted
    assert terminal.press("enter 2").game.state.blasted == [2010]


def test_an_atomic_demolition_is_handed_out_and_set_off():
    terminal = sit(atomic(stocks=({}, {}), adm=1)).press("m enter")
    assert "arm U236" in orders(terminal)
    field = until(plotted("arm U236", stocks=({}, {}), adm=1), NATO, "operate", 2)
    assert sit(field).press("! enter").game.state.craters == [2010]


def test_nato_plots_a_missile_for_artillery_that_is_about_to_enter():
    guns = {"units": ["5P Artillery"], "enter": "west edge"}
    terminal = sit(atomic(stocks=({}, {"missile-10": 1}), later=((), (guns,))), open=False)
    assert "1. Turn 2: 10KT missile from GA5 on R29" in terminal.press("enter enter").text


def test_nato_is_told_that_air_supremacy_will_cancel_a_bomb():
    terminal = sit(atomic(stocks=({}, {"bomb-10": 1}), air={"supremacy": 2, "fog": False}))
    doomed = "It will be cancelled: the Pact's air supremacy lasts through turn 2."
    assert doomed in terminal.text
    assert doomed in terminal.press("enter enter").text
    assert "will cancel 1 bomb" in terminal.press("d").text
    assert (
        doomed[:20] not in sit(atomic(stocks=({}, {"bomb-10": 1}), air={"supremacy": 1, "fog": False})).text
    )


def test_a_plot_that_is_out_of_range_says_so_before_it_is_made():
    terminal = sit(atomic(nato="HW11 2010", stocks=({}, {"cannon-1": 1})))
    assert "HW11 is 20 hexes off, and the weapon's range is 5" in terminal.text


def test_a_weapon_is_shown_as_barred_even_when_every_one_is():
    assert "7/4 barred" in sit(atomic(stocks=({}, {"missile-10": 1}))).text


def test_last_turns_demolition_is_not_offered_for_rubbing_out():
    field = until(plotted("arm U236", stocks=({}, {}), adm=2), NATO, "nuclear plot", 2)
    terminal = sit(field)
    assert "Nothing is plotted for next turn" in terminal.press("x").text
    terminal.press("m enter x 1")
    assert [each.turn for each in terminal.game.state.secrets[NATO].charges] == [2]


def test_a_unit_under_nuclear_attack_is_not_asked_to_move():
    field = atomic(nato="U236 2010, U232 1010", stocks=({"bomb-10": 1}, {}))
    field.give(PACT, "nuke bomb-10 2010", dice=[6])
    terminal = sit(until(field, NATO, "operate", 1)).press("2010 s")
    assert "U236 cannot operate now" in terminal.text
    assert terminal.press("f").game.units["U236"].flipped


def test_a_full_airstrike_asks_for_no_more_targets():
    terminal = Terminal.of("fifth-corps/battle-for-fulda").skip().press("a").done().press("a")
    assert "all is aimed" in terminal.text


def test_an_airdrop_opens_beside_a_hinted_hex_that_nato_has_closed():
    drop = {"units": ["1/393/103"], "drop": True, "posts": {"PA1": "1011"}}
    terminal = sit(skies("R29 2020", "U236 1010", PACT_SKY, later=((drop,), ())))
    assert terminal.kind == "drop"
    assert terminal.game.grid.distance(terminal.sitting.cursor, 1011) == 1
