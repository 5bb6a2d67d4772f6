"""The rules reference hangs together, and has an entry for every case that the program can cite."""

import ast
import re
from collections import Counter
from pathlib import Path

import pytest

from benchmarks.lookup import missed, questions
from scenarios import catalogue
from scenarios.files import read_toml
from scenarios.reference import CROSS_REFERENCE
from tui.lookup.book import Book
from tui.lookup.links import cited

ROOT = Path(__file__).parents[2]
BARE = re.compile(r"[0-9]{1,2}\.[0-9]{1,2}[A-Z]?")


@pytest.fixture(scope="module", params=["mechwar77", "air-and-armor", "fifth-corps"])
def book(request):
    return Book.named(request.param)


def test_each_name_leads_to_one_entry(book):
    names = Counter(name.lower() for entry in book.rules.entries for name in {entry.case, *entry.also})
    assert [name for name, count in names.items() if count > 1] == []


def test_every_entry_is_in_the_contents(book):
    listed = {entry.case for _, entry in book.rules.under()}
    assert [entry.case for entry in book.rules.entries if entry.case not in listed] == []


def test_every_entry_has_a_title_and_a_text(book):
    assert [
        entry.case for entry in book.rules.entries if not (entry.title.strip() and entry.text.strip())
    ] == []


def test_every_cross_reference_leads_somewhere(book):
    links = {
        (entry.case, case)
        for entry in book.rules.entries
        for text in (entry.text, entry.ruling)
        for case in (*CROSS_REFERENCE.findall(text), *cited(text))
    }
    assert sorted(link for link in links if not book.find(link[1])) == []


def test_every_chart_named_exists_and_every_chart_is_shown_by_some_entry(book):
    assert {name for entry in book.rules.entries for name in entry.charts} == set(book.charts)


def test_the_pages_that_every_game_has_and_its_scenarios(book):
    scenarios = [each.id.split("/")[1] for each in catalogue.listings() if each.id.startswith(book.game)]
    wanted = ["sequence-of-play", "glossary", "unit-types", "advice", "how-to-play", *scenarios]
    assert [name for name in wanted if not book.rules.find(name)] == []


def cases_in(text, is_case=False):
    words = text.replace(",", " ").split()
    return words if is_case or all(map(BARE.fullmatch, words)) else cited(text)


def cited_in_source(path):
    """Numbers by themselves or in brackets, and names that are given as a `case` or to a Refusal."""
    tree = ast.parse(path.read_text("utf-8"))
    for node in ast.walk(tree):
        named = None
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield from cases_in(node.value)
        elif isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Refusal" and node.args:
            named = node.args[0]
        elif (isinstance(node, ast.keyword) and node.arg == "case") or (
            isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "").lower().endswith("case")
        ):
            named = node.value
        if isinstance(named, ast.Constant) and isinstance(named.value, str):
            yield from cases_in(named.value, is_case=True)


def cited_in_data(value, key=""):
    if isinstance(value, str):
        yield from cases_in(value, key == "case")
    elif isinstance(value, dict | list):
        for name, each in value.items() if isinstance(value, dict) else ((key, each) for each in value):
            yield from cited_in_data(each, name)


def test_every_case_that_the_engine_the_data_or_the_screen_cites_has_an_entry(book):
    folder = book.game.replace("-", "_")
    sources = [path for package in ("engine", "tui") for path in (ROOT / package / folder).rglob("*.py")]
    data = [path for path in (ROOT / "scenarios" / folder).rglob("*.toml") if path.parent.name != "rules"]
    found = {case: path.name for path in sources for case in cited_in_source(path)}
    found |= {case: path.name for path in data for case in cited_in_data(read_toml(path))}
    assert len(found) > 80
    assert {case: name for case, name in found.items() if not book.rules.find(case)} == {}


@pytest.mark.parametrize("name", ["working", "broad"])
def test_nine_questions_in_ten_find_their_case_in_the_first_three(book, name):
    misses = missed(book.game, name)
    assert len(misses) <= len(questions(name)[book.game]) / 10, misses


def test_the_held_out_questions_name_real_cases(book):
    cases = " ".join(questions("held-out")[book.game].values()).split()
    assert [case for case in cases if not book.rules.find(case)] == []
