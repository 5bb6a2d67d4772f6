"""The lookup screen. Unless a test says otherwise it uses no Escape, Tab or arrow, as on a phone."""

from random import Random

import pytest

from tests.lookup.sample import book
from tests.tui.terminal import Terminal
from tui.lookup.book import Book
from tui.lookup.ways_in import open_rules
from tui.text import CLICK


def opened(rules, width):
    terminal = Terminal(size=(width + 2, 24))  # which leaves the dialog what the app would
    terminal.shell.dialogs = []
    open_rules(terminal.shell, rules, leave=terminal.shell.quit)
    return terminal.press("f12")


@pytest.fixture(params=[40, 80])
def screen(request):
    return opened(book(), request.param)


def case(screen):
    return screen.shell.dialog.browser.place.entry.case


def clicks(screen):
    """What a click stands for, by the words that it is on."""
    return {
        text.plain[span.start : span.end].strip(): span.style.meta[CLICK]
        for text in screen.lines
        for span in text.spans
        if CLICK in getattr(span.style, "meta", {})
    }


def test_results_come_as_you_type_and_enter_reads_the_best(screen):
    assert "1.0 Movement" in screen.text
    assert "Artillery" not in screen.text
    assert "2.1 Artillery" in screen.type("art").text
    assert "It needs an observer [2.2]" in screen.press("enter").text


def test_other_matches_are_reached_while_typing_and_while_reading(screen):
    screen.type("2").press("> > <")
    assert case(screen) == "2.1"
    assert "Woods block it." in screen.press("enter n").text
    screen.press("b j j enter")
    assert "They ignore the ground" in screen.text


def test_a_question_with_no_answer_says_so_and_can_be_mended(screen):
    assert "Nothing matches" in screen.type("roadzzzz").text
    assert "1.1 Roads" in screen.press("backspace " * 4).text
    assert "Glossary" in screen.press("/").text


def test_the_contents_unfold_and_fold(screen):
    assert "1.11 Bridges" in screen.press("enter l j l").text
    screen.press("j h h")
    assert case(screen) == "1.0"
    assert "Bridges" not in screen.text
    assert "Roll one die" in screen.press("j enter").text


def test_links_are_followed_by_key_and_back_and_forward_retrace_them(screen):
    screen.type("2.1").press("enter l l enter")
    assert case(screen) == "1.0"
    assert "Terrain Effects" in screen.press("l enter").text
    assert [case(screen.press(key)) for key in "bbff"] == ["1.0", "2.1", "1.0", "chart-terrain"]


def test_rows_and_links_can_be_clicked(screen):
    screen.type("bridge")
    screen.send(clicks(screen)["> 1.11 Bridges"])
    screen.send(clicks(screen)["[1.1]"])
    assert "A road costs half a point." in screen.text


def test_a_link_far_down_is_brought_into_view_and_pages_scroll(screen):
    screen.type("2.2").press("enter")
    assert "[1.2]" not in screen.text
    assert "[1.2]" in screen.press("l").text
    assert "Woods block it." in screen.press("[ [ [ [").text
    assert "[1.2]" in screen.press("space space space space").text


def test_a_digit_starts_a_case_number_and_u_goes_up(screen):
    screen.type("arty").press("enter").type("1.11").press("enter")
    assert [case(screen), case(screen.press("u")), case(screen.press("n"))] == ["1.11", "1.1", "1.11"]


def test_a_ruling_is_marked_as_ours(screen):
    assert "ruling" not in screen.type("1.1").press("enter").text
    assert "Hexfront's ruling, not in the printed rules" in screen.press("n").text
    assert "Ferries count too." in screen.text


def test_a_chart_is_shown_in_place_and_whole(screen):
    seen = screen.type("2.0").press("enter").text + screen.press("]").text + screen.press("]").text
    assert all(part in seen for part in ("Combat Results", "die -3 -2", "+7 +8", "Pin~", "~ marks"))


def test_the_odds_calculator_opens_over_it(screen):
    screen.press("enter o")
    assert [type(each).__name__ for each in screen.shell.dialogs] == ["Lookup", "Calculator"]


def test_text_is_never_markup(screen):
    screen.shell.dialog.paste("glossary\x1b\n[red]")
    assert "> glossary [red]" in screen.press("f12").text
    assert "[bold]this[/bold]" in screen.press("enter").text
    assert "No rule 'bold'" in screen.press("l enter").text


def test_it_can_be_left_from_anywhere_with_enter_and_q(screen):
    screen.type("qqq").press("enter ?")
    assert "Choose the next link" in screen.text
    assert not screen.press("q").shell.finished
    assert screen.press("q").shell.finished


def test_arrows_tab_and_escape_work_too(screen):
    screen.type("2").press("down enter tab enter")
    assert case(screen) == "2.2"
    assert screen.press("escape").shell.finished


def test_a_fault_in_the_players_charts_is_told_and_the_rules_still_read(home):
    (home / "data").mkdir(parents=True)
    (home / "data/charts.toml").write_text("[mines]\nhasty = 'lots'")
    screen = opened(book(), 80).type("2.0").press("enter")
    assert "Roll one die" in screen.text
    assert "expected" in screen.text
    assert "expected" in screen.press("t").text
    assert "Glossary" in screen.press("c l k").text


@pytest.mark.parametrize(("game", "width"), [("mechwar77", 12), ("air-and-armor", 80), ("fifth-corps", 40)])
def test_random_keys_never_break_it_or_overflow(game, width):
    screen, rng = opened(Book.named(game), width), Random(width)
    keys = [
        *"/bfctjklhnpu[]<>1.8aer?",
        "enter",
        "enter",
        "enter",
        "space",
        "backspace",
        "wheel down",
        "link 1",
    ]
    for _ in range(150):
        screen.send(rng.choice(keys))
        if len(screen.shell.dialogs) > 1:
            screen.send("q")
        assert len(screen.lines) <= 22
        assert max(text.cell_len for text in screen.lines) <= width - 2
