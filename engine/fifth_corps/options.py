"""The optional rules."""

from engine.core.briefing import Option
from engine.fifth_corps.scenario import Scenario

NUCLEAR = "nuclear"
ADM = "atomic-demolitions"
AVERAGING = "averaging"
GERMAN_DOCTRINE = "german-doctrine"
MODIFIED_EXIT = "modified-exit"
DOCTRINAL_VICTORY = "doctrinal-victory"


def options_of(scenario: Scenario) -> list[Option]:
    """Those that can make a difference in this scenario."""
    offered = {
        Option(NUCLEAR, "24.0", "Nuclear weapons. NATO plots its strikes in secret, a turn ahead."): any(
            army.nuclear for army in scenario.sides
        ),
        Option(ADM, "24.7", "NATO may wreck a hex and its roads with an atomic demolition."): any(
            army.adm for army in scenario.sides
        ),
        Option(AVERAGING, "7.3", "Units that stack share one Friction Point level, the average."): True,
        Option(
            GERMAN_DOCTRINE, "west-german-doctrine", "West German units retreat only when nearly destroyed."
        ): True,
        Option(
            MODIFIED_EXIT,
            "zoc-exit-modifiers",
            "Night, fog, rivers and enemy numbers alter the roll to break contact.",
        ): True,
        Option(
            DOCTRINAL_VICTORY, "doctrinal-victory", "Judge the Pact by how far west it gets, not by points."
        ): scenario.victory.doctrinal,
    }
    return [option for option, matters in offered.items() if matters]
