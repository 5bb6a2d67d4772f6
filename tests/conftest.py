import gc
from itertools import count

import pytest

pytest.register_assert_rewrite("tests.contract", "tests.tui.commands")
_NUMBERS = count()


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
def home(request, tmp_path_factory, monkeypatch):
    """An empty user folder, so that no test meets or changes anybody's own saves, settings or overrides."""
    # Making a numbered folder lists all the others, which is too slow for thousands of tests that need none.
    unmade = tmp_path_factory.getbasetemp() / "unmade" / str(next(_NUMBERS))
    path = (request.getfixturevalue("tmp_path") if "tmp_path" in request.fixturenames else unmade) / "home"
    monkeypatch.setenv("HEXFRONT_HOME", str(path))
    return path
