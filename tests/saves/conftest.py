import pytest

from scenarios.catalogue import GAMES
from tests.saves.duel import Duel


@pytest.fixture(autouse=True)
def duel(monkeypatch):
    monkeypatch.setitem(GAMES, Duel.name, Duel)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "games").mkdir()
    return tmp_path / "games" / "game.toml"
