import pytest

from scenarios.catalogue import GAMES
from tests.saves.duel import Duel


@pytest.fixture(autouse=True)
def duel_and_home(monkeypatch, tmp_path):
    monkeypatch.setitem(GAMES, Duel.name, Duel)
    monkeypatch.setenv("HEXFRONT_HOME", str(tmp_path / "home"))


@pytest.fixture
def path(tmp_path):
    (tmp_path / "games").mkdir()
    return tmp_path / "games" / "game.toml"
