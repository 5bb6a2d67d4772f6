"""The ways into the rules from the menu and from a game."""

import re

import pytest

from saves.seats import HUMAN
from scenarios.reference import reference
from tests.lookup.test_screen import case, clicks
from tests.tui.commands import ROOT
from tests.tui.terminal import Terminal
from tui.dialogs import Cover
from tui.lookup.links import cited
from tui.review import Review
from tui.text import BAD

SCENARIOS = ["mechwar77/22.1", "air-and-armor/20.1", "fifth-corps/rhein-main-raid"]


def solitaire(scenario=SCENARIOS[0], **table):
    return Terminal.of(scenario, open=True, **table).skip()


def entry_for(terminal, number):
    return reference(terminal.game.name).find(number).case


def after_some_play():
    """At a review of the first turns of a battle."""
    terminal = Terminal.of(SCENARIOS[0], players=("random", "random"))
    for _ in range(60):
        desk = terminal.sitting.desk
        if isinstance(desk, Review) and desk.moment.event.cites():
            return terminal
        terminal.press("enter")
    raise AssertionError("nothing happened")


def test_a_case_with_a_letter_for_its_number_is_a_citation():
    assert cited("Airstrike on D11: 2 FP [14.B]") == ["14.B"]


def test_citations_are_told_from_other_brackets():
    assert cited("[17] [plot] fires [6.3, 8.9A] [air-interdiction] 8.1") == [
        "6.3",
        "8.9A",
        "air-interdiction",
    ]


def test_the_menu_offers_each_games_rules():
    terminal = Terminal().press("r 3")
    assert "Fifth Corps rules" in terminal.text
    assert "New game" in terminal.press("enter q b").text


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_key_opens_the_rule_of_the_decision_and_closes_it_again(scenario):
    terminal = solitaire(scenario)
    before, wanted = terminal.text, entry_for(terminal, terminal.sitting.decision.case)
    place = terminal.press("Y").shell.dialog.browser.place
    refused = [text for text in terminal.sitting.preview().lines if text.style == BAD and cited(text.plain)]
    assert wanted in [each.case for each in (place.others if refused else [place.entry])]
    assert terminal.press("Y").text == before


def test_the_key_opens_the_refusal_just_shown():
    terminal = solitaire().press("d")
    (number,) = cited(terminal.sitting.message.plain)
    assert case(terminal.press("Y")) == entry_for(terminal, number)
    terminal.press("q").sitting.complain("Not into the river. [10.4]")
    assert case(terminal.press("Y")) == "10.4"


def test_on_the_order_line_the_key_is_a_letter_until_an_order_is_refused():
    terminal = solitaire().press(": Y")
    assert terminal.shell.dialog.before == "Y"
    (number,) = cited(terminal.press("backspace").type("done").press("enter").shell.dialog.complaint)
    assert case(terminal.press("Y")) == entry_for(terminal, number)
    assert terminal.press("q").shell.dialog.before == "done"


def test_the_key_opens_the_rule_of_the_review_step():
    terminal = after_some_play()
    number = terminal.sitting.desk.moment.event.cites()
    assert case(terminal.press("Y")) == entry_for(terminal, number)


def test_the_log_gives_its_latest_case_to_the_key_and_any_to_a_click():
    terminal = after_some_play().press("escape L")
    *_, latest = (
        each for _, event in terminal.table.events(terminal.sitting.eye) for each in cited(event.line())
    )
    assert case(terminal.press("Y")) == entry_for(terminal, latest)
    terminal.press("q").send(clicks(terminal)[f"[{latest}]"])
    assert case(terminal) == entry_for(terminal, latest)


def test_the_key_opens_the_rule_of_the_chart_with_a_lit_cell():
    terminal = solitaire(size=(160, 60)).press("C")
    assert case(terminal.press("Y")) == "10.4"  # the terrain under the cursor, below the results table


def test_over_a_game_the_charts_are_its_own(tmp_path):
    (tmp_path / "charts.toml").write_text("[mines]\nhasty = 5")
    terminal = solitaire(data=tmp_path).press("q l").type("17.11").press("enter t")
    terminal.send(clicks(terminal)["Minefields"])
    assert "hasty +5" in terminal.text


def test_the_key_does_not_lift_a_cover():
    terminal = Terminal.of(SCENARIOS[0], players=(HUMAN, HUMAN)).press("Y")
    assert [type(each) for each in terminal.shell.dialogs] == [Cover]


def test_no_desk_has_the_key_for_itself():
    sources = [path for path in (ROOT / "tui").rglob("*.py") if "lookup" not in path.parts]
    assert [
        path for path in sources if re.search(r'(Key|Pane)\(\s*"([^"]* )?Y[ "]', path.read_text("utf-8"))
    ] == []
