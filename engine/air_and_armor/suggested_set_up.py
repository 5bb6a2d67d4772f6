"""The suggested deployment. Its hexes are the scenario's, and its secrets are drawn afresh."""

from functools import partial
from random import Random

from msgspec import msgpack

from engine.air_and_armor.counters import shares
from engine.air_and_armor.reorganization import dummies_left
from engine.air_and_armor.set_up_limits import (
    cuts_left,
    members,
    open_areas,
    place_refusal,
    places,
    strays,
    to_set_up,
)
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.stacking import LIMIT
from engine.air_and_armor.state import State, Unit
from engine.core.hexes import NOWHERE, Hex, label

_BLUFFS = 0.5  # the chance that a unit which could leave a dummy does so, while markers last
_DECOYS = ("armor", "cavalry", "mech", "infantry")


def suggest(view: Situation, stage: int, rng: Random) -> list[str]:
    """Orders that finish the deployment, and leave alone what the player has placed if they can."""
    draft = _Draft(view, stage, rng)
    if draft.complete():
        return draft.orders
    draft = _Draft(view, stage, rng)
    draft.recall([unit for unit in to_set_up(draft.at, stage) if unit.hex])
    draft.complete()
    return draft.orders


class _Draft:
    """Orders, and a copy of the view as it will be once they are given."""

    def __init__(self, view: Situation, stage: int, rng: Random) -> None:
        self.at = Situation(
            view.theatre, view.options, msgpack.decode(msgpack.encode(view.state), type=State)
        )
        self.stage, self.rng = stage, rng
        self.orders: list[str] = []
        self.posts: dict[str, Hex] = {}

    def complete(self) -> bool:
        self._delete()
        self.recall(strays(self.at, self.stage))
        waiting = self._waiting()
        bluffs = self._bluffs(waiting)
        for unit in waiting:
            self._divide(unit, unit.id in bluffs)
        # Those that are measured from an HQ go last (31.33).
        last = sorted(self._waiting(), key=lambda unit: self.at.contingent(unit).force.near_headquarters)
        return all(map(self._place, last)) and not strays(self.at, self.stage)

    def recall(self, units: list[Unit]) -> None:
        self.orders += [f"recall {unit.id}" for unit in units]
        self.at.put(units, NOWHERE)

    def _waiting(self) -> list[Unit]:
        return [unit for unit in to_set_up(self.at, self.stage) if not unit.hex]

    def _delete(self) -> None:
        at = self.at
        for debt in cuts_left(at, self.stage):
            force = members(at, at.theatre.contingents[debt.force])
            steps = [unit.id for unit in force if at.type(unit).key in debt.among for _ in range(unit.steps)]
            drawn = self.rng.sample(steps, debt.steps)
            for id in sorted(set(drawn)):
                self.orders.append(f"delete {id} {drawn.count(id)}")
                at.units[id].steps -= drawn.count(id)
                if not at.units[id].steps:
                    at.remove(at.units[id])

    def _free_posts(self, unit: Unit) -> list[Hex]:
        """The hints for its type that none of its fellows has taken."""
        at, contingent = self.at, self.at.contingent(unit)
        fellows = [each for each in members(at, contingent) if at.type(each) is at.type(unit)]
        taken = {each.hex or self.posts.get(each.id) for each in fellows}
        return [hex for hex in contingent.posts.get(at.type(unit).key, ()) if hex not in taken]

    def _bluffs(self, waiting: list[Unit]) -> list[str]:
        able = [u.id for u in waiting if self.at.type(u).kind in _DECOYS and len(self._free_posts(u)) > 1]
        self.rng.shuffle(able)
        markers = dummies_left(self.at, waiting[0].side) if waiting else 0
        return [id for id in able if self.rng.random() < _BLUFFS][:markers]

    def _divide(self, unit: Unit, bluff: bool) -> None:
        """Share a counter's steps among its posts. The enemy hears of the same splits whatever is drawn."""
        at, kind, posts = self.at, self.at.type(unit), self._free_posts(unit)
        fellows = [each for each in self._waiting() if each.force == unit.force and at.type(each) is kind]
        if len(fellows) > 1 or kind.key in at.contingent(unit).exactly or unit.dummy:
            self.posts |= dict(zip([unit.id], posts, strict=False))
            return
        counters = [unit.id, *at.spares(kind)][: max(1, min(len(posts), unit.steps))]
        self.posts |= dict(zip(counters, posts, strict=False))
        if len(counters) == 1:
            return
        first, *others = self._parts(unit, posts[: len(counters)], bluff)
        for id, steps in zip(counters[1:], others, strict=True):
            swap = not first and id == counters[-1]
            self.orders.append(
                f"split {unit.id} {steps} {id}" if steps and not swap else f"dummy {unit.id}{' swap' * swap}"
            )
            at.add(Unit(id, unit.side, steps, force=unit.force, dummy=not steps))
        unit.steps, unit.dummy = first, not first

    def _parts(self, unit: Unit, posts: list[Hex], bluff: bool) -> list[int]:
        """Even shares, with some steps moved about. One post may be left with none, for a dummy."""
        at, rng = self.at, self.rng
        parts = shares(unit.steps, len(posts))
        if at.type(unit).kind not in _DECOYS:
            return parts
        roomy = [index for index, hex in enumerate(posts) if self._has_room(unit, hex)]
        rng.shuffle(roomy)
        if len(roomy) < 2:
            return parts
        empty, near = roomy[-1], at.near(1 - unit.side)
        # A dummy would be found out next to the enemy, and would hold no city.
        if bluff and posts[empty] not in near and posts[empty] not in at.theatre.cities:
            roomy.pop()
            for _ in range(parts[empty]):
                parts[rng.choice(roomy)] += 1
            parts[empty] = 0
        for _ in roomy:
            giver = rng.choice(roomy)
            if parts[giver] > 1:
                parts[giver] -= 1
                parts[rng.choice(roomy)] += 1
        return parts

    def _has_room(self, unit: Unit, hex: Hex) -> bool:
        """Whether all of a unit's steps would fit at a post, beside the others that are meant for it."""
        at, key = self.at, self.at.type(unit).key
        load = sum(
            max(shares(contingent.steps[other], len(posts)))
            for contingent in at.theatre.contingents
            for other, posts in contingent.posts.items()
            if hex in posts and other != key
        )
        return load + unit.steps <= LIMIT

    def _place(self, unit: Unit) -> bool:
        """At its post, or as near to it as the rules allow."""
        at = self.at
        if (post := self.posts.get(unit.id)) and not place_refusal(at, unit, post):
            return self._put(unit, post)
        area = sorted(frozenset[Hex]().union(*open_areas(at, unit)))
        if not area:
            return False
        friends = [each.hex for each in members(at, at.contingent(unit)) if each.hex]
        post = post or self.rng.choice(friends or area)
        if post not in area or place_refusal(at, unit, post):
            post = min(sorted(places(at, unit)), key=partial(at.grid.distance, post), default=NOWHERE)
        return bool(post) and self._put(unit, post)

    def _put(self, unit: Unit, hex: Hex) -> bool:
        self.at.put([unit], hex)
        self.orders.append(f"place {unit.id} {label(hex)}")
        return True
