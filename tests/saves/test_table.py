import pytest

from engine.core.errors import DataError, IllegalOrder
from engine.core.eyes import SPECTATOR
from saves.errors import RefusedBatch, SaveError
from saves.table import Table
from tests.saves.duel import BLUE, RED, Act, Window, acting, orders, planning

COMPUTER = ("human", "idle")


def heard(table, eye, since=0):
    return [event.text() for _, event in table.events(eye, since) if event.text()]


def test_orders_are_stored_in_their_one_spelling():
    table = planning()
    table.give(RED, "  PLAN   Left ")
    assert orders(table) == ["plan left"]


def test_a_refusal_takes_back_the_whole_batch_if_nothing_was_learnt(path):
    table = acting(path)
    table.give(RED, "step")
    before = path.read_bytes()
    with pytest.raises(RefusedBatch) as refused:
        table.give(RED, "step", "step", "fly", "step")
    assert (refused.value.order, refused.value.standing) == ("fly", 0)
    assert table.game.state.places[RED] == 102
    assert path.read_bytes() == before
    assert table.undo(RED) == ["step"]


def test_a_refusal_leaves_what_came_before_a_die_and_saves_it(path):
    table = acting(path)
    with pytest.raises(RefusedBatch) as refused:
        table.give(RED, "step", "shoot", "step", "fly")
    assert refused.value.standing == 2
    assert orders(Table.open(path)) == orders(table) == ["done", "done", "step", "shoot"]


def test_with_both_sides_open_a_refusal_takes_back_dice_too():
    table = acting(open=True)
    before = table.encoded()
    with pytest.raises(IllegalOrder):
        table.give(RED, "shoot", "fly")
    assert table.encoded() == before


def test_a_seed_repeats_its_dice_across_saving_and_opening(path):
    straight = acting(seed=7)
    straight.give(RED, *["shoot"] * 12)
    acting(path, seed=7).give(RED, *["shoot"] * 5)
    resumed = Table.open(path)
    resumed.give(RED, *["shoot"] * 7)
    other = acting(seed=8)
    other.give(RED, *["shoot"] * 12)
    assert resumed.game.state.rolls == straight.game.state.rolls != other.game.state.rolls


def test_a_game_with_typed_dice_rests_at_the_request_and_is_saved_there(path):
    acting(path, typed_dice=True).give(RED, "shoot")
    table = Table.open(path)
    assert table.wanted_die().purpose == "a shot"
    with pytest.raises(IllegalOrder, match="7 cannot be rolled"):
        table.enter_die(7)
    table.enter_die(4)
    assert Table.open(path).game.state.rolls == [4]
    assert table.wanted_die() is None
    assert table.verify()


@pytest.mark.parametrize(
    ("players", "order", "typed"),
    [(COMPUTER, "fate", False), (COMPUTER, "sneak", True), (COMPUTER[::-1], "sneak", False)],
)
def test_a_die_that_no_person_may_see_is_never_typed(players, order, typed):
    table = acting(players=players, typed_dice=True)
    table.give(RED, order)
    assert (table.wanted_die() is not None) == typed


def test_supplied_dice_come_first_and_then_the_seed_takes_over():
    seeded, table = acting(), acting()
    seeded.give(RED, "fate", "shoot")
    table.next_dice = [3, 5]
    table.give(RED, "shoot", "fate", "shoot", "shoot")
    fate, shot = seeded.game.state.rolls
    assert table.game.state.rolls == [3, fate, 5, shot]


def test_a_supplied_die_that_is_no_face_applies_nothing():
    table = acting()
    before = table.encoded()
    table.next_dice = [3, 9]
    with pytest.raises(IllegalOrder, match="9 cannot be rolled"):
        table.give(RED, "shoot", "shoot")
    assert table.encoded() == before


@pytest.mark.parametrize(
    ("seats", "answered"), [({}, False), ({"open": True}, True), ({"players": COMPUTER}, True)]
)
def test_the_only_answer_is_given_by_the_table_unless_two_people_play(seats, answered):
    table = acting(**seats)
    table.give(RED, "bow")
    assert (orders(table)[-1] == "rise") == answered


@pytest.mark.parametrize("batch", [("bow", "rise", "step"), ("bow", "step")])
def test_a_batch_may_give_the_only_answer_or_leave_it_out(batch):
    table = acting(open=True)
    table.give(RED, *batch)
    assert orders(table)[-3:] == ["bow", "rise", "step"]


def test_someone_who_plays_alone_is_asked_at_interrupts():
    assert planning().game.state.standing == [{}, {}]
    assert planning(players=COMPUTER).game.state.standing == [{"reply": "ask"}, {}]
    table = acting(open=True)
    table.give(RED, "taunt")
    assert table.game.waiting_for() == [BLUE]


def test_reseating_changes_only_the_standing_orders_that_no_player_chose(path):
    table = planning(path)
    table.give(RED, "standing reply never")
    table.reseat(("human", "human"), True)
    assert table.game.state.standing == [{"reply": "never"}, {"reply": "ask"}]
    table.reseat(("human", "Random"), False)
    again = Table.open(path)
    assert again.game.state.standing == [{"reply": "never"}, {"reply": "never"}]
    assert (again.players, again.is_open) == (("human", "random"), False)
    with pytest.raises(DataError, match="no player 'robot'"):
        table.reseat(("human", "robot"), False)


def test_a_computer_seat_plays_only_when_the_game_waits_for_it():
    table = planning(players=COMPUTER)
    assert table.computer_turn() == BLUE
    table.play_computer(BLUE)
    assert table.computer_turn() is None
    assert table.game.waiting_for() == [RED]


def test_a_seed_repeats_a_computer_game_however_it_is_driven():
    def played(seed, drive):
        table = planning(seed=seed, players=("random", "random"))
        while (side := table.computer_turn()) is not None:
            drive(table, side)
        assert table.game.state.verdict
        return orders(table)

    assert played(1, Table.play_out) == played(1, Table.play_computer) != played(2, Table.play_out)


def test_playing_out_saves_once(path, monkeypatch):
    table, writes = planning(path), []
    monkeypatch.setattr("saves.disk.SaveFile.write", lambda self, data: writes.append(data))
    table.play_out(RED, "random")
    assert table.game.waiting_for() == [BLUE]
    assert len(writes) == 1 < len(orders(table))


def test_a_suggestion_is_one_undo_step_and_follows_the_seed():
    tables = [planning(seed=seed) for seed in (1, 1, 2)]
    for table in tables:
        table.suggest(RED)
    assert orders(tables[0]) == orders(tables[1]) != orders(tables[2])
    assert len(tables[0].undo(RED)) == 12


def test_each_eye_hears_only_its_own_until_the_game_is_over():
    table = planning()
    table.give(RED, "plan left", "done")
    table.give(BLUE, "plan right", "done")
    assert [heard(table, eye) for eye in (RED, BLUE, SPECTATOR)] == [["planned left"], ["planned right"], []]
    table.give(BLUE, "resign")
    assert heard(table, SPECTATOR) == ["planned left", "planned right", "Blue's resigns."]


def test_the_past_is_redrawn_from_events(path):
    acting(path).give(RED, "step", "step")
    table = Table.open(path)
    since = table.last_acted(BLUE)
    assert [min(table.picture_at(BLUE, since + count)) for count in range(3)] == [101, 102, 103]
    assert [index for index, _ in table.events(BLUE, since)] == [since, since + 1]
    assert table.last_acted(RED) == len(table.history)


def test_what_a_side_has_seen_is_saved_and_never_runs_past_the_history(path):
    table = acting(path)
    table.give(RED, "step")
    table.mark_seen(BLUE)
    assert Table.open(path).seen == [0, 4]
    table.undo(RED)
    assert table.seen == [0, 3]


def test_a_closed_table_takes_no_orders():
    with planning() as table:
        pass
    with pytest.raises(SaveError, match="closed"):
        table.give(RED, "done")


def test_memos_are_saved_for_one_side_and_outlive_undo(path):
    table = acting(path)
    table.give(RED, "step")
    table.set_memos(RED, {"to 301": "12\x1b15"})
    table.memos(RED).clear()
    table.undo(RED)
    opened = Table.open(path)
    assert (opened.memos(RED), opened.memos(BLUE)) == ({"to 301": "1215"}, {})
    assert orders(opened) == ["done", "done"]


def test_no_order_is_saved_that_would_keep_the_save_from_opening(path, monkeypatch):
    table = acting(path)
    before, history = path.read_bytes(), list(table.history)
    monkeypatch.setattr(Act, "apply", lambda self, game, *_: game.state.places.append(1))
    monkeypatch.setattr(Window, "picture", lambda *_: {})
    with pytest.raises(SaveError, match="would no longer open"):
        table.give(RED, "step")
    assert (path.read_bytes(), table.history, table.game.state.places) == (before, history, [101, 5001])


def test_a_run_of_changes_is_saved_once_and_a_refusal_leaves_the_earlier_ones(path):
    table = acting(path)
    before = path.read_bytes()

    def run():
        with table.one_save():
            table.give(RED, "step")
            table.give(RED, "shoot")
            assert path.read_bytes() == before
            table.give(RED, "fly")

    with pytest.raises(RefusedBatch):
        run()
    assert orders(Table.open(path))[-2:] == ["step", "shoot"]


def test_a_run_of_changes_that_cannot_be_saved_is_taken_back_with_its_dice(path):
    table = acting(path)
    history = list(table.history)
    path.write_text("another program's")
    with pytest.raises(SaveError), table.one_save():
        table.give(RED, "step", "shoot")
    assert (table.history, table.game.state.rolls) == (history, [])
