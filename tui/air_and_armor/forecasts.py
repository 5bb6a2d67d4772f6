"""What a fire should do, on what the side knows."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.air_and_armor import firepower, return_fire
from engine.air_and_armor.firepower import Toll, direct_share, firing_hexes
from engine.air_and_armor.movement import Route
from engine.air_and_armor.return_fire import ReturnFire
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.stacking import best_order, others_in, outsiders, unmasked
from engine.air_and_armor.view import SideView
from engine.core.hexes import Hex, label
from tui.text import LINE


class Forecast(NamedTuple):
    """One fire, in the parts from which a longer or a shorter line is made."""

    strength: int
    hits: str = ""
    kills: str = ""
    guessed: bool = False  # the target's steps are not known

    def text(self, hits: bool = True, guess: str = "on a guess", word: str = "strength ") -> str:
        """The hits are left out only in favour of the kills."""
        if not self.strength:
            return "no fire"
        parts = f"{word}{self.strength}", self.hits * (hits or not self.kills), self.kills
        return ", ".join(filter(None, parts)) + f" ({guess})" * self.guessed


def forecast(view: SideView, strength: int, toll: Toll | None = None) -> Forecast:
    spread = firepower.hit_spread(view, strength)
    hits = f"{min(spread)}-{max(spread)} hits"
    if not (toll and toll.steps):
        return Forecast(strength, hits)
    guessed = any(unit.veiled for unit in toll.units.values())
    return Forecast(strength, hits, f"{toll.expected(strength):.1f} kills", guessed)


def hits_text(view: SideView, strength: int, toll: Toll | None = None) -> str:
    return forecast(view, strength, toll).text()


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
    """The direct fire of units in `posts`, and the worst that the enemy can send back: all that fits."""
    hexes = set(posts.values()).intersection(firing_hexes(view, target))
    if not hexes:
        return "Nobody is in place to fire."
    side = view.units[next(iter(posts))].side
    strength = int(sum(fire_from(view, posts, hex, target) for hex in hexes))
    ours = forecast(view, strength, objective_toll(view, side, target))
    theirs = _return_texts(view, return_fire.worst(view, posts, target, hexes))
    wordings = (
        ours.text(),
        ours.text(guess="guess"),
        ours.text(hits=False, guess="guess"),
        ours.text(hits=False, guess="guess", word=""),
    )
    texts = [f"Fire: {own}. Theirs: {other}." for own in wordings for other in theirs]
    return next((text for text in texts if len(text) <= LINE), texts[-1])


def _return_texts(view: SideView, fire: ReturnFire) -> tuple[str, str]:
    """The longer wording, and the shorter."""
    if fire.most == fire.least:
        direct = forecast(view, fire.least, fire.toll)
        return direct.text(word=""), direct.text(hits=False, word="")
    means = "+".join(["guns"] * bool(fire.guns) + ["helos"] * bool(fire.helicopter))
    least, most = (f"{fire.toll.expected(strength):.1f}" for strength in (fire.least, fire.most))
    kills = f"{least}-{most} kills" if least != most else f"{most} kills"
    return (
        f"{fire.least}, up to {fire.most} with {means}, {kills}",
        f"{fire.least}-{fire.most} with {means}, {kills}",
    )


def risks_text(view: SideView, route: Route) -> str:
    """7.2, 9.2, 26.3, 27.34, 29.24."""
    enemy = 1 - route.stack[0].side
    fires = {hex: firepower.infiltration_strength(view, enemy, hex) for hex in route.fire}
    lost = sum(Toll(view, route.stack, hex, False).expected(fires[hex]) for hex in route.fire)
    listed = ", ".join(f"{label(hex)} ({strength})" for hex, strength in fires.items())
    party = [*route.stack, *route.joining]
    lost = min(lost, sum(unit.steps for unit in party))
    masks = outsiders(view, [*others_in(view, route.path[-1], party), *party])
    risks = {
        f"Infiltration fire in {listed}: about {lost:.1f} steps.": fires,
        "It leaves an interdicted hex.": route.interdicted,
        "It ends in mines.": route.mined,
        "It is contaminated.": route.contaminated,
        "Some there will be masked.": masks,
    }
    return " ".join(text for text, holds in risks.items() if holds)
