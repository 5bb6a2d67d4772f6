"""Damaged saves, scenarios, maps, counters, charts and settings."""

import json
from collections.abc import Callable
from copy import deepcopy
from functools import cache, partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

import tomli
import tomli_w

from engine.core.errors import HexfrontError
from engine.core.eyes import REFEREE
from engine.core.game import AnyGame
from engine.core.hexes import label
from saves import format
from saves.folder import recent_saves
from saves.seats import HUMAN, Seats
from saves.table import Table
from scenarios import catalogue
from scenarios.files import DEEPEST, _cleaned
from scenarios.folders import user_folder
from tests.tui.commands import attempt
from tools.fuzz import samples
from tools.fuzz.case import Case
from tools.fuzz.damage import Donors, damage, damage_lines, damaged_toml, scrambled
from tools.fuzz.screens import Screen, hammer
from tools.fuzz.use import blamable, command, look, play, reopens, use

TRIES = 10
SETTINGS = (
    b'look = "ascii"\ntheme = "light"\nzoom = 2\nspeed = 5\nmouse = false\n[keys]\nu = "f2"\nup = "!"\n'
)


def _state(tables: dict[str, Any]) -> Any:
    return tables["state"]


def _stack(tables: dict[str, Any]) -> Any:
    return tables["state"]["stack"]


def _entries(tables: dict[str, Any]) -> Any:
    return [json.loads(line) for line in tables["history"]["entries"][-60:]]


def _head(tables: dict[str, Any]) -> Any:
    return {key: value for key, value in tables.items() if key not in ("state", "kit", "history")}


def states(case: Case) -> None:
    """The part of a save that the rules run on. With no file to parse, this gets through far more."""
    rng, path = case.rng, samples.some_save(case)
    table, name = samples.table_of(path), path.parent.name
    game, drawn = table.game, rng.random() < 0.1
    game.drawing = drawn
    if rng.random() < 0.5:
        table.reseat(table.players, False, True)  # so that it may stop at a die
        play(case, table, rng.randint(1, 6))
    sound = game.snapshot()
    case.inputs["game.toml"] = lambda: format.toml(**samples.tables_of(path) | {"state": state})
    for _ in range(TRIES):
        state = format.builtins(sound)
        del case.notes[1:]
        if rng.random() < 0.35:
            damage(case, state["stack"], samples.donors(name, _stack))
        else:
            damage(case, state, samples.donors(name, _state))
        if _accepts(case, partial(_restore, game, state)):
            case.counts["accepted"] += 1
            with blamable(case, table):
                look(game)
                if drawn:
                    Screen.at(case, table).through_the_panes()
                play(case, table)
                reopens(table)
            return


def trips(case: Case) -> None:
    """With the check of a state switched off, the rules trip often. This tries what then catches them."""
    rng, source = case.rng, samples.some_save(case)
    table = samples.table_of(source)
    game, side = table.game, table.game.sides[(table.waiting_for() or [0])[0]]
    with patch.object(type(game), "validate", lambda _: None):
        for _ in range(10 * TRIES):
            state = deepcopy(samples.tables_of(source)["state"])
            del case.notes[1:]
            damage(case, state["stack"] if rng.random() < 0.35 else state)
            if _trips(case, samples.table_of(source), state):
                break
        data = format.toml(**samples.tables_of(source) | {"state": state})
        path = case.write(case.folder / "game.toml", data)
        verb, *rest = rng.choice([["show"], ["show", "--json"], *[["order", "--auto", "random"]] * 2])
        outcome = attempt(verb, path, "--side", side, *rest)
    if outcome.status:
        case.counts["refusals"] += 1
        assert path.read_bytes() == data, "a command that failed has changed the save"
        # Only a history that re-runs can show that the save is to blame.
        assert table.rules != game.revision or outcome.complaint


def _trips(case: Case, table: Table, state: dict[str, Any]) -> bool:
    try:
        _restore(table.game, state)
        look(table.game)
        play(case, table, 3)
    except Exception as error:
        return not isinstance(error, HexfrontError)
    return False


def _restore(game: AnyGame, state: dict[str, Any]) -> None:
    game.restore(_cleaned(state, DEEPEST))  # as the reader of a file would hand it over


def saves(case: Case) -> None:
    rng, source = case.rng, samples.some_save(case)
    tables, chance = dict(samples.tables_of(source)), rng.random()
    if chance < 0.45:
        lines = list(tables["history"]["entries"])
        damage_lines(case, lines, samples.donors(source.parent.name, _entries))
        tables |= {"history": {"entries": lines}, "end": {"entries": len(lines)}}
    elif chance < 0.65:
        head = deepcopy(_head(tables))
        head["seats"]["memos"] = _memos(case, samples.table_of(source))
        damage(case, head)
        tables = head | {key: tables[key] for key in ("state", "kit", "history")}
    elif chance < 0.9:
        tables["kit"] = deepcopy(tables["kit"])
        damage(case, tables["kit"][rng.choice(list(tables["kit"]))])
    data = tomli_w.dumps(tables).encode() if chance < 0.9 else scrambled(case, samples.text_of(source))
    path = case.write(user_folder("saves") / "game.toml", data)
    recent_saves()
    if table := _accepts(case, lambda: Table.open(path)):
        if len(table.history) < 150 and rng.random() < 0.3:
            command(case, "check", path)
        with blamable(case, table):
            use(case, table)
    else:
        assert path.read_bytes() == data, "a save that was refused has been changed"


def _memos(case: Case, table: Table) -> list[dict[str, str]]:
    """What the app notes for a player, with a hex and a unit that may be anybody's."""
    rows = table.game.view(REFEREE).unit_rows()
    id, hex = (
        case.rng.choice(rows).id if rows else "1",
        label(case.rng.choice(sorted(table.game.board.hexes))),
    )
    memos = {
        "note 1": "Hold",
        f"mark {hex}": "Here",
        f"bound {id}": case.rng.choice([hex, f"{hex} column", "off"]),
    }
    return [memos | case.rng.choice([{}, {"guide": "shown"}]), dict(memos)]


@cache
def _stock(game: str, part: str) -> tuple[list[Path], Donors]:
    folder = catalogue.STOCK / game.replace("-", "_")
    paths = sorted(folder.glob("scenarios/*.toml" if part == "scenario" else f"{part}.toml"))
    return paths, Donors(tomli.loads(path.read_text("utf-8")) for path in paths)


def _damaged_stock(case: Case, game: str, part: str, to: Path) -> Path:
    paths, donors = _stock(game, part)
    source = case.rng.choice(paths)
    case.notes.append(f"from {game}/{source.name}")
    return case.write(to, damaged_toml(case, source.read_bytes(), donors))


def scenarios(case: Case) -> None:
    game = case.rng.choice(list(catalogue.GAMES))
    path = _damaged_stock(case, game, "scenario", user_folder("scenarios") / "own.toml")
    if case.rng.random() < 0.1:
        catalogue.listings()
    _begin(case, str(path))


def data(case: Case) -> None:
    rng, game = case.rng, case.rng.choice(list(catalogue.GAMES))
    part = rng.choice(catalogue.PARTS)
    _damaged_stock(case, game, part, user_folder("data") / game / f"{part}.toml")
    case.notes.append(id := rng.choice([id for id in catalogue.stock_ids() if id.startswith(game)]))
    if _begin(case, id) and rng.random() < 0.5:
        command(case, "map" if part == "map" else "chart", game)
        if part != "map":
            screen = Screen(case)
            screen.open_calculator(game)
            hammer(case, screen, 30)


def _begin(case: Case, scenario: str) -> bool:
    def new() -> Table:
        game, kit = catalogue.load(scenario)
        offered = game.briefing(kit).options
        options = {each.key: case.rng.choice(each.values) for each in offered if case.rng.random() < 0.5}
        return Table.start(game(kit, options), "own", 1, Seats((HUMAN, HUMAN)))

    if table := _accepts(case, new):
        for _ in range(12):  # through the set-up, so that the orders that follow are of the battle
            if table.game.state.phase == "Set-up" and table.waiting_for():
                table.play_computer(table.waiting_for()[0], "idle")
        use(case, table)
    return bool(table)


def settings(case: Case) -> None:
    folder = user_folder("settings")
    case.write(folder / "settings.toml", damaged_toml(case, SETTINGS))
    case.write(folder / "last-game", scrambled(case, bytes(case.folder / "game.toml")))
    screen = Screen(case)
    screen.shell.show_menu()
    screen.shell.tell_slips()
    screen.draw()
    screen.shell.sit_at(samples.table_of(samples.some_save(case)))
    screen.draw()
    screen.shell.save_settings()


def _accepts(case: Case, read: Callable[[], Any]) -> Any:
    """None if it is refused."""
    with case.refusable():
        return read() or True
    return None
