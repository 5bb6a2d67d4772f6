"""Tab in a shell, asked for as each shell's script asks."""

import pytest

from tui.cli import run


@pytest.fixture
def offered(monkeypatch, capsys, tmp_path):
    def ask(line, shell="bash"):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setenv("_HEXFRONT_COMPLETE", f"complete_{shell}")
        monkeypatch.setenv("COMP_WORDS", f"hexfront {line}")
        monkeypatch.setenv("COMP_CWORD", str(len(line.split(" "))))
        monkeypatch.setenv("_TYPER_COMPLETE_ARGS", f"hexfront {line}")
        monkeypatch.setenv("_TYPER_COMPLETE_FISH_ACTION", "get-args")
        with pytest.raises(SystemExit):
            run([])
        return capsys.readouterr().out

    return ask


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("sim", "simulate"),
        ("play mechwar77/22", "mechwar77/22.1"),
        ("mail start fi", "fifth-corps/rhein-main-raid"),
        ("rules ai", "air-and-armor"),
        ("odds me", "mechwar77"),
        ("play x --level v", "veteran"),
        ("simulate x --players random,re", "random,recruit"),
        ("map mechwar77 --look t", "truecolor"),
    ],
)
def test_tab_offers_the_word(offered, shell, line, word):
    assert word in offered(line, shell)


def test_a_save_is_offered_beside_the_scenarios_and_otherwise_left_to_the_shell(offered, tmp_path):
    (tmp_path / "mine.toml").touch()
    assert {"mine.toml", "mechwar77/21.1"} <= set(offered("play m").split())
    assert offered("play mi").split() == []
