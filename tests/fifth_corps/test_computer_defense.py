"""How the computer fights a race as NATO: whom it delays, its pins and traps, its garrisons and its guns."""

from engine.fifth_corps import zones
from engine.fifth_corps.computer import race
from engine.fifth_corps.computer.manoeuvre import best_option
from engine.fifth_corps.computer.outlook import Outlook, Task
from engine.fifth_corps.computer.skirmish import Skirmish, Stand
from engine.fifth_corps.computer.stances import RECRUIT, candidates
from engine.fifth_corps.scenario import NATO
from tests.fifth_corps.test_computer import EXITS, field, nato_to_move, phase


def racing(pact, nato, turns=2, **extra):
    return nato_to_move(field(pact, nato, turns=turns, **EXITS | extra))


def merit(pact, nato, *hexes):
    """Of a grip on R29 by NATO's units, in their order."""
    view = racing(pact, nato).view(NATO)
    grip = [Stand(unit, hex, 4) for unit, hex in zip(view.on_map(NATO), hexes, strict=False)]
    return Skirmish(Outlook(view, candidates(view)[0]), view.units["R29"], grip, []).merit(1)


def test_the_regiment_that_is_only_just_in_time_is_the_most_urgent():
    game = racing("R29:3 2020", "A11 1610", turns=3)
    early, timely, late = (race.urgency(game, game.units["R29"], 2010, way) for way in (5, 80, 200))
    assert timely > 1.25 * early
    assert timely > 10 * late


def test_a_veteran_traps_a_lone_regiment_between_two_battalions():
    game = racing("R29:3 2018", "U236 2024, U336 2025")
    phase(game, "veteran")
    assert zones.surrounded(game, 2018, NATO)


def test_a_skirmish_favours_a_trap_over_a_pin():
    assert (
        merit("R29:3 2018", "U236 2024, U336 2025", 2019, 2017) > merit("R29:3 2018", "U236 2024", 2019) > 0
    )


def test_a_skirmish_foresees_the_reply_of_guns_and_neighbours():
    alone = merit("R29:2 2018", "G54 2024", 2019)
    assert merit("R29:2 2018, DG20 2025", "G54 2024", 2019) < alone
    assert merit("R29:2 2018, R67 2122", "G54 2024", 2019) < alone


def test_a_veteran_throws_no_worn_company_at_a_fresh_regiment():
    game = racing("R29 2018, R67 2120, RG20 2020", "D11:1 1724", turns=6)
    phase(game, "veteran")
    assert game.units["D11"].hex not in game.zone(1 - NATO)


def test_a_unit_that_closes_on_a_gun_attacks_it_before_it_goes_back_to_its_post():
    game = racing("R29 2029, DG20:2 2018", "G54 2016", turns=9)
    game.give(NATO, "move G54 2017")
    view = game.view(NATO)
    option = best_option(Outlook(view, RECRUIT), view.units["G54"], Task(2016, "to bar the road", 30))
    assert option.advice.orders[0].startswith("attack 2018")


def test_an_airfield_keeps_its_garrison_while_regiments_could_be_flown_in():
    def garrisoned(later):
        victory = EXITS["victory"] | {"objectives": {"2412": 4}}
        ground = {"terrain": {"airfield": "2412"}}
        game = racing("R29 2029, PA1 2418", "G51 2312", 9, victory=victory, ground=ground, later=(later, ()))
        phase(game)
        return game.units["G51"].hex == 2412

    assert garrisoned([{"units": ["39G"], "enter": "east edge", "turn": 4}])
    assert not garrisoned([])


def test_a_veteran_rings_an_objective_that_it_has_garrisoned():
    game = nato_to_move(field("R29 2024", "A11 2012, B11 1912, C11 1812, D11 1712", turns=3))
    phase(game, "veteran")
    assert sorted(game.grid.distance(unit.hex, 2012) for unit in game.on_map(NATO)) == [0, 0, 1, 1]


def test_a_worn_gun_falls_back_while_a_fresh_one_stays_in_range():
    def distance(level):
        game = racing("R29 2024", f"G51 2023, G55:{level} 2020", turns=9)
        phase(game)
        return game.grid.distance(game.units["G55"].hex, game.units["G51"].hex)

    assert distance(0) <= 4 < distance(3)


def test_a_helicopter_that_is_safe_and_in_range_rests():
    game = racing("R29 2029", "G51 2025, G3:2 2011", turns=9)
    assert not [order for order in phase(game) if "G3" in order.split()]
