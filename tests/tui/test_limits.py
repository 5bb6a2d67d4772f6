"""Input past each limit is refused by name, in all three games."""

import pytest

from scenarios.files import MOST_PARTS, parse_toml
from tests.oversized import SCENARIOS, cases
from tests.tui.commands import attempt


@pytest.mark.parametrize("game", SCENARIOS)
def test_a_file_past_a_limit_is_refused_with_the_limit(game, tmp_path):
    for case, (name, text, told) in cases(game, room=2_100_000).items():
        (tmp_path / name).write_text(text(), "utf-8")
        assert told in attempt("check", tmp_path / name).complaint.replace(str(tmp_path), ""), case


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_long_history_s_own_commas_do_not_count(end, tmp_path):
    text = "entries = [\n" + ("'" + "[1,2]," * 50 + "',\n") * (MOST_PARTS // 50) + "]"
    assert len(parse_toml(text.replace("\n", end).encode(), tmp_path)["entries"]) == MOST_PARTS // 50
