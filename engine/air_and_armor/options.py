"""The optional rules."""

from engine.air_and_armor.scenario import Scenario
from engine.core.briefing import Option

STANDARD_RULES = "standard-rules"
GAS = "gas"


def options_of(scenario: Scenario) -> list[Option]:
    if scenario.rules == "standard":
        return []
    options = []
    if scenario.standard is not None:
        options.append(Option(STANDARD_RULES, "20.5", "Play with the Standard Game rules alone."))
    if any(
        each.persistent_gas or each.non_persistent_gas for army in scenario.sides for each in army.support
    ):
        options.append(Option(GAS, "27", "Chemical warfare, in the Advanced Game. It favors the Pact."))
    return options
