"""The fuzzer itself: it finds a fault that is there, and its targets still run."""

import pytest

from engine.core.errors import DataError
from tools.fuzz.case import run
from tools.fuzz.targets import TARGETS


@pytest.mark.parametrize("name", list(TARGETS))
def test_a_case_of_each_target_runs_clean(name, tmp_path, monkeypatch):
    monkeypatch.setattr("tools.fuzz.sessions.GESTURES", 20)
    monkeypatch.setattr("tools.fuzz.host.ROUNDS", 3)
    monkeypatch.setattr("tools.fuzz.mail.BY_MAIL", {"mechwar77/22.1": "quick"})
    case = run(TARGETS[name], 1, tmp_path / "kept")
    if case.fault:
        raise case.fault
    assert case.notes


@pytest.mark.parametrize("error", [KeyError("A1"), DataError("a message with \x1b[2J in it")])
def test_a_traceback_or_an_unfit_message_keeps_the_input_and_repeats_from_its_seed(error, tmp_path):
    def target(case):
        case.write(case.folder / "input.toml", case.rng.randbytes(9)).unlink()
        with case.refusable():
            raise error

    assert all(run(target, 7, tmp_path / name).fault for name in "ab")
    assert (tmp_path / "a/input.toml").read_bytes() == (tmp_path / "b/input.toml").read_bytes()
    assert "Traceback" in (tmp_path / "a/fault.txt").read_text()
