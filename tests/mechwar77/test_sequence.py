import pytest

from engine.core.events import PhaseBegun
from tests.mechwar77.positions import SOVIET, US, position


@pytest.mark.rule("4.1")
def test_a_turn_runs_through_its_six_phases_in_order():
    field = position("M60 1010", "T62 2020")
    field.turn()
    phases = [event.phase for event in field.events(PhaseBegun)]
    assert phases == ["Plot", "Panic", "Direct Fire", "Movement", "Removal", "Indirect Fire", "Plot"]


@pytest.mark.rule("5.1")
def test_example_03_a_unit_disrupted_by_direct_fire_still_fires_in_that_phase():
    field = position("M60 1010", "T62 1013")
    field.plot(["301 DF 1013"], ["311 DF 1010"], dice=[3, 6])
    assert field.unit(SOVIET, "311").disruption == 1
    assert field.unit(US, "301").disruption == 1
