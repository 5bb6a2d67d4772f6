"""What a fire should do, on what the side knows."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from engine.air_and_armor import firepower
from engine.air_and_armor.firepower import Toll, direct_share, firing_hexes
from engine.air_and_armor.movement import Route
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.stacking import best_order, others_in, outsiders, unmasked
from engine.air_and_armor.state import Unit
from engine.air_and_armor.view import SideView
from engine.core.hexes import Hex, label

LINE = 80  # the narrowest screen


def hits_text(view: SideView, strength: int, toll: Toll | None = None) -> str:
    if not strength:
        return "no fire"
    spread = firepower.hit_spread(view, strength)
    text = f"strength {strength}, {min(spread)}-{max(spread)} hits"
    if not (toll and toll.steps):
        return text
    guessed = any(unit.veiled for unit in toll.units.values())
    return f"{text}, {toll.expected(strength):.1f} kills{' (on a guess)' * guessed}"


def objective_toll(view: SideView, side: int, target: Sequence[Hex]) -> Toll | None:
    enemies = [unit for unit in view.at(target[0]) if unit.side != side] if len(target) == 1 else []
    return Toll(view, enemies, target[0], True) if enemies else None


def fire_from(at: Situation, posts: Mapping[str, Hex], hex: Hex, target: Sequence[Hex]) -> float:
    """What a group with these posts could fire out of one hex, less the steps that would be masked (9.2)."""
    staying = [unit for unit in at.at(hex) if posts.get(unit.id, hex) == hex]
    coming = (at.units[id] for id, post in posts.items() if post == hex != at.units[id].hex)
    stack = [replace(u, active=u.id in posts, shot=u.shot and u.hex == hex) for u in (*staying, *coming)]
    free = unmasked(at, best_order(at, stack))
    armed = (unit for unit in stack if unit.active and not at.type(unit).hq)
    return sum(direct_share(at, at.units[unit.id], free[unit.id], target, hex).strength for unit in armed)


def attack_text(view: SideView, posts: Mapping[str, Hex], target: Sequence[Hex]) -> str:
    """The direct fire of units in `posts`, and the worst that the enemy beside them can send back."""
    near = {id: hex for id, hex in posts.items() if hex in firing_hexes(view, target)}
    if not near:
        return "Nobody is in place to fire."
    units = [view.units[id] for id in near]
    strength = int(sum(fire_from(view, posts, hex, target) for hex in set(near.values())))
    answers = {hex: _answer(view, [u for u in units if near[u.id] == hex], hex) for hex in near.values()}
    worst = max(answers, key=lambda hex: answers[hex][0])
    ours = hits_text(view, strength, objective_toll(view, units[0].side, target))
    effects = hits_text(view, *answers[worst]).split(", ")[1:]
    theirs = [f"{answers[worst][0]}+guns", *effects]  # what he may call on is not known
    whole, brief = (f"Fire: {ours}. Theirs: {', '.join(parts)}." for parts in (theirs, theirs[::2]))
    # Their kills matter more than their hits.
    return next((text for text in (whole, brief) if len(text) <= LINE), brief.replace("on a guess", "guess"))


def _answer(view: SideView, stack: list[Unit], hex: Hex) -> tuple[int, Toll]:
    enemies = firepower.firers(view, 1 - stack[0].side, "defensive", [hex])
    strength = firepower.total(direct_share(view, unit, view.strength(unit), [hex]) for unit in enemies)
    return strength, Toll(view, stack, hex, False)


def risks_text(view: SideView, route: Route) -> str:
    """7.2, 9.2, 26.3, 27.34, 29.24."""
    enemy = 1 - route.stack[0].side
    fires = {hex: firepower.infiltration_strength(view, enemy, hex) for hex in route.fire}
    lost = sum(Toll(view, route.stack, hex, False).expected(fires[hex]) for hex in route.fire)
    listed = ", ".join(f"{label(hex)} ({strength})" for hex, strength in fires.items())
    party = [*route.stack, *route.joining]
    masks = outsiders(view, [*others_in(view, route.path[-1], party), *party])
    risks = {
        f"Infiltration fire in {listed}: about {lost:.1f} steps.": fires,
        "It leaves an interdicted hex.": route.interdicted,
        "It ends in mines.": route.mined,
        "It is contaminated.": route.contaminated,
        "Some there will be masked.": masks,
    }
    return " ".join(text for text, holds in risks.items() if holds)
