"""Finding what makes no sense in a kit, before a game is begun with it."""

from collections import Counter
from itertools import pairwise
from typing import TYPE_CHECKING

from engine.air_and_armor.kit import HEX_TERRAIN, RIVERS, ROADS, ROWS, Charts, Kit
from engine.air_and_armor.scenario import NATO, PACT, PRE_GAME, SIDE_NAMES, Army, Award, Stage
from engine.core.decisions import word
from engine.core.errors import DataError
from engine.core.vetting import need_area, need_edge, need_few_counters, need_names, need_rows, need_terrain

if TYPE_CHECKING:
    from engine.air_and_armor.theatre import Contingent, Theatre

STACK = 10  # steps (9.1)


def vet_kit(kit: Kit) -> None:
    """What can be checked before anything is looked up."""
    formations = kit.counters.formations.values()
    need_few_counters(sum(line.counters for toe in formations for line in toe.units.values()))
    _vet_charts(kit.charts)
    scenario, counters = kit.scenario, kit.counters
    for nation, rows in kit.charts.air_calls.items():
        need_names(f"{nation} aircraft", (row.aircraft for row in rows), counters.aircraft.get(nation, {}))
    if tuple(army.name for army in scenario.sides) != SIDE_NAMES:
        raise DataError("the sides must be Pact and NATO, in that order.")
    if scenario.last_turn > len(kit.charts.track):
        raise DataError(f"the Game-Turn Track ends with turn {len(kit.charts.track)}.")
    for scale in filter(None, (scenario.victory.scale, scenario.standard.scale if scenario.standard else ())):
        if any(low.lead >= high.lead for low, high in pairwise(scale)):
            raise DataError("the levels of a victory scale must rise.")
    for side, army in enumerate(scenario.sides):
        own = {
            name: toe for name, toe in counters.formations.items() if (toe.nation == "WP") == (side == PACT)
        }
        named = (*army.alert, *army.attached, *army.independent, *army.shared_artillery)
        need_names(f"{army.name} formation", named, own)
        need_names(
            "division", army.attached.values(), [n for n, toe in own.items() if toe.kind == "division"]
        )
        _vet_support(kit, army)


def _vet_charts(charts: Charts) -> None:
    for name, needed in ROWS.items():
        need_rows(name, getattr(charts, name), needed)
    banded = ("results", "maneuver_jamming", "combat_jamming", "anti_aircraft", "chemical")
    tables = {name: getattr(charts, name) for name in banded}
    tables |= {f"air_calls.{nation}": rows for nation, rows in charts.air_calls.items()}
    for name, rows in tables.items():
        if not rows or any(low.roll >= high.roll for low, high in pairwise(rows)):
            raise DataError(f"the chart {name} needs rows in rising order of `roll`.")
    if any(charts.terrain[kind].cost == 0 for kind in (*HEX_TERRAIN, *ROADS)):
        raise DataError("a hex or a road must cost at least a quarter of a point.")


def _vet_support(kit: Kit, army: Army) -> None:
    pact = army.name == "Pact"
    helicopters = [name for name, each in kit.counters.helicopters.items() if (each.nation == "WP") == pact]
    for support in army.support:
        need_names(f"{army.name} helicopter", support.helicopters, helicopters)
        for nation in (*support.air, *support.mines, *support.adm):
            if (nation == "WP") != pact:
                raise DataError(f"{army.name} cannot have {nation} points.")
        if support.turn and not kit.scenario.first_turn <= support.turn <= kit.scenario.last_turn:
            raise DataError(f"{army.name} has support on turn {support.turn}, which is not played.")


def vet_scenario(theatre: "Theatre") -> None:
    need_terrain(theatre.board, (*HEX_TERRAIN, "hill"), (*RIVERS, "bridge", *ROADS))
    _vet_counters(theatre)
    for side, army in enumerate(theatre.armies):
        if not any(major.side == side and major.kind != "battalion" for major in theatre.majors.values()):
            raise DataError(f"{army.name} needs a {'brigade' if side == NATO else 'division'} to activate.")
        need_names("division in play", map(word, army.attached.values()), theatre.majors)
        if army.exit:
            need_edge(theatre.board, army.exit)
    for contingent in theatre.contingents:
        try:
            _vet_place(theatre, contingent)
            _vet_steps(theatre, contingent)
        except DataError as error:
            raise DataError(f"a force of {contingent.force.formation[:40]}: {error}") from None
    _vet_choices(theatre)
    for stage in theatre.setup:
        _vet_stage(theatre, stage)
    for award in theatre.scenario.victory.awards:
        _vet_award(theatre, award)


def _vet_counters(theatre: "Theatre") -> None:
    for id, times in Counter(id for kind in theatre.types.values() for id in kind.ids).items():
        if times > 1:
            raise DataError(f"two counters have the id {id!r}.")
    for kind in theatre.types.values():
        if kind.parent in theatre.parents and theatre.parents[kind.parent].formation != kind.formation:
            raise DataError(f"two formations or regiments are called {kind.parent!r}.")
        steps = sum(contingent.steps.get(kind.key, 0) for contingent in theatre.contingents)
        if steps > kind.most_steps * len(kind.ids):
            raise DataError(f"{steps} steps of {kind.key} do not fit on its counters.")


def _vet_place(theatre: "Theatre", contingent: "Contingent") -> None:
    force, scenario = contingent.force, theatre.scenario
    stages = {(s.do, s.name) for s in theatre.setup if s.side == SIDE_NAMES[contingent.side]}
    ways = (force.area, force.areas, force.enter, force.appear, force.by_air and not force.area)
    if sum(map(bool, ways)) != 1:
        raise DataError("it needs one of `area`, `areas`, `enter`, `by_air` and `appear`.")
    if contingent.areas:
        for text in filter(None, (force.area, *force.areas)):
            if STACK * len(need_area(theatre.board, text)) < sum(contingent.steps.values()):
                raise DataError(f"it does not fit in the area {text[:60]!r}.")
        if ("deploy", force.stage) not in stages:
            raise DataError(
                f"`setup` has no deploy stage{f' named {force.stage!r}' * bool(force.stage)} for it."
            )
    elif force.once_holding:
        if not need_area(theatre.board, force.once_holding) <= theatre.cities:
            raise DataError("`once_holding` takes city hexes only.")
    elif force.turn == PRE_GAME:
        if ("march", "") not in stages:
            raise DataError("it enters on turn 0, but `setup` has no march stage for it.")
    elif not scenario.first_turn <= force.turn <= scenario.last_turn:
        raise DataError(f"it arrives on turn {force.turn}, which is not played.")
    if force.near_headquarters and not _has_brigade_hq(theatre, contingent):
        raise DataError("`near_headquarters` needs a brigade HQ of its nationality to set up in its stage.")
    if force.enter:
        need_edge(theatre.board, force.enter)
        if not contingent.entries:
            raise DataError(f"there is no road hex in {force.enter[:60]!r} to enter by.")
    if force.appear and (
        len(need_area(theatre.board, force.appear)) > 1 or sum(contingent.steps.values()) > STACK
    ):
        raise DataError(f"`appear` takes one hex, and at most {STACK} steps.")


def _has_brigade_hq(theatre: "Theatre", contingent: "Contingent") -> bool:
    nation, stage = theatre.types[next(iter(contingent.steps))].nation, contingent.force.stage
    free = (
        c for c in theatre.contingents if c.areas and c.force.stage == stage and not c.force.near_headquarters
    )
    kinds = (theatre.types[key] for other in free for key in other.steps)
    return any(kind.brigade_hq and kind.nation == nation for kind in kinds)


def _vet_steps(theatre: "Theatre", contingent: "Contingent") -> None:
    types, steps = theatre.types, contingent.steps
    if contingent.force.by_air and not all(types[key].airmobile for key in steps):
        raise DataError("only airmobile units can come by air.")
    for count, among in contingent.cuts:
        if not contingent.areas or count > sum(steps.get(key, 0) for key in set(among)):
            raise DataError(f"it does not set up with {count} steps to cut from {', '.join(among)}.")
    cut = [key for _, among in contingent.cuts for key in among]
    if len(set(cut)) < len(cut) or not contingent.exactly.keys().isdisjoint(cut):
        raise DataError("a unit may be in only one of `cuts`, and not in `exactly` as well.")
    for key in contingent.ew:
        if key not in steps or not types[key].hq:
            raise DataError(f"{key} is not one of its HQs, so it can have no EW asset.")
    for key, size in contingent.exactly.items():
        if key in steps and not (
            0 < size <= types[key].most_steps
            and steps[key] in range(size, size * len(types[key].ids) + 1, size)
        ):
            raise DataError(f"{key} cannot be made into units of exactly {size} steps.")


def _vet_choices(theatre: "Theatre") -> None:
    rivals = Counter((c.side, c.force.areas) for c in theatre.contingents if c.force.alone)
    if any(count > len(areas) for (_, areas), count in rivals.items()):
        raise DataError("forces that set up `alone` need at least one of `areas` each.")
    for key, kind in theatre.types.items():
        forces = [c for c in theatre.contingents if c.areas and key in c.steps]
        needed = sum(-(-c.steps[key] // (c.exactly.get(key) or kind.most_steps)) for c in forces)
        if needed > len(kind.ids) or len({c.force.stage for c in forces}) > 1:
            raise DataError(f"the forces that set up with {key} need a counter each, and the same stage.")


def _vet_stage(theatre: "Theatre", stage: Stage) -> None:
    if stage.do == "plan" and stage.side != "Pact":
        raise DataError("only the Pact can have a plan stage.")
    if stage.do in ("mines", "bridge"):
        need_area(theatre.board, stage.area or "anywhere")
    theatre.ids(stage.alert)
    if stage.do in ("demolish", "bridge"):
        theatre.suggested_hexsides(stage)
    else:
        theatre.area(stage.suggested)


def _vet_award(theatre: "Theatre", award: Award) -> None:
    theatre.ids(award.formations)
    theatre.hexsides(award.reach)
    if award.count == "steps in" or award.area:
        need_area(theatre.board, award.area)
    if award.count == "hexes held" and not theatre.area(award.area or "anywhere") & theatre.cities:
        raise DataError(f"the area {award.area[:60]!r} holds no city hex to be held.")
    if award.line:
        need_area(theatre.board, award.line)
    if award.count == "steps exited" and not theatre.armies[theatre.side(award.of)].exit:
        raise DataError(f"{award.of} steps score for exiting, but that side has no `exit`.")
    if award.decisive and award.when == "each":
        raise DataError('a decisive award needs when = "any" or "none".')
    if award.at_once and not (award.decisive and (award.count, award.when) == ("steps exited", "any")):
        raise DataError('`at_once` is for a decisive award for any "steps exited".')
