"""A small book of invented rules, over MechWar's real charts."""

from functools import partial

from scenarios import catalogue
from scenarios.reference import Entry, Reference
from tui.lookup.book import Book

RULES = Reference(
    [
        Entry("1.0", "Movement", "Units move hex by hex, and pay for the ground: see [terrain]."),
        Entry("1.1", "Roads", "A road costs half a point.", "1.0", also=("1.19",), words="tarmac"),
        Entry(
            "1.11",
            "Bridges",
            "A bridge carries a road [1.1] over a river.",
            "1.1",
            ruling="Ferries count too.",
        ),
        Entry(
            "1.2",
            "Stacking",
            "Three units may end a move together.\n\n- Not in\na town.\n- Nor in woods.",
            "1.0",
        ),
        Entry("2.0", "Combat", "Roll one die on the table.", charts=("combat-results",)),
        Entry("2.1", "Artillery", "It needs an observer [2.2], and may not move [1.0].", "2.0"),
        Entry("2.2", "Line of sight", "Woods block it. " + "So does smoke. " * 90 + "The end [1.2].", "2.0"),
        Entry("2.3", "Helicopters", "They ignore the ground, and flak fires at them.", "2.0"),
        Entry("glossary", "Glossary", "Terms, such as [bold]this[/bold]."),
    ]
)


def book():
    return Book("mechwar77", partial(catalogue.load_figures, "mechwar77"), RULES)
