import pytest

from engine.core.errors import IllegalOrder
from saves.table import Table
from tests.saves.duel import BLUE, RED, Duel, acting, orders, planning


def test_undo_takes_back_one_batch_at_a_time_and_saves(path):
    table = acting(path)
    before = path.read_bytes()
    table.give(RED, "step")
    table.give(RED, "step", "step")
    assert table.undo(RED) == ["step", "step"]
    assert table.undo(RED) == ["step"]
    assert path.read_bytes() == before
    assert not table.can_undo(RED)


def test_a_side_cannot_undo_the_enemys_orders():
    table = planning()
    table.give(RED, "plan left")
    with pytest.raises(IllegalOrder, match="no order to take back"):
        table.undo(BLUE)


@pytest.mark.parametrize("barrier", ["peek", "shoot", "fate", "done", "resign"])
def test_undo_stops_at_anything_that_may_have_been_learnt(barrier):
    table = acting()
    table.give(RED, "step")
    table.give(RED, barrier)
    assert not table.can_undo(RED)
    with pytest.raises(IllegalOrder, match="Undo stops"):
        table.undo(RED)


def test_a_batch_is_taken_back_as_far_as_its_last_barrier():
    table = acting()
    table.give(RED, "step", "shoot", "step", "step")
    assert table.undo(RED) == ["step", "step"]
    assert not table.can_undo(RED)


def test_the_enemys_drafts_neither_block_undo_nor_are_lost_by_it(path):
    table = planning(path)
    table.give(RED, "plan left")
    table.give(BLUE, "plan right", "plan right")
    table.give(BLUE, "plan left")
    assert table.undo(RED) == ["plan left"]
    assert Table.open(path).game.state.plans == [[], ["right", "right", "left"]]
    assert table.undo(BLUE) == ["plan left"]
    assert table.undo(BLUE) == ["plan right", "plan right"]


def test_the_enemy_closing_its_draft_is_a_barrier():
    table = planning()
    table.give(RED, "plan left")
    table.give(BLUE, "done")
    assert not table.can_undo(RED)


def test_an_enemy_move_is_a_barrier_but_its_secret_standing_order_is_not():
    table = acting()
    table.give(BLUE, "standing reply ask")
    assert table.can_undo(BLUE)
    table.give(RED, "step")
    assert not table.can_undo(BLUE)
    table.give(BLUE, "standing reply never")
    assert table.undo(RED) == ["step"]
    assert table.game.state.standing[BLUE] == {"reply": "never"}


def test_opening_a_save_is_a_barrier_between_two_people(path):
    acting(path).give(RED, "step")
    assert not Table.open(path).can_undo(RED)


@pytest.mark.parametrize("reopen", [False, True])
def test_with_both_sides_open_undo_leads_back_through_every_save(path, reopen):
    table, saves = planning(path, open=True), []
    batches = [(RED, "done"), (BLUE, "done"), (RED, "shoot", "fate"), (RED, "bow"), (BLUE, "resign")]
    for side, *batch in batches:
        saves.append(path.read_bytes())
        table.give(side, *batch)
    table = Table.open(path) if reopen else table
    for _, *batch in reversed(batches):
        assert table.undo(RED) == batch
        assert path.read_bytes() == saves.pop()
    assert not table.can_undo(RED)


def test_undoing_past_a_reseating_still_asks():
    table = acting()
    table.reseat(table.players, True)
    table.undo(RED)
    assert table.game.waiting_for() == [BLUE]
    assert table.game.state.standing == [{"reply": "ask"}] * 2


def test_undo_does_not_rerun_a_history_from_other_rules(path, monkeypatch):
    acting(path, open=True)
    monkeypatch.setattr(Duel, "revision", 2)
    table = Table.open(path)
    table.give(RED, "shoot")
    assert table.undo(RED) == ["shoot"]
    with pytest.raises(IllegalOrder, match="another revision"):
        table.undo(RED)


def test_undo_does_not_rerun_a_history_that_leads_elsewhere(path):
    acting(path, open=True).give(RED, "step")
    path.write_text(path.read_text().replace("    102,", "    109,"))
    table = Table.open(path)
    with pytest.raises(IllegalOrder, match="not the one that its history leads to"):
        table.undo(RED)
    assert orders(table)[-1] == "step"
