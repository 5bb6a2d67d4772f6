"""`hexfront report`, and what `replay` refuses."""

import re
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from engine.core.eyes import REFEREE
from tests.replay.games import SHORTEST, face_down, finished, unfinished
from tests.tui.commands import SCENARIO, attempt, hexfront


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data + " "

    def count(self, tag, kind):
        return sum(each == tag and attributes.get("class") == kind for each, attributes in self.tags)


def rendered(markdown):
    return Page(MarkdownIt().enable(["table", "strikethrough"]).render(markdown))


@pytest.mark.parametrize("scenario", SHORTEST)
def test_a_report_has_a_map_a_turn_the_plot_the_losses_and_the_luck(tmp_path, scenario):
    table = finished(tmp_path, scenario)
    hexfront("report", table.path, tmp_path / "Report.HTML")
    page, text = Page((tmp_path / "Report.HTML").read_text()), rendered(hexfront("report", table.path))
    state, view = table.game.state, table.game.view(REFEREE)
    assert page.count("svg", "map") in (state.turn, state.turn + 1)  # a set-up may leave the map empty
    assert page.count("svg", "plot") == 1 + any(view.score().points)  # 22.1 has no points
    assert sum(tag == "pre" for tag, _ in text.tags) == page.count("svg", "map") + page.count("svg", "plot")
    assert {attributes.get("href", "#")[0] for _, attributes in page.tags} == {"#"}
    for each in (page, text):
        assert state.verdict.summary in each.text
        assert "Percentile" in each.text
        for kind, count in view.casualties(1).items():
            assert f"{count} × {kind}" in each.text


@pytest.mark.parametrize("format", ["markdown", "html"])
def test_an_unfinished_game_is_reported_with_its_secrets_kept(tmp_path, format):
    table = unfinished(tmp_path)

    def named(*side):
        text = hexfront("report", table.path, "--format", format, *side)
        assert "The game is not over" in text
        return [name for name in face_down(table) if name in text]

    assert named("--side", "egyptian")
    assert not named("--side", "israeli")
    assert not named()


def test_a_game_that_has_not_begun_has_a_report(tmp_path):
    hexfront("new", SCENARIO, tmp_path / "new.toml")
    assert "No die has served" in hexfront("report", tmp_path / "new.toml")
    assert "No die has served" in hexfront("report", tmp_path / "new.toml", "--format", "html")


def test_a_players_text_stays_text(tmp_path):
    title, table = "<i>x</i> [a](b) *c* `d` | &amp; ~~e~~", unfinished(tmp_path)
    old, save = f'title = "{table.game.briefing(table.game.kit).title}"', table.path
    save.write_text(save.read_text().replace(old, f'title = "{title}"'))
    for page in (Page(hexfront("report", save, "--format", "html")), rendered(hexfront("report", save))):
        assert title in page.text
        assert not {tag for tag, _ in page.tags} & {"i", "a", "em", "s"}


def test_nothing_is_overwritten_without_force_and_a_save_never(tmp_path):
    save, file = unfinished(tmp_path).path, tmp_path / "report.md"
    file.write_text("mine")
    assert "--force" in attempt("report", save, file).complaint
    assert file.read_text() == "mine"
    hexfront("report", save, file, "--force")
    assert file.read_text().startswith("# ")
    assert "holds a game" in attempt("report", save, save, "--force").complaint


def test_bad_input_is_named(tmp_path):
    save = unfinished(tmp_path).path
    assert "pdf" in attempt("report", save, "--format", "pdf").complaint
    assert "no folder" in attempt("report", save, tmp_path / "none" / "a.md").complaint
    assert "a folder" in attempt("report", save, tmp_path, "--force").complaint
    assert "Swiss" in attempt("replay", save, "--side", "Swiss").complaint
    assert "no file" in attempt("replay", tmp_path / "none.toml").complaint
    assert "needs a terminal" in attempt("replay", save).complaint


def test_each_sides_points_are_listed_under_that_side(tmp_path):
    save = finished(tmp_path, "air-and-armor/20.1").path
    for html in (hexfront("report", save, "--format", "html"), MarkdownIt().render(hexfront("report", save))):
        assert re.findall(r"<li>(\w+): -?\d+ victory points?\.\s*<ul>", html) == ["Pact", "NATO"]
