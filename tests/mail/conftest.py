from random import Random

import pytest


@pytest.fixture(autouse=True)
def _seeded_keys(monkeypatch):
    """Identities, salts and so the dice are the same on every run."""
    monkeypatch.setattr("os.urandom", Random(1).randbytes)
