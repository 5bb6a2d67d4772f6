import gc

import pytest

pytest.register_assert_rewrite("tests.contract", "tests.tui.commands")


def pytest_collection_finish():
    """The tests and the games' tables last for the whole run, and need not be searched for garbage."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)


@pytest.fixture(autouse=True, scope="session")
def _home_for_shared_fixtures(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HEXFRONT_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty user folder, so that no test meets or changes anybody's own saves, settings or overrides."""
    monkeypatch.setenv("HEXFRONT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
