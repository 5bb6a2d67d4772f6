from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core.errors import DataError
from scenarios.reference import Entry, Reference, flowed, read_reference
from scenarios.search import Index, index_of, vocabulary, words_of
from tests.lookup.sample import RULES


def cases(question, typing=False):
    return [entry.case for entry in index_of(RULES).search(question, typing)]


@pytest.mark.parametrize("typed", ["1.1", " [1.1] ", "(1.1)", "Case 1.1", "§1.1", "1,1", "1.1.", "１.１"])
def test_a_number_finds_its_entry_and_then_those_under_it(typed):
    assert cases(typed) == ["1.1", "1.11"]


def test_a_section_needs_no_point_and_a_misprint_leads_to_the_right_case():
    assert cases("2") == cases("2.") == cases("2.0") == ["2.0", "2.1", "2.2", "2.3"]
    assert cases("1.19")[0] == "1.1"


def test_a_number_among_words_comes_first():
    assert cases("does 2.3 apply to roads")[:2] == ["2.3", "1.1"]


@pytest.mark.parametrize(
    ("question", "case"),
    [
        ("stacked", "1.2"),
        ("what can my ARTY do?", "2.1"),
        ("LOS", "2.2"),
        ("choppers", "2.3"),
        ("helicpoter", "2.3"),
        ("artilery", "2.1"),
        ("choper", "2.3"),
        ("tarmac", "1.1"),
        ("ferry", "1.11"),
        ("Glossary", "glossary"),
    ],
)
def test_inflections_slang_and_typos_find_the_rule(question, case):
    assert cases(question)[0] == case


def first(question, *entries):
    return Index(Reference([*entries, *RULES.entries]), vocabulary()).search(question)[0].case


def test_a_case_answers_to_the_subject_of_its_section():
    entries = [
        Entry("3.0", "Mortars", "They lob."),
        Entry("3.1", "Range", "Nine.", "3.0"),
        Entry("4.0", "Rockets", "They roar."),
        Entry("4.1", "Range", "Twelve.", "4.0"),
    ]
    assert [first(each, *entries) for each in ("mortar range", "rocket range")] == ["3.1", "4.1"]


def test_a_bare_subject_finds_its_section_before_a_case_that_harps_on_it():
    section = Entry("3.0", "Mortars", "They lob.")
    case = Entry("3.1", "Mortar teams", "A mortar is a mortar.", "3.0", words="big mortar, small mortar")
    assert first("mortar", section, case) == "3.0"


def test_words_said_in_one_breath_part_two_cases_that_use_the_same_words():
    one = Entry("3.1", "First", "Some.", words="mortar smoke, rocket flare")
    other = Entry("3.2", "Second", "Some.", words="mortar flare, rocket smoke")
    assert [first(each, one, other) for each in ("big mortar smoke", "big smoke rocket")] == ["3.1", "3.2"]


def test_the_asking_word_parts_two_cases_on_one_subject():
    entries = Entry("3.1", "Who may dig", "Some."), Entry("3.2", "When to dig", "Some.")
    assert [first(each, *entries) for each in ("who digs", "when do I dig")] == ["3.1", "3.2"]


@pytest.mark.parametrize("question", ["US mortars", "u.s. mortars", "yank mortars"])
def test_the_us_is_one_nation_however_it_is_written(question):
    entries = Entry("3.1", "Used mortars", "Some."), Entry("3.2", "U.S. mortars", "Some.")
    assert first(question, *entries) == "3.2"


def test_a_rule_comes_before_the_glossary():
    term = Entry("glossary-wreck", "Wrecks", "Hulks.", "glossary")
    assert first("wreck", term, Entry("3.0", "Wrecks", "Hulks close the lane that they stand in.")) == "3.0"


def test_only_the_word_being_typed_may_be_a_bare_start():
    assert cases("sta", typing=True) == ["1.2"]
    assert cases("sta ", typing=True) == cases("sta") == []


@pytest.mark.parametrize("question", ["", "  ", "9.9", "xyzzy", "what is the", '"', "* ^ ( NEAR"])
def test_nothing_is_found_for_nothing(question):
    assert cases(question) == []


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.text() | st.text("ad12.,[]\"'*^:- NOT"), st.booleans())
def test_any_text_is_a_question(question, typing):
    found = cases(question, typing)
    assert len(found) == len(set(found))


def test_threads_share_one_index():
    index, questions = Index(RULES, vocabulary()), ["arty", "roads", "choppers", "stacking", "LOS"] * 20
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(index.search, questions))
    assert [[entry.case for entry in each] for each in found] == list(map(cases, questions))


def test_synonyms_are_short_enough_to_be_noticed():
    terms = [term for row in vocabulary().synonyms for term in row.split(",")]
    assert [term for term in terms if not 1 <= len(words_of(term)) <= 3] == []


def test_only_blank_lines_and_list_items_break_a_text():
    assert (
        flowed("One\ntwo.\n- a\n  b\n1. c\n\n\nThree\n8.1 four.\n")
        == "One two.\n- a b\n1. c\n\nThree 8.1 four."
    )


def test_a_faulty_file_is_named(tmp_path):
    (tmp_path / "01-moves.toml").write_text('[[entry]]\ncase = "1.0"\ntext = "x"')
    with pytest.raises(DataError, match=r"01-moves\.toml.*title"):
        read_reference(tmp_path)
