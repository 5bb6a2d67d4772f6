"""Minimum cuts, against a search of every set of hexes."""

from itertools import combinations
from random import Random

from engine.core.cuts import cheapest_cut
from engine.core.paths import reach

HEXES = range(101, 109)
STARTS, ENDS = HEXES[:2], HEXES[-2:]


def parts(links, cut):
    starts = {hex: 0 for hex in STARTS if hex not in cut}
    return (
        reach(starts, lambda hex: [(to, 1) for to in links[hex] if to not in cut])
        .costs.keys()
        .isdisjoint(ENDS)
    )


def test_a_cut_breaks_every_way_and_none_is_cheaper():
    for seed in range(20):
        rng = Random(seed)
        links = {hex: rng.sample(HEXES, 3) for hex in HEXES}
        price = {hex: rng.randrange(9) for hex in HEXES}.get
        cut = cheapest_cut(links, STARTS, ENDS, price)
        others = (each for size in range(len(HEXES)) for each in combinations(HEXES, size))
        assert parts(links, cut)
        assert sum(map(price, cut)) == min(sum(map(price, each)) for each in others if parts(links, each))
