"""One test for each kind of fault that the fuzzer has found."""

from copy import deepcopy

import pytest

from engine.core.errors import DataError
from saves.folder import summaries
from saves.mail import post
from saves.table import Table
from tests.mail.pen_pals import Pal
from tests.saves.frozen import FROZEN
from tests.tui.commands import SCENARIO, SIDES, attempt
from tests.tui.terminal import Terminal
from tools.fuzz.samples import table_of, text_of


def frozen(name):
    return table_of(FROZEN / f"format-1/{name}.toml.xz")


def step(state, tag):
    return next(each for each in reversed(state["stack"]) if each["step"] == tag)


def off_the_table(state):
    unit = next(unit for unit in state["units"] if unit.get("hex"))
    aim = {"side": unit["side"], "target": unit["id"], "hex": unit["hex"], "working": {"column": 99}}
    state["stack"].append({"step": "attack", "mode": "DF", "firer": "A tank", **aim})


def still(state):
    for unit in state["units"]:
        unit.pop("stage", None)


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("mechwar77/plot", lambda s: s["stack"].pop(0), "not a sequence of play"),
        ("mechwar77/plot", lambda s: step(s, "plot").update(sides=[]), "not a sequence of play"),
        ("mechwar77/plot", lambda s: step(s, "plot").update(sides=[0, 0]), "'plot' cannot be played"),
        ("mechwar77/deploy", lambda s: step(s, "deploy").update(forces=[30]), "'deploy' cannot be played"),
        ("mechwar77/displace", still, "'displace' cannot be played"),
        ("mechwar77/choose-hex", lambda s: step(s, "choose hex").update(firer="Z9"), "'choose hex' cannot"),
        ("mechwar77/choose-target", lambda s: step(s, "choose target").update(targets=[]), "'choose target'"),
        ("mechwar77/choose-target", off_the_table, "'attack' cannot be played"),
        ("mechwar77/hold-or-fire", lambda s: s["secrets"][0].update(path=[2605] * 2), "the move in hand"),
        ("air-and-armor/position", lambda s: s.pop("positions"), "'position' is not possible"),
        ("fifth-corps/retreat", lambda s: s.update(turn=1), "in play before its time"),
        ("fifth-corps/airborne", lambda s: s.pop("sky"), "in play before its time"),
    ],
)
def test_a_state_that_the_rules_would_trip_over_is_refused_with_the_cause(name, change, cause):
    game = frozen(name).game
    change(state := deepcopy(game.snapshot()))
    with pytest.raises(DataError, match=cause):
        game.restore(state)


def test_a_message_quotes_only_the_ends_of_an_endless_value():
    game = frozen("mechwar77/plot").game
    with pytest.raises(DataError, match=r"^Invalid value 'x{199}\.\.\.x{99}' - at `state.stack"):
        game.restore(game.snapshot() | {"stack": [{"step": "x" * 100_000}]})


@pytest.mark.parametrize("value", ["x" * 100_000, "a b " * 25_000], ids=["word", "words"])
def test_a_message_names_a_long_path_whole_and_abridges_a_long_value(tmp_path, value):
    (folder := tmp_path / ("d" * 200) / ("e" * 200)).mkdir(parents=True)
    path = Table.new(SCENARIO, path=folder / "game.toml").path
    path.write_text(f'"{value}" = 1\n{path.read_text("utf-8")}', "utf-8")
    complaint = attempt("show", path).complaint
    assert complaint.startswith(f"{path} is damaged")
    assert len(complaint) < len(str(path)) + 1100


def test_a_report_blames_the_save_for_a_counter_in_its_history_that_has_lost_its_marks(tmp_path):
    path, text = tmp_path / "game.toml", text_of(FROZEN / "format-1/air-and-armor/abort.toml.xz").decode()
    path.write_text(text.replace(',["unknown"]]', "]"), "utf-8")
    assert "is damaged" in attempt("report", path, "--format", "html").complaint


def test_a_strike_before_play_is_made_by_keys_and_takes_only_aircraft():
    terminal = Terminal(frozen("air-and-armor/pre-game-strikes")).skip()
    terminal.press("t enter")
    assert [item.label.partition(":")[0] for item in terminal.shell.dialog.items()][:1] == ["air"]
    terminal.press("enter")
    assert terminal.game.state.struck


@pytest.mark.parametrize("name", ["mechwar77/choose-target", "air-and-armor/activate"])
def test_a_click_on_a_row_that_has_just_gone_does_nothing(name):
    terminal = Terminal(frozen(name)).skip()
    length = len(terminal.table.history)
    for row in ("row 1m2", "row 77"):
        terminal.send(row)
    assert len(terminal.table.history) == length


def test_a_click_on_a_field_that_has_just_gone_does_nothing():
    terminal = Terminal().press("o 1")
    before = terminal.text
    terminal.send("field J")
    assert terminal.text == before


def test_a_file_name_that_is_too_long_is_refused(tmp_path):
    terminal = Terminal(frozen("mechwar77/choose-town")).skip().press("q w")
    terminal.shell.dialog.before = str(tmp_path / ("x" * 300))
    assert "too long" in terminal.press("enter").shell.dialog.complaint


@pytest.fixture
def inviter(tmp_path):
    pal = Pal(tmp_path / "inviter", SIDES[0])
    pal.run("mail", "start", SCENARIO, pal.save, "--side", pal.side)
    return pal


def test_an_invitation_cannot_offer_a_rewind(inviter, tmp_path):
    def offer(head, game, lines):
        head.offer, head.back_to = "rewind", 5

    forged = inviter.forge(inviter.send(), offer)
    assert "rewind to no moment" in Pal(tmp_path / "guest", SIDES[1]).refuses(forged)


def test_an_email_opens_with_a_space_at_the_end_of_each_line(inviter, tmp_path):
    inviter.run("mail", "send", inviter.save, email := tmp_path / "file.eml")
    digest = post.read_letter(email).digest
    email.write_bytes(email.read_bytes().replace(b"\r\n", b" \r\n"))
    assert post.read_letter(email).digest == digest


def test_the_menu_lists_a_save_whose_lines_end_in_carriage_returns(tmp_path):
    path = Table.new(SCENARIO, path=tmp_path / "game.toml").path
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r"))
    assert [each.path for each in summaries([path])] == [path]
