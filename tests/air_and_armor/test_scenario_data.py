"""The stock scenario files: their forces, support and places, and that their suggestions are legal."""

from collections import Counter, defaultdict

import pytest

from engine.air_and_armor.counters import shares
from engine.air_and_armor.options import GAS, STANDARD_RULES, options_of
from engine.air_and_armor.scenario import NATO, PACT
from engine.core.hexes import read_hexes
from tests.air_and_armor.kits import CASES, STANDARD_VERSIONS, stock, theatre

STEPS = {  # NATO, Pact
    "20.1": (29, 47),
    "20.2": (85, 139),
    "20.3": (47, 49),
    "20.4": (39, 67),
    "31.1": (79, 95),
    "31.2": (41, 53),
    "31.3": (70, 98),
    "31.4": (87, 111),
    "31.5": (79, 124),
    "31.6": (127, 205),
}


def steps_of(world):
    """Steps by type, with the Pact's choice of losses spread evenly."""
    steps = Counter()
    for contingent in world.contingents:
        steps.update(contingent.steps)
        for count, among in contingent.cuts:
            steps.subtract(dict(zip(among, shares(count, len(among)), strict=True)))
    return steps


def strengths(world):
    found = Counter()
    for key, count in steps_of(world).items():
        kind = world.types[key]
        found[kind.parent] += count * (kind.counts_for_shatter and not kind.engineer)
    return found


def suggested(world):
    """(contingent, type, steps) for each counter, by hex."""
    stacks = defaultdict(list)
    for contingent in world.contingents:
        for key, hexes in contingent.posts.items():
            for hex, count in zip(hexes, shares(contingent.steps[key], len(hexes)), strict=True):
                stacks[hex].append((contingent, world.types[key], count))
    return stacks


def schedule(case, side):
    arriving = (c for c in theatre(case).contingents if c.side == side and not c.areas)
    return " ".join(f"{c.force.turn}:{c.force.formation}:{sum(c.steps.values())}" for c in arriving)


@pytest.mark.parametrize("case", CASES)
def test_step_totals(case):
    world, totals = theatre(case), Counter()
    for key, count in steps_of(world).items():
        totals[world.types[key].side] += count
    assert (totals[NATO], totals[PACT]) == STEPS[case]


@pytest.mark.parametrize("case", CASES)
def test_nobody_starts_at_its_shatter_value_but_the_pocket(case):
    world = theatre(case)
    weak = {id: n for id, n in strengths(world).items() if id and n <= (world.parents[id].shatter or 0)}
    assert weak == ({"1/3m": 6, "2/3m": 6} if case == "31.5" else {})


def test_the_regiments_of_the_pocket_have_their_printed_strengths():
    printed = {"112": 5, "117": 7, "120": 4, "39t": 6, "170": 5, "172": 6, "174": 5, "57t": 6}
    assert {id: strengths(theatre("31.5"))[id] for id in printed} == printed


@pytest.mark.parametrize("case", ["20.2", "20.4", "31.1", "31.3", "31.4", "31.5", "31.6"])
def test_two_us_brigades_have_six_steps_of_divisional_artillery(case):
    assert steps_of(theatre(case))["3M artillery"] == 6


@pytest.mark.parametrize(
    ("case", "pact", "nato"),
    [
        ("20.1", "1:20G:24 2:20G:23", "3:4CMBG:16"),
        ("20.2", "4:79G:24 5:79G:18", "0:35:17 0:36:17 0:12:6"),
        ("20.3", "3:8GA:2", ""),
        ("20.4", "", ""),
        ("31.1", "1:57G:27 1:207:3 2:57G:23 2:8GA:3", "1:36:18 3:12:2"),
        ("31.2", "1:20G:18 1:207:3 2:20G:18 3:20G:14", "2:35:18 2:12:2 3:26LL:4"),
        ("31.3", "0:39G:27 0:79G:27 0:207:3 1:39G:23 1:79G:18", "3:26LL:4"),
        ("31.4", "4:79G:27 5:79G:18 5:8GA:2 6:39G:27 7:39G:23", "5:2/3M:13 5:3M:10 6:12:3 8:36:18"),
        ("31.5", "1:79G:27 2:79G:18", "1:12:2 1:4CMBG:9"),
        (
            "31.6",
            "1:39G:27 1:207:3 2:39G:23 3:79G:27 4:79G:18 4:8GA:7 5:57G:27 6:57G:23 9:20G:27 10:20G:23",
            "1:12:3 2:72FA:6 2:36:18 4:3/3M:13 4:9/7:4 5:4/27:2 6:12:2 9:26LL:13",
        ),
    ],
)
def test_reinforcement_schedules(case, pact, nato):
    assert (schedule(case, PACT), schedule(case, NATO)) == (pact, nato)


@pytest.mark.parametrize(
    ("case", "turns", "rows", "command", "intelligence", "sam"),
    [
        ("20.1", (1, 5), (25, 70), (0, 1), (0, 0), (0, 0)),
        ("20.2", (1, 6), (25, 70), (2, 2), (0, 0), (0, 0)),
        ("20.3", (1, 6), (25, 70), (2, 1), (0, 0), (0, 0)),
        ("20.4", (7, 14), (40, 70), (1, 2), (0, 0), (0, 0)),
        ("31.1", (1, 8), (10, 70), (2, 2), (2, 2), (3, 4)),
        ("31.2", (1, 8), (40, 70), (1, 1), (3, 2), (3, 4)),
        ("31.3", (1, 8), (10, 70), (2, 2), (3, 2), (4, 5)),
        ("31.4", (4, 11), (10, 55), (2, 2), (2, 3), (2, 5)),
        ("31.5", (1, 6), (10, 70), (2, 2), (3, 2), (4, 4)),
        ("31.6", (1, 14), (10, 70), (2, 3), (2, 3), (3, 4)),
    ],
)
def test_length_map_and_starting_levels(case, turns, rows, command, intelligence, sam):
    world = theatre(case)
    assert (world.scenario.first_turn, world.scenario.last_turn) == turns
    assert (min(world.board.hexes) // 100, max(world.board.hexes) // 100) == rows
    for name, levels in {"command": command, "intelligence": intelligence, "sam": sam}.items():
        assert tuple(world.level(side, turns[0], name) for side in (NATO, PACT)) == levels


def test_a_later_level_replaces_the_one_before():
    assert [theatre("20.1").level(NATO, turn, "command") for turn in range(1, 6)] == [0, 0, 1, 1, 1]
    assert [theatre("31.4").level(NATO, turn, "sam") for turn in range(4, 9)] == [2, 2, 3, 3, 3]


def test_given_initiative():
    assert [theatre("20.1").initiative(1, mission) for mission in (True, False)] == [PACT, None]
    assert [theatre("20.3").initiative(turn, False) for turn in (1, 2)] == [NATO, None]
    assert [theatre("31.4").initiative(turn, False) for turn in (4, 6, 7)] == [PACT, PACT, None]


@pytest.mark.parametrize("case", CASES[4:])
def test_every_pact_hq_has_ew_but_where_the_errata_say_otherwise(case):
    world = theatre(case)
    hqs = {key for key in steps_of(world) if world.types[key].hq and world.types[key].side == PACT}
    expected = {key for key in hqs if key.endswith("MN")} if case in ("31.1", "31.5") else hqs
    assert {key for c in world.contingents if c.side == PACT for key in c.ew} == expected


@pytest.mark.parametrize("case", CASES)
def test_whoever_has_mine_points_has_engineers(case):
    world = theatre(case)
    engineers = {world.types[key].nation for key in steps_of(world) if world.types[key].engineer}
    owners = {nation for army in world.armies for each in army.support for nation in each.mines}
    assert owners - {"NATO"} <= engineers
    assert bool(engineers) == world.advanced


@pytest.mark.parametrize("case", STANDARD_VERSIONS)
def test_the_standard_version_drops_all_that_is_advanced(case):
    world, whole = theatre(case, STANDARD_RULES, GAS), theatre(case)
    assert (world.advanced, world.gas, whole.advanced) == (False, False, True)
    assert steps_of(world) == {key: n for key, n in steps_of(whole).items() if not whole.types[key].advanced}
    assert not any(contingent.ew for contingent in world.contingents)
    assert not {"mines", "strike"} & {stage.do for stage in world.setup}
    assert not {"207", "26ll"} & world.majors.keys()


def test_what_else_the_standard_versions_change():
    assert [theatre("31.6", STANDARD_RULES).positions(turn) for turn in (1, 8, 9)] == [2, 2, 3]
    assert [theatre("31.3", STANDARD_RULES).positions(8), theatre("31.3").positions(8)] == [2, 0]
    assert [level.lead for level in theatre("31.5", STANDARD_RULES).scale] == [3, 6, 9]
    assert [level.lead for level in theatre("31.5").scale] == [6, 11, 16]


def test_the_options_on_offer():
    def offering(key):
        return tuple(case for case in CASES if key in [each.key for each in options_of(stock(case).scenario)])

    assert offering(STANDARD_RULES) == STANDARD_VERSIONS
    assert offering(GAS) == ("31.3", "31.4", "31.6")


def test_special_rules_change_whom_units_belong_to():
    attached, own = theatre("20.3").types["8GA guns"], theatre("20.2").types["8GA guns"]
    assert (attached.formation, attached.independent, attached.army_level) == ("20g", True, False)
    assert (own.formation, own.army_level) == ("8ga", True)
    assert theatre("31.2").types["26LL infantry"].independent
    assert "26ll" not in theatre("31.2").majors
    assert theatre("31.6").parents["26ll"].shatter == 3


def test_the_lines_of_the_planning_roster_and_who_never_shatters():
    world = theatre("31.6")
    assert world.majors["39g"].regiments == ("112", "117", "120", "39t", "39dtb")
    steady = {id for id, parent in world.parents.items() if parent.shatter is None}
    assert steady == {"20dtb", "39dtb", "57dtb", "207"}
    assert theatre("31.4").majors["segf"].regiments == ("segf",)
    assert theatre("31.4").parents["segf"].shatter == 3


def test_bridges_that_start_blown():
    assert {(2902, 3003), (5412, 5413)} <= theatre("20.2").blown
    assert (5711, 5812) not in theatre("20.2").blown
    world = theatre("20.3")
    standing = set(world.board.bridges) - world.blown
    assert all("main river" in world.board.hexside(*pair) for pair in standing)
    assert {pair for pair in standing if pair[0] < 5000} == {(3215, 3314), (3315, 3415)}
    assert {(5210, 5211), (5722, 5823)} <= standing
    assert (5030, 5130) in world.blown


@pytest.mark.parametrize(
    ("case", "inside", "road"),
    [
        ("20.4", lambda world: world.contingents[-1].areas[0], "B26 west"),
        ("31.1", lambda world: world.area(world.scenario.victory.awards[4].area), "A3"),
    ],
)
def test_an_area_south_of_a_road_is_bounded_by_it(case, inside, road):
    world = theatre(case)
    area, line = inside(world), set(world.board.named(road))
    border = {near for hex in area for near in world.board.neighbours(hex)} - area
    assert 7017 in area
    assert area.isdisjoint(line)
    assert border - line <= (set(range(4101, 4120)) if case == "20.4" else set())


@pytest.mark.parametrize("case", CASES)
def test_every_hint_can_be_followed(case):
    world = theatre(case)
    for contingent in world.contingents:
        force = contingent.force
        assert list(contingent.posts.values()) == [tuple(read_hexes(at)) for at in force.posts.values()], (
            force
        )
        assert contingent.posts.keys() == (contingent.steps.keys() if contingent.areas else set())
        assert list(contingent.via) == read_hexes(force.via)
    for stage in world.setup:
        if stage.do in ("demolish", "bridge"):
            pairs = world.suggested_hexsides(stage)
            assert len(pairs) == len(stage.suggested.split()) > 0
            assert set().union(*pairs) <= world.area(stage.area or "anywhere")
            assert stage.do == "demolish" or set(pairs).isdisjoint(world.board.bridges)
        elif stage.do == "mines":
            empty = world.area(stage.suggested) & world.area(stage.area) - suggested(world).keys()
            assert len(empty) > stage.count + stage.dummies


@pytest.mark.parametrize("case", CASES)
def test_the_suggested_set_up_is_legal(case):
    world = theatre(case)
    stacks, grid = suggested(world), world.board.grid
    placed = [(hex, *counter) for hex, stack in stacks.items() for counter in stack]
    for stack in stacks.values():
        assert sum(count for _, _, count in stack) <= 10
        assert len({kind.nation for _, kind, _ in stack}) == 1
        assert len({kind.parent for _, kind, _ in stack if kind.side == PACT}) <= 1
    for kind, used in Counter(kind for _, _, kind, _ in placed).items():
        later = any(kind.key in c.steps for c in world.contingents if not c.areas)
        assert used + later <= len(kind.ids), kind
    for hex, contingent, kind, count in placed:
        enemies = [at for at, other, _, _ in placed if other.side != kind.side]
        assert not contingent.force.clear_of_enemy or min(grid.distance(hex, at) for at in enemies) > 1, hex
        assert contingent.exactly.get(kind.key, count) == count
        if limit := contingent.force.near_headquarters:
            hqs = [at for at, _, other, _ in placed if other.brigade_hq and other.nation == kind.nation]
            assert min(grid.distance(hex, at) for at in hqs) <= limit
    assert not any(world.area(c.force.appear) & stacks.keys() for c in world.contingents)


@pytest.mark.parametrize("case", CASES)
def test_suggested_brigades_and_regiments_are_in_command_and_together(case):
    world = theatre(case)
    placed = [(hex, kind) for hex, stack in suggested(world).items() for _, kind, _ in stack]
    distance = world.board.grid.distance
    for hex, kind in placed:
        hqs = [(at, hq) for at, hq in placed if hq.hq and kind.parent and hq.formation == kind.formation]
        assert not hqs or any(distance(hex, at) <= hq.range for at, hq in hqs), (kind, hex)
        if kind.side == PACT and kind.parent and not kind.airmobile:
            regiment = [at for at, other in placed if other.parent == kind.parent]
            assert any(all(distance(lead, at) <= 3 for at in regiment) for lead in regiment), kind
