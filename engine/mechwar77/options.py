"""The optional rules, and the questions that standing orders can answer."""

from engine.core.briefing import Option
from engine.core.standing import Interrupt
from engine.mechwar77.scenario import Scenario

CUMULATIVE_CB = "cumulative-counterbattery"
LIMITED_INTELLIGENCE = "limited-intelligence"
HOLD_FIRE = "hold-fire"
WIDE_SMOKE = "wide-smoke"
MOUNTED_FIRE = "mounted-fire"
TANK_RIDERS = "tank-riders"
ARTILLERY_MINES = "artillery-mines"
SMART_SHELLS = "smart-shells"
VARIABLE_LENGTH = "variable-length"


def options_of(scenario: Scenario) -> list[Option]:
    names = tuple(army.name for army in scenario.sides)
    options = [
        Option(CUMULATIVE_CB, "6.79", "Each turn of firing from one hex makes a battery easier to find."),
        Option(LIMITED_INTELLIGENCE, "11.5", "Counters are face down whenever nobody spots them."),
        Option(HOLD_FIRE, "6.56", "Opportunity fire may let a target pass."),
        Option(WIDE_SMOKE, "23", "Smoke fills the six neighbouring hexes too."),
        Option(MOUNTED_FIRE, "23", "Infantry may fire from a halted carrier at half strength."),
        Option(TANK_RIDERS, "23", "A tank may carry infantry, who can be shot off it."),
        Option(ARTILLERY_MINES, "23", "Off-board artillery may lay hasty minefields."),
        Option(SMART_SHELLS, "23", "This side's shells do not scatter.", ("off", *names, "both")),
    ]
    extras = {force.option: (army, force) for army in scenario.sides for force in army.forces if force.option}
    for key, (army, force) in extras.items():
        options.append(Option(key, scenario.case, f"The {army.name} side adds {force.units}."))
    if scenario.variable_after:
        text = f"After turn {scenario.variable_after} a die gives the number of turns left."
        options.append(Option(VARIABLE_LENGTH, scenario.case, text))
    return options


TARGET = Interrupt(
    "target",
    "6.35",
    "Which of several units in a hex to fire at",
    {"best": "the likeliest to be disrupted, then the most valuable", "ask": "ask me"},
)
LANE = Interrupt(
    "lane",
    "6.57",
    "Where to hit a unit that crosses a lane along a hexside",
    {
        "best": "where the odds are better",
        "left": "the hex left",
        "entered": "the hex entered",
        "ask": "ask me",
    },
)
TRIGGER = Interrupt(
    "trigger",
    "6.56",
    "Whether opportunity fire takes a target",
    {"fire": "always", "close": "only within three hexes", "hold": "never", "ask": "ask me"},
)
COUNTERBATTERY = Interrupt(
    "counterbattery",
    "6.75",
    "What counterbattery units do once an enemy is located",
    {"fire": "fire at the most valuable target", "hold": "withhold fire", "ask": "ask me"},
)
DISPLACE = Interrupt(
    "displace",
    "8.33",
    "Where an overstacked unit goes",
    {"back": "the hex that it last left, else the lowest-numbered one", "ask": "ask me"},
)
MULTIPLE = Interrupt(
    "multiple",
    "15.33",
    "Whether to try for an artillery multiple",
    {"ask": "ask me", "never": "do not try", "always": "try every turn"},
)
