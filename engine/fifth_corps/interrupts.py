"""The questions that standing orders can answer. The first policy of each is its default."""

from engine.core.eyes import Side
from engine.core.hexes import Hex, label
from engine.core.standing import ASK, Interrupt
from engine.fifth_corps.situation import Situation

_ASK = {ASK: "ask me"}

CHEMICALS = Interrupt(
    "chemicals",
    "11.4",
    "Chemicals in defense",
    {"wise": "from column 5 up, by a fresh unit", "never": "never", **_ASK},
)
GUNS = Interrupt(
    "guns",
    "11.2",
    "Indirect fire in defense",
    {"enough": "the fewest units that do the most good", "all": "all that can", "none": "none", **_ASK},
)
AIR_POINTS = Interrupt(
    "air",
    "14.13",
    "Air Points in defense",
    {"wise": "from column 5 up, the fewest that gain a column", "none": "none", **_ASK},
)
HELICOPTERS = Interrupt(
    "helicopters",
    "12.0",
    "Helicopters in defense",
    {"wise": "from column 5 up, one that gains a column and will survive", "never": "never", **_ASK},
)
INTERDICTION = Interrupt("interdiction", "14.2", "Air interdiction", {"none": "place no markers", **_ASK})
RETREAT = Interrupt(
    "retreat",
    "8.8",
    "A result of 2 or more",
    {"wise": "retreat no farther than is needed", "always": "retreat all the way", "never": "stand", **_ASK},
)
BATTERY = Interrupt(
    "battery",
    "11.55",
    "Hit by counterbattery fire",
    {"always": "retreat all the way", "never": "stand", **_ASK},
)
STACKING = Interrupt("stacking", "7.0", "An overstacked hex", {"worn": "lose the most worn unit", **_ASK})

CHEMICAL_TURN = Interrupt(
    "chemical-turn",
    "36.52",
    "Your one turn of chemicals",
    {"last": "the last turn", "next": "the next that is allowed", **_ASK},
)

NUCLEAR_FIRE = Interrupt("nuclear", "24.5", "The Pact's nuclear attacks", {**_ASK, "none": "fire none"})
# Asking is the default because a turn in which NATO is not asked is seen to have no plots.
PLOTS = Interrupt(
    "plots",
    "24.4",
    "NATO's nuclear plots and demolitions",
    {**_ASK, "none": "make none, as the Pact can tell"},
)

INTERRUPTS = (
    CHEMICAL_TURN,
    CHEMICALS,
    GUNS,
    AIR_POINTS,
    HELICOPTERS,
    INTERDICTION,
    RETREAT,
    BATTERY,
    STACKING,
    NUCLEAR_FIRE,
    PLOTS,
)


def policy_at(at: Situation, side: Side, interrupt: Interrupt, hex: Hex) -> str:
    """The most particular order: for one of the side's units in the hex, for the hex, or in general."""
    return at.policy(side, interrupt, *(unit.id for unit in at.at(hex) if unit.side == side), label(hex))
