"""Combat support: what the scenario has given each side so far, and what is left of it."""

from typing import Literal, NamedTuple

from engine.air_and_armor.scenario import NATIONS, Nation, Support
from engine.air_and_armor.situation import Situation
from engine.core.eyes import Side

Kind = Literal["air", "mines", "adm", "persistent gas", "non-persistent gas", "transport"]

AIR_A_TURN = 3  # points, for each nationality (25.32)
SHARED = "NATO"  # mine points that any of its nationalities may spend


class Flight(NamedTuple):
    """The steps of one type of helicopter. Within a box of the display they are one pool (23.14)."""

    ready: int
    flying: int
    rearming: int
    lost: int


def _arrived(at: Situation, side: Side) -> list[Support]:
    given = at.theatre.armies[side].support if at.theatre.advanced else ()
    return [each for each in given if each.turn <= at.state.turn]


def level(at: Situation, side: Side, name: Literal["intelligence", "sam", "transport"]) -> int:
    return at.theatre.level(side, at.state.turn, name) if at.theatre.advanced else 0


def _given(support: Support, kind: Kind) -> dict[str, int]:
    if kind in ("air", "mines", "adm"):
        return dict(getattr(support, kind))
    return {"": support.persistent_gas if kind == "persistent gas" else support.non_persistent_gas}


def _account(kind: Kind, owner: str) -> str:
    return f"{kind} {owner}" if kind in ("air", "mines", "adm") else kind


def _balance(at: Situation, side: Side, kind: Kind, owner: str) -> int:
    if kind == "transport":
        given = level(at, side, kind)
    else:
        owner *= not kind.endswith("gas")
        given = sum(_given(each, kind).get(owner, 0) for each in _arrived(at, side))
    return max(0, given - at.state.tallies[side].spent.get(_account(kind, owner), 0))


def points_left(at: Situation, side: Side, kind: Kind, nation: str = "") -> int:
    shared = _balance(at, side, kind, SHARED) if kind == "mines" and nation != SHARED else 0
    return _balance(at, side, kind, nation) + shared


def spend(at: Situation, side: Side, kind: Kind, nation: str = "", points: int = 1) -> None:
    spent = at.state.tallies[side].spent
    for _ in range(points):
        shared = kind == "mines" and not _balance(at, side, kind, nation)
        account = _account(kind, SHARED if shared else nation)
        spent[account] = spent.get(account, 0) + 1


def air_left_this_turn(at: Situation, side: Side, nation: str) -> int:
    return AIR_A_TURN - at.state.tallies[side].air_called.get(nation, 0)


def call_air(at: Situation, side: Side, nation: str, points: int) -> int:
    """Spend air points. It returns how many were not there to spend: each costs a victory point (25.31)."""
    tally, held = at.state.tallies[side], min(points, points_left(at, side, "air", nation))
    spend(at, side, "air", nation, held)
    tally.air_called[nation] = tally.air_called.get(nation, 0) + points
    tally.overspent += points - held
    return points - held


def transport(at: Situation, side: Side) -> int:
    """The helicopter transport allowance (30.13), less what flak has taken from it (24.23)."""
    return points_left(at, side, "transport")


def transport_left(at: Situation, side: Side) -> int:
    return max(0, transport(at, side) - at.state.tallies[side].lifted)


def helicopters(at: Situation, side: Side) -> dict[str, Flight]:
    """The Helicopter Display (23.1)."""
    return at.recall(("helicopters", side), lambda: _display(at, side))


def _display(at: Situation, side: Side) -> dict[str, Flight]:
    tally, given = at.state.tallies[side], dict[str, int]()
    for support in _arrived(at, side):
        for name, steps in support.helicopters.items():
            given[name] = given.get(name, 0) + steps
    display = {}
    for name, steps in given.items():
        flying = sum(each.steps for each in at.state.sorties if (each.side, each.type) == (side, name))
        rearming, lost = tally.rearming.get(name, 0), tally.helicopters_lost.get(name, 0)
        if steps:
            display[name] = Flight(steps - flying - rearming - lost, flying, rearming, lost)
    return display


def ew(at: Situation, id: str) -> Literal["", "ready", "spent"]:
    """The EW asset of an HQ counter (22.11)."""
    kind, mark = at.theatre.type_of[id], at.state.ew.get(id)
    if not kind.hq or mark == "lost" or kind.key not in at.theatre.with_ew:
        return ""
    return "spent" if mark else "ready"


def acting_nation(at: Situation) -> Nation:
    return at.theatre.majors[at.state.acting].nation


def nations(at: Situation, side: Side) -> list[Nation]:
    return list(dict.fromkeys(kind.nation for kind in at.theatre.types.values() if kind.side == side))


def refit(at: Situation) -> None:
    """What the Bookkeeping Phase gives back (22.13, 23.13, 25.32, 30.13)."""
    at.state.ew = {id: mark for id, mark in at.state.ew.items() if mark == "lost"}
    for tally in at.state.tallies:
        tally.rearming, tally.air_called, tally.lifted = {}, {}, 0


def summary(at: Situation, side: Side) -> list[tuple[str, str]]:
    """A side's Combat Support Tracks, which are open to both players."""
    if not at.theatre.advanced:
        return []
    tally, arrived = at.state.tallies[side], _arrived(at, side)
    rows = [("Intelligence", str(level(at, side, "intelligence"))), ("SAM", str(level(at, side, "sam")))]
    for nation in nations(at, side):
        left, allowed = points_left(at, side, "air", nation), air_left_this_turn(at, side, nation)
        rows.append((f"{NATIONS[nation]} air points", f"{left} ({allowed} may be spent this turn)"))
    rows.append(("Air hits", str(tally.air_hits)))
    rows += [("Air points overspent", str(tally.overspent))] * bool(tally.overspent)
    for name, flight in helicopters(at, side).items():
        boxes = (f"{steps} {box}" for box, steps in flight._asdict().items() if steps or box == "ready")
        rows.append((name, ", ".join(boxes)))
    if level(at, side, "transport"):
        rows.append(("Transport", f"{transport_left(at, side)} of {transport(at, side)}"))
    kinds: dict[Kind, str] = {"mines": "mine points", "adm": "ADM points"}
    if at.theatre.gas:
        kinds |= {"persistent gas": "Persistent gas", "non-persistent gas": "Non-persistent gas"}
    for kind, name in kinds.items():
        for owner in dict.fromkeys(o for each in arrived for o, n in _given(each, kind).items() if n):
            rows.append((f"{NATIONS.get(owner, owner)} {name}".strip(), str(_balance(at, side, kind, owner))))
    assets = [f"{unit.id} {state}" for unit in at.of(side) if (state := ew(at, unit.id))]
    return [*rows, ("EW assets", ", ".join(assets) or "none")]


def arrivals(at: Situation, side: Side) -> list[str]:
    """What this turn adds to a side's combat support, in words."""
    news = []
    for support in at.theatre.support(side, at.state.turn) if at.theatre.advanced else ():
        levels = {"intelligence": support.intelligence, "SAM": support.sam, "transport": support.transport}
        news += [f"{name} {figure}" for name, figure in levels.items() if figure is not None]
        news += [f"{name} steps +{steps}" for name, steps in support.helicopters.items()]
        kinds: list[Kind] = ["air", "mines", "adm"]
        if at.theatre.gas:
            kinds += ["persistent gas", "non-persistent gas"]
        for kind in kinds:
            name = {"mines": "mine", "adm": "ADM"}.get(kind, kind)
            given = _given(support, kind).items()
            news += [f"{NATIONS.get(owner, owner)} {name} points +{n}".strip() for owner, n in given if n]
    return news
