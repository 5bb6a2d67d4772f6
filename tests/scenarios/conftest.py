import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty user folder, so that nobody's own overrides reach a test."""
    monkeypatch.setenv("HEXFRONT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write
