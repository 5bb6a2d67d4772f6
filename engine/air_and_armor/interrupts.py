"""The questions that standing orders can answer. The first policy of each is its default."""

from collections.abc import Sequence

from engine.air_and_armor.situation import Situation
from engine.core.decisions import END, Words
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import Hex, label, parse_hex
from engine.core.standing import ASK, Interrupt, StandingOrders

_ASK = {ASK: "ask me"}
_FIRE = {"fire": "everyone fires", "hold": "hold fire", **_ASK}

STOPS = Interrupt(
    "stops",
    "10.1",
    "When the enemy attacks",
    {"quick": "never stop", "careful": "stop once to react and aim, and again to retreat"},
)
REACTION = Interrupt(
    "reaction",
    "12.17",
    "Who reacts",
    {
        "pays": "those whose arrival should pay",
        "city": "the nearest stack, and only into a city",
        "always": "all who can",
        "never": "nobody",
        **_ASK,
    },
)
GUNS = Interrupt(
    "guns",
    "13.31",
    "Artillery in defense",
    {"enough": "enough to destroy the largest stack", "all": "all that can", "none": "none", **_ASK},
)
DEFENSE = Interrupt("defense", "11.82", "Defensive fire", _FIRE)
RETREAT = Interrupt(
    "retreat",
    "11.51",
    "Hit in the objective",
    {"wise": "retreat if it saves steps", "always": "retreat", "never": "stand", **_ASK},
)
INFILTRATION = Interrupt("infiltration", "11.84", "Infiltration fire", _FIRE)
PURSUIT = Interrupt("pursuit", "11.85", "Retreat fire", _FIRE)
ATTACK = Interrupt("attack", "11.81", "Offensive fire", _FIRE)
SUPPORT = Interrupt(
    "support",
    "13.31",
    "Artillery in an attack",
    {**_ASK, "enough": "enough to clear the objective", "all": "all that can", "none": "none"},
)
LOSSES = Interrupt(
    "losses",
    "11.55",
    "Which enemy steps are lost",
    {"most": "as many as can be", "strongest": "those with the most firepower", **_ASK},
)
POSITION = Interrupt(
    "position",
    "17.3",
    "Leaving an improved position",
    {"retreat": "remove it on a retreat", "empty": "remove it if left empty", "keep": "keep it", **_ASK},
)
STACKING = Interrupt(
    "stacking",
    "9.24",
    "A stack with masked units",
    {"best": "most fire on top", "keep": "as it lies", **_ASK},
)
ENTRY = Interrupt(
    "entry", "19.28", "Blocked enemy reinforcements", {"farthest": "enter farthest from my units", **_ASK}
)
HEADQUARTERS = Interrupt(
    "headquarters",
    "5.42",
    "A lost HQ",
    {"safest": "returns farthest from the enemy", "wait": "waits", **_ASK},
)
ABORT = Interrupt(
    "abort",
    "24.22",
    "Airmobile steps turned back",
    {"weakest": "the weakest, and with no spare counter their whole unit", **_ASK},
)
LANDING = Interrupt("landing", "30.12", "After flak at take-off", {"ordered": "land as ordered", **_ASK})
DECONTAMINATION = Interrupt(
    "decontamination", "27.43", "Decontamination", {"largest": "the largest stacks", "none": "none", **_ASK}
)
FORTIFY = Interrupt(
    "fortify",
    "20.5",
    "Improved positions in Bookkeeping",
    {**_ASK, "nearest": "under the units nearest the enemy", "none": "none"},
)
JAMMING = Interrupt(
    "jamming",
    "22.22",
    "Maneuver jamming",
    {
        "spare": "with every asset but the last of several",
        "all": "with every asset",
        "never": "never",
        **_ASK,
    },
)
COMBAT_JAMMING = Interrupt(
    "combat-jamming", "22.32", "Combat jamming", {**_ASK, "always": "whenever an HQ can", "never": "never"}
)
_FLY = {"standoff": "every ready step, in standoff mode", "gunnery": "every ready step, in gunnery mode"}
HELICOPTERS = Interrupt("helicopters", "23.22", "A helicopter in defense", {"none": "none", **_FLY, **_ASK})
GUNSHIPS = Interrupt("gunships", "23.23", "A helicopter in an attack", {**_ASK, **_FLY, "none": "none"})
FLAK = Interrupt("flak", "24.13", "Flak", {"full": "at full strength, at the largest target", **_ASK})
DISRUPTION = Interrupt(
    "disruption",
    "25.61",
    "Hit by a fire strike",
    {"wise": "be disrupted if it saves a step", "always": "be disrupted", "never": "stand", **_ASK},
)
CASUALTIES = Interrupt(
    "casualties",
    "25.62",
    "Own losses to a blind strike",
    {"fewest": "fewest steps, HQs and guns last", **_ASK},
)

INTERRUPTS = (
    STOPS, REACTION, GUNS, DEFENSE, RETREAT, INFILTRATION, PURSUIT, ATTACK, SUPPORT, LOSSES, POSITION,
    STACKING, ENTRY, HEADQUARTERS, JAMMING, COMBAT_JAMMING, HELICOPTERS, GUNSHIPS, FLAK, DISRUPTION,
    CASUALTIES, FORTIFY, ABORT, LANDING, DECONTAMINATION,
)  # fmt: skip


def policy_at(at: Situation, side: Side, interrupt: Interrupt, hex: Hex, unit: str = "") -> str:
    """The most particular order: for that unit at that hex, for the unit, for the hex, or in general."""
    return at.policy(side, interrupt, f"{label(hex)} {unit}", unit, label(hex))


def asks(at: Situation, side: Side, interrupt: Interrupt, hex: Hex, units: Sequence[str] = ()) -> bool:
    """Whether the side wants to be asked. Pass only units that the enemy can see to be concerned."""
    return any(policy_at(at, side, interrupt, hex, unit) == ASK for unit in units or [""])


def careful(at: Situation, side: Side, interrupt: Interrupt, hex: Hex) -> bool:
    """Whether the careful preset stops here: it yields to any order that is not the default."""
    usual = policy_at(at, side, interrupt, hex) == next(iter(interrupt.policies))
    return usual and at.policy(side, STOPS, label(hex)) == "careful"


class Standing(StandingOrders):
    """Adds orders for one unit at one hex: `standing reaction always 4120 1t1`."""

    usage = ("standing INTERRUPT POLICY [UNIT | HEX [UNIT]]",)

    def choices(self, words: Words) -> Sequence[str]:
        if len(words) == 4 and parse_hex(words[3]):
            return [END, *(subject for subject in self.subjects if not parse_hex(subject))]
        return super().choices(words)

    def refusal(self, words: Words) -> Refusal | None:
        if len(words) != 5:
            return super().refusal(words)
        named = words[4] in self.choices(words[:4])
        return super().refusal(words[:4]) or (None if named else self.misread())
