"""A side's Movement Phase as a decision: what it offers, when it closes, and what can be taken back."""

from random import Random

import pytest

from engine.core.hexes import Grid, label
from engine.core.players import RandomPlayer
from engine.mechwar77.movement import Routes, march_refusal
from engine.mechwar77.stacking import stack_refusal
from tests.mechwar77.marches import FAR, first_side, hexes, plot_moves, underway
from tests.mechwar77.positions import SOVIET, US, position

EXITS = {"exits": [{"area": "north edge"}]}


def test_a_phase_with_nothing_to_do_closes_by_itself():
    assert underway("M60 1010", movers="").game.decision(US).forced() == "done"


@pytest.mark.parametrize(
    ("layout", "order", "dice"),
    [
        ("Inf 1010", "move 101 1011", []),
        ("Inf 1010, position 1010", "outside 101", []),
        ("M60 1001", "move 301 off", []),
        ("M113 2020", "move 601 2021", [1]),
    ],
    ids=["moved", "climbed out", "exited", "destroyed"],
)
def test_a_phase_in_which_a_unit_has_moved_waits_for_its_player(layout, order, dice):
    field = underway(layout, "T62 2023", enemy=["311 OF 2021"], armies=first_side(**EXITS))
    field.give(US, order, dice=dice)
    decision = field.game.decision(US)
    assert (list(decision.orders()), decision.forced()) == (["done"], None)


def test_the_other_sides_moves_do_not_hold_a_phase_open():
    field = underway("M60 1010")
    field.give(US, "move 301 1011", "done")
    assert field.game.decision(SOVIET).forced() == "done"


def test_ending_the_phase_lists_a_gun_that_could_still_be_hitched():
    field = underway("T 1010, 122f 1011, 122f 2020", armies=first_side(army="Soviet"))
    assert field.game.decision(US).forfeits() == ["1 unit plotted to move will stay: 001"]
    field.give(US, "mount 621 001")
    assert field.game.decision(US).forfeits() == []


def can_undo(first="M60 1010", second=FAR, order="move 301 1011 1012", own=None, other=None, **setting):
    field = underway(first, second, armies=(own or {}, other or {}), **setting)
    return field.game.give(US, order)


def test_a_move_can_be_undone_unless_a_lane_could_reach_it_whether_or_not_one_does():
    assert can_undo(second="T62 1023")
    assert not can_undo(second="T62 1022")
    assert can_undo(second="T62 1016", terrain={"woods": "1014"})


def test_an_enemy_that_is_seen_to_have_panicked_has_no_lane():
    assert can_undo(second="T62 1016", other={"panic": {"levels": [10], "from_start": True}}, dice=[6])


def test_an_enemy_that_has_fired_has_no_lane_until_the_next_turn():
    field = underway("M60 1010, M60 1216", "T62 1014", movers="301", enemy=["311 DF 1216"], dice=[1])
    assert field.game.give(US, "move 301 1011")
    field.end_movement()
    plot_moves(field, "301")
    assert not field.game.give(US, "move 301 1010")


def test_a_move_cannot_be_undone_where_mines_could_lie():
    def mines(area):
        return {"mines": [{"count": 1, "area": area}]}

    assert not can_undo(second=f"{FAR}, mine 2512", other=mines("rows 12-30"))
    assert can_undo(second=f"{FAR}, mine 2513", other=mines("rows 13-30"))
    assert can_undo("OH58 1010", f"{FAR}, mine 1012", "move 721 1011 1012")


@pytest.mark.parametrize(("options", "expected"), [({}, True), ({"artillery-mines": "on"}, False)])
def test_once_every_field_is_found_moves_can_be_undone_unless_shells_may_have_laid_some(options, expected):
    field = underway("M60 1010, M60 0505", f"{FAR}, mine 0506", options=options)
    field.give(US, "move 302 0506", dice=[1])
    assert field.game.give(US, "move 301 1011") == expected


def test_a_move_cannot_be_undone_where_a_secret_position_could_lie():
    def positions(area):
        return {"positions": {"count": 1, "secret": True, "area": area}}

    assert not can_undo(second=f"{FAR}, position 2525", other=positions("rows 12-30"))
    assert can_undo(second=f"{FAR}, position 2525", other=positions("rows 13-30"))


def test_no_move_can_be_undone_while_an_enemy_is_hidden():
    assert not can_undo(other={"counters": "hidden"}, terrain={"woods": "3030"})


def test_a_face_down_counter_might_be_any_unit_that_is_not_yet_identified():
    down = {"other": {"counters": "face down"}, "terrain": {"woods": "1022 3030"}}
    assert not can_undo(second="Scp 1022, T62 3030", **down)
    assert can_undo(second="Scp 1022, Rcp 3030", **down)


def test_a_face_down_unit_cannot_undo_a_move_that_shows_a_watcher_to_be_a_dummy():
    down = {"counters": "face down"}
    ground = {"terrain": {"woods": "1028 3030", "hilltop": "2929 2930 3029 1111"}}
    move = {"first": "M60 1110", "second": "dummy 1028, Scp 3030", "order": "move 301 1010"}
    assert not can_undo(**move, own=down, other=down, **ground)
    assert can_undo(**move, other=down, **ground)


def test_an_order_that_stays_in_its_hex_can_be_undone_under_the_enemys_guns():
    assert can_undo("M60 1010, position 1010", "T62 1013", "outside 301")
    assert can_undo("M60 1010 outside, position 1010", "T62 1013", "inside 301")


def test_mounting_and_dismounting_are_judged_like_any_step():
    for first, order in (("M113 1010, Inf 1011", "mount 601 101"), ("M113+Inf 1010", "dismount 601 1011")):
        assert can_undo(first, FAR, order)
        assert not can_undo(first, "T62 1021", order)


def test_an_overrun_and_the_end_of_the_phase_are_final():
    assert not can_undo(second="100a 1011", order="overrun 301 1011 1012")
    assert not can_undo(order="done", movers="")


def melee(seed, size=7, counters="face up", **setting):
    """Two mixed forces at close quarters, on ground drawn by lot."""
    rng, grid = Random(seed), Grid(30, 30)
    area = [hex for hex in grid if 8 <= hex // 100 < 8 + size and hex % 100 <= size]

    def some(count):
        return hexes(*rng.sample(area, count))

    def sides(count):
        pairs = ((hex, rng.choice(grid.around(hex))) for hex in rng.sample(area, count))
        return " ".join(f"{label(a)}/{label(b)}" for a, b in pairs if b in grid)

    kinds = (
        ["M60", "M60", "M114", "M113+Inf", "M113", "Inf", "Inf", "UH1d", "mine", "position"],
        ["T62", "Scp", "Bmp+Inf", "T", "Inf", "Inf", "100a", "UH", "mine", "position"],
    )
    spots = rng.sample(area, 20)
    mined = hexes(*{*spots[8::10], *rng.sample(area, 10)})  # where each side knows that mines may be
    army = {"counters": counters, "mines": [{"count": 1, "area": mined}], **EXITS}
    army["panic"] = {"levels": [20], "from_start": True}
    field = position(
        *(", ".join(f"{kind} {label(spots.pop(0))}" for kind in side) for side in kinds),
        terrain={"woods": some(size * size // 8), "town": some(6), "hilltop": some(3)},
        hexsides={feature: sides(6) for feature in ("stream", "slope", "river")},
        roads={"Road": f"edge {hexes(*range(1101, 1112))}"},
        options={"tank-riders": "on"} if seed % 2 else {},
        armies=(army, army),
        turns=3,
        **setting,
    )
    field.game.drawing = False
    return field.game, rng


def decisions(game, rng):
    """Plays on at random, with most units on the move, and stops at each decision of a Movement Phase."""
    player = RandomPlayer(rng)
    while not game.state.verdict:
        if request := game.request():
            game.roll(rng.choice(request.faces))
            continue
        side = game.waiting_for()[0]
        decision = game.decision(side)
        if decision.kind == "plot":
            for unit in game.on_map(side):
                lane = f"OF {label(rng.choice(game.grid.within(unit.hex, 3)))}"
                order = f"plot {unit.id} {lane if rng.random() < 0.3 else 'MV'}"
                game.refusal(side, order) or game.give(side, order)
            game.give(side, "done")
            continue
        yield side, decision
        for order in player.orders(decision):
            game.give(side, order)


@pytest.mark.parametrize("seed", range(4))
def test_every_hex_in_reach_is_accepted_and_charged_at_the_cost_shown(seed):
    game, rng = melee(seed)
    checked = 0
    for side, decision in decisions(game, rng):
        view = game.view(side)
        able = [unit for unit in view.own.values() if not march_refusal(view, unit)]
        if decision.kind != "move" or not able:
            continue
        unit = rng.choice(able)
        routes = Routes(view, unit)
        found = routes.reach()
        ends = [hex for hex in found.costs if not routes.stop_refusal(hex)]
        for hex in rng.sample(ends, min(len(ends), 40)) if view.type(unit).helicopter else ends:
            assert game.refusal(side, f"move {unit.id} {hexes(*found.path(hex))}") is None
            assert routes.cost(found.path(hex)) == found.costs[hex] <= view.type(unit).allowance
        if ends:
            end, trial = rng.choice(ends), type(game)(game.kit, game.options)
            trial.drawing = False
            trial.restore(game.snapshot())
            trial.give(side, f"move {unit.id} {hexes(*found.path(end))}")
            if not trial.request() and trial.decision(side):  # no lane or mine broke in
                moved = trial.units[side][unit.id]
                assert (moved.hex, moved.spent) == (end, found.costs[end])
                checked += 1
    assert checked >= 5


@pytest.mark.parametrize("seed", range(4, 7))
def test_every_order_on_offer_is_accepted_and_there_is_always_one(seed):
    game, rng = melee(seed)
    for side, decision in decisions(game, rng):
        if game.state.turn == 1:
            orders = list(decision.orders())
            assert orders
            assert [order for order in orders if game.refusal(side, order)] == []


@pytest.mark.rule("8.0", "8.31", "8.32")
@pytest.mark.parametrize("seed", range(10, 40))
def test_stacking_holds_whenever_a_side_has_finished_moving(seed):
    game, rng = melee(seed)
    for side, _ in decisions(game, rng):
        for unit in game.on_map(1 - side):
            flying = game.type(unit).helicopter
            sharing = [each for each in game.at(unit.hex) if game.type(each).helicopter == flying]
            if len(sharing) > 1:
                assert sorted(each.type for each in sharing) == ["100a", "Inf"]
                assert all(game.position(unit.hex, each.side) for each in sharing)
            assert stack_refusal(game, unit, unit.hex) is None


@pytest.mark.parametrize("counters", ["face up", "face down"])
def test_a_move_that_can_be_undone_goes_the_same_way_whatever_the_enemys_secrets_are(counters):
    checked = 0
    for seed in range(40, 46):
        game, rng = melee(seed, size=22, counters=counters, visibility=[4] * 3)
        for side, decision in decisions(game, rng):
            (order,) = RandomPlayer(rng).orders(decision)
            if not decision.reversible(order.split()):
                continue
            worlds = [type(game).guess(game.view(side), rng) for _ in range(3)]
            kept = [world for world in worlds if world.give(side, order)]
            assert len(kept) in (0, len(worlds))
            assert len({world.view(side).dump() for world in kept}) <= 1
            checked += len(kept) == len(worlds)
    assert checked >= 20


@pytest.mark.parametrize(
    "order",
    ["advance 999 1011", "overrun 301 south 1012", "overrun 301 1011 south", "overrun 301 1011 1012 101 101"],
)
def test_a_garbled_order_is_answered_with_the_orders_that_there_are(order):
    refusal = underway("M60 1010", "Inf 1011").game.refusal(US, order)
    assert refusal.reason.startswith("The orders now are: move UNIT")


def test_a_phase_waits_for_its_player_though_only_one_of_his_units_has_moved():
    field = underway("Inf 1010, M60 2020", movers="101")
    field.give(US, "move 101 1011")
    decision = field.game.decision(US)
    assert (list(decision.orders()), decision.forced()) == (["done"], None)


@pytest.mark.parametrize(("hidden", "expected"), [("T62", False), ("", True)])
def test_an_enemy_that_is_still_to_enter_neither_bars_an_undo_nor_makes_up_for_a_hidden_one(hidden, expected):
    forces = [{"units": hidden, "area": "anywhere"}, {"units": "T55", "enter": "south edge", "turn": 2}]
    other = {"counters": "hidden", "forces": forces}
    assert can_undo(second=hidden and FAR, other=other, terrain={"woods": "3030"}) == expected


@pytest.mark.parametrize(("kind", "expected"), [("UH", False), ("Scp", True)])
def test_a_face_down_counter_behind_woods_might_be_a_helicopter_with_a_lane_over_them(kind, expected):
    down = {"other": {"counters": "face down"}, "terrain": {"woods": "1014 2929 2930 3029 3030"}}
    assert can_undo(second=f"T62 1016, {kind} 3030", **down) == expected


WATCHED = {  # 1028 sees the hex entered, and not the hex left; it is out of every unit's range
    "first": "M60 1110",
    "order": "move 301 1010",
    "terrain": {"woods": "1028 3030", "hilltop": "2929 2930 3029 1111"},
}


def test_a_move_that_shows_a_counter_in_cover_to_be_no_helicopter_cannot_be_undone():
    assert not can_undo(second="Scp 1028, UH 3030", other={"counters": "face down"}, **WATCHED)
    assert can_undo(second="Scp 1028, Rcp 3030", other={"counters": "face down"}, **WATCHED)


def test_a_watcher_might_be_a_dummy_though_only_one_of_the_enemys_forces_has_any():
    forces = [
        {"units": "Scp", "area": "anywhere", "dummies": 1},
        {"units": "Rcp", "enter": "south edge", "turn": 2},
    ]
    down = {"counters": "face down"}
    assert not can_undo(second="dummy 1028, Scp 3030", own=down, other={**down, "forces": forces}, **WATCHED)
