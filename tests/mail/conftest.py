"""Moments of one game of MechWar '77, each reached once. A test gets copies, the player to move first."""

from functools import cache
from random import Random
from unittest.mock import patch

import pytest
import typer.main

from tests.mail.pen_pals import first_to_plot, joined, play_until


@pytest.fixture(autouse=True)
def _seeded_keys(monkeypatch):
    """Identities, salts and so the dice are the same on every run."""
    monkeypatch.setattr("os.urandom", Random(1).randbytes)


@pytest.fixture(autouse=True, scope="module")
def _one_command_line():
    """Building it takes as long as most of the commands do."""
    with patch("typer.main.get_command", cache(typer.main.get_command)):
        yield


def rolled_on_receipt(table):
    return table.own.revealed and table.history[-1].die


MOMENTS = {  # the moment before, and the way from there
    "plotting": ("joined", first_to_plot),
    "revealing": ("plotting", lambda *pals: play_until(*pals, rolled_on_receipt)),
}


@pytest.fixture(scope="session")
def copy_of(tmp_path_factory):
    @cache
    def reached(name):
        folder = tmp_path_factory.mktemp("moment")
        with patch("os.urandom", Random(name).randbytes):
            if name == "joined":
                return joined(folder)
            before, play_on = MOMENTS[name]
            return play_on(*copy(before, folder))

    def copy(name, folder):
        return [pal.copied(folder) for pal in reached(name)]

    return copy


@pytest.fixture
def pals(copy_of, tmp_path):
    return copy_of("joined", tmp_path)


@pytest.fixture
def plotting(copy_of, tmp_path):
    return copy_of("plotting", tmp_path)


@pytest.fixture
def revealing(copy_of, tmp_path):
    """The first has just revealed a plot, and rolled."""
    return copy_of("revealing", tmp_path)
