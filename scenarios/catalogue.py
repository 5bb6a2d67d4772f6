"""The games and their scenarios, and the loading of all that a game is played with."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from os.path import expanduser, isdir, lexists
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from engine.core.board import Board, MapData
from engine.core.errors import DataError, abridged, unknown
from engine.core.game import AnyGame
from engine.core.names import listed, match, one, spelling
from scenarios.culprits import places
from scenarios.files import parse_toml, plain, read_bytes, read_toml
from scenarios.fitting import Keys, Table, fitted
from scenarios.folders import user_folder
from scenarios.respelling import respelt
from scenarios.shelf import Box, Shelf

GAMES = Shelf(
    {
        "mechwar77": Box("MechWar '77", "engine.mechwar77.battle", "Battle"),
        "air-and-armor": Box("Air & Armor", "engine.air_and_armor.battle", "Battle"),
        "fifth-corps": Box("Fifth Corps", "engine.fifth_corps.battle", "Battle"),
    }
)
FORMAT = 1
PARTS = ("map", "counters", "charts")
LARGEST_FILE = 200_000
STOCK = Path(__file__).parent


class Listing(NamedTuple):
    id: str  # what `load` takes: for a player's own scenario, its path
    title: str
    sides: tuple[str, str]


def game_named(name: str) -> type[AnyGame]:
    return GAMES[match("game", name, GAMES)]


def listings() -> list[Listing]:
    """The stock scenarios in their rulebooks' order, then those in the player's own folder."""
    tables = {id: read_toml(path) for id, path in _stock_scenarios().items()}
    ids = sorted(tables, key=lambda id: (list(GAMES).index(tables[id]["game"]), tables[id]["case"]))
    found = [_stock_listing(id, tables[id]) for id in ids]
    for path in _toml_files(user_folder("scenarios")):
        id = plain(str(path))
        try:
            found.append(_listing(id, path))
        except DataError:
            # It stays in the list so that choosing it says what is wrong.
            found.append(Listing(id, f"{plain(path.name)} (has an error)", ("?", "?")))
    return found


def stock_ids() -> list[str]:
    return list(_stock_scenarios())


def load(scenario: str, data: Path | None = None) -> tuple[type[AnyGame], Any]:
    """The game and kit for a scenario's id or path, with the overrides in `data` or the user's folder."""
    stock = _stock_scenarios().get(scenario.strip().lower())
    game, read = _read_scenario(stock or _own_scenario(scenario))
    overrides = _overrides(game, data)
    kit = game.kit_type(
        scenario=read, **{part: _read_part(game, part, overrides.get(part)) for part in PARTS}
    )
    # The tests vouch for a stock scenario with stock data; anything else is tried out first.
    if overrides or stock is None:
        own = [*([] if stock else [_own_scenario(scenario)]), *overrides.values()]
        with _blaming(scenario, *overrides.values()):
            kit = _tried(game, kit, own)
    return game, kit


def stock_parts(game: type[AnyGame], scenario: str) -> dict[str, Any]:
    """The parts of a kit as Hexfront ships them. There is no "scenario" among them for a player's own."""
    path = _stock_scenarios().get(scenario) if scenario.startswith(f"{game.name}/") else None
    parts = {part: _read_part(game, part, None) for part in PARTS}
    return parts | ({"scenario": _read_scenario(path)[1]} if path else {})


def load_as_shipped(path: Path) -> tuple[type[AnyGame], Any]:
    """The game and kit for a scenario file, with none of the player's overrides."""
    game, read = _read_scenario(path)
    return game, game.kit_type(scenario=read, **stock_parts(game, ""))


def load_map(game: str, data: Path | None = None) -> MapData:
    rules = game_named(game)
    found: MapData = _read_part(rules, "map", _overrides(rules, data).get("map"))
    return found


def load_figures(game: str, data: Path | None = None) -> Any:
    """A kit to read counters and charts from. The player's own are tried out on the first stock scenario."""
    rules = game_named(game)
    id = next(id for id in _stock_scenarios() if id.startswith(f"{rules.name}/"))
    overrides = {part: path for part, path in _overrides(rules, data).items() if part != "map"}
    own = {part: _read_part(rules, part, path) for part, path in overrides.items()}
    kit = rules.kit_type(**stock_parts(rules, id) | own)
    if own:
        with _blaming(id, *overrides.values()):
            kit = _tried(rules, kit, overrides.values())
    return kit


def check_file(path: Path, data: Path | None = None) -> str:
    """Say in a line what a scenario or data file is, or raise DataError to say what is wrong with it."""
    table = _read_own(path)
    part = spelling(path.stem, PARTS) or _part_by_keys(table, path)
    if part == "scenario":
        game, kit = load(str(path.absolute()), data)
        title, (first, second) = game.briefing(kit)[:2]
        return f"{one(game.title)} scenario: {title}, {first} against {second}."
    game = GAMES[_owner(path, table)]
    with _blaming(path):
        _take_header(table)
    files = _overrides(game, data) | {part: path}
    parts = {each: _read_part(game, each, files.get(each)) for each in PARTS}
    if part == "map" and _is_whole_map(table):
        grid = parts["map"].grid
        return f"{one(game.title)} map: {parts['map'].name}, {grid.columns} by {grid.rows} hexes."
    for id, stock in _stock_scenarios().items():
        if id.startswith(f"{game.name}/"):
            with _blaming(id, *files.values()):
                _tried(game, game.kit_type(scenario=_read_scenario(stock)[1], **parts), files.values())
    return f"Changes to the {game.title} {part}."


# Finding files


def _toml_files(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if path.suffix.lower() == ".toml")
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise DataError(plain(f"{folder} cannot be read: {error.strerror}.")) from None


def _stock_folder(name: str) -> Path:
    return STOCK / name.replace("-", "_")


def _stock_scenarios() -> dict[str, Path]:
    folders = {name: _stock_folder(name) / "scenarios" for name in GAMES}
    return {f"{name}/{path.stem}": path for name, folder in folders.items() for path in _toml_files(folder)}


def _own_scenario(scenario: str) -> Path:
    path = Path(expanduser(scenario))
    if path.suffix.lower() == ".toml" or (scenario and lexists(path)):
        return path
    stock = _stock_scenarios()
    if meant := [id for id in stock if id.endswith(f"/{scenario.strip().lower()}")]:
        raise DataError(f"no scenario {scenario[:60]!r}; did you mean {meant[0]!r}?")
    raise unknown("scenario", scenario, stock)


def _overrides(game: type[AnyGame], data: Path | None) -> dict[str, Path]:
    """The player's file for each part that has one. The game's own subfolder has the last word."""
    if data is not None and not isdir(data):
        raise DataError(plain(f"{data} is not a folder."))
    folder = data or user_folder("data")
    loose = [path for path in _toml_files(folder) if path.stem.lower() in PARTS]
    if data is None:
        # The user's folder serves every game, and one game's file must not stop another from loading.
        loose = [path for path in loose if _owner(path, _read_own(path)) == game.name]
    files = [*loose, *_toml_files(folder / _stock_folder(game.name).name), *_toml_files(folder / game.name)]
    found = {path.stem.lower(): path for path in files if path.stem.lower() in PARTS}
    if data is not None and not found:
        raise DataError(plain(f"{data} holds no map.toml, counters.toml or charts.toml for {game.name}."))
    return found


def _owner(path: Path, table: Table) -> str:
    """The game that a data file is for: the one that it names, or its folder does, or else the first."""
    key = spelling("game", table)
    if key is not None:
        with _blaming(path):
            return match("game", str(table[key]), GAMES)
    return spelling(path.absolute().parent.name, GAMES) or next(iter(GAMES))


def _part_by_keys(table: Table, path: Path) -> str:
    """Which kind of file has the most of these keys."""
    game = GAMES[_owner(path, table)]
    known = {part: list(_stock_table(game, part)) for part in PARTS}
    known["map"] = list(MapData.__struct_fields__)
    known = {"scenario": list(_schema(game, "scenario").__struct_fields__)} | known
    shared = {part: sum(bool(spelling(key, keys)) for key in table) for part, keys in known.items()}
    part = max(shared, key=shared.__getitem__)
    if not shared[part]:
        raise DataError(plain(f"{path} is not a Hexfront scenario, map, counters or charts file."))
    rows = [row for value in table.values() if isinstance(value, dict) for row in value.values()]
    # Maps and charts both have a `terrain` table, but only a chart's holds more tables.
    if part == "map" and shared["charts"] == shared["map"] and any(isinstance(row, dict) for row in rows):
        return "charts"
    return part


# Reading them


@contextmanager
def _blaming(source: object, *overrides: Path) -> Iterator[None]:
    try:
        yield
    except DataError as error:
        others = f" with {', '.join(map(str, overrides))}" if overrides else ""
        raise DataError(plain(f"{source}{others}: {abridged(error)}")) from None


def _read_own(path: Path) -> Table:
    """Mail programs and web pages turn spaces into no-break ones."""
    return parse_toml(read_bytes(path, LARGEST_FILE).replace("\xa0".encode(), b" "), path)


def _tried(game: type[AnyGame], kit: Any, files: Iterable[Path]) -> Any:
    """The kit, once a game has been begun with it. `files` are the player's own among its sources."""
    kit = respelt(game.name, kit)
    with _pointing(files):
        game(kit, {})
    return kit


@contextmanager
def _pointing(files: Iterable[Path]) -> Iterator[None]:
    try:
        yield
    except DataError as error:
        found = {path: places(str(error), partial(_read_own, path)) for path in files}
        keys = [key + f" in {path.name}" * (len(found) > 1) for path, keys in found.items() for key in keys]
        raise DataError(f"{listed(keys, 'or')}: {error}" if keys else str(error)) from None


def _schema(game: type[AnyGame], part: str) -> Any:
    return game.kit_type.__annotations__[part]


def _stock_table(game: type[AnyGame], part: str) -> Table:
    return read_toml(_stock_folder(game.name) / f"{part}.toml")


def _typed(table: Table, schema: Any, path: Path) -> Any:
    """A stock file goes the quick way. A player's never does, as stray spaces would pass a strict reading."""
    if path.is_relative_to(STOCK):
        with suppress(msgspec.ValidationError):
            return msgspec.convert(table, schema)
    return fitted(table, schema, {}, lambda keys: True)


def _take(table: Table, key: str) -> Any:
    typed = spelling(key, table)
    return None if typed is None else table.pop(typed)


def _take_header(table: Table) -> type[AnyGame] | None:
    """Remove `format` and `game` from the table, and return the game if it names one."""
    version, name = _take(table, "format"), _take(table, "game")
    if type(version) is int and version > FORMAT:
        raise DataError(f"it is in format {version}, which needs a newer Hexfront.")
    if version is not None and str(version).strip() != str(FORMAT):
        raise DataError(f"format must be {FORMAT}.")
    return None if name is None else game_named(str(name))


def _read_scenario(path: Path) -> tuple[type[AnyGame], Any]:
    table = _read_own(path)
    with _blaming(path):
        has_format = spelling("format", table)
        game = _take_header(table)
        if game is None or not has_format:
            raise DataError(f'a scenario starts with format = {FORMAT} and game = "{next(iter(GAMES))}".')
        return game, _typed(table, _schema(game, "scenario"), path)


def _stock_listing(id: str, table: Table) -> Listing:
    """Read without the game's schema, so that listing imports no rules."""
    return Listing(id, table["title"], (table["sides"][0]["name"], table["sides"][1]["name"]))


def _listing(id: str, path: Path) -> Listing:
    scenario = _read_scenario(path)[1]
    return Listing(id, scenario.title, (scenario.sides[0].name, scenario.sides[1].name))


def _is_whole_map(keys: Iterable[str]) -> bool:
    return {"name", "grid"} <= {key.strip().lower() for key in keys}


def _read_part(game: type[AnyGame], part: str, override: Path | None) -> Any:
    path = _stock_folder(game.name) / f"{part}.toml"
    stock = read_toml(path)
    if override is None:
        with _blaming(path):
            return _typed(stock, _schema(game, part), path)

    def may_add(keys: Keys) -> bool:
        # The rules look a chart's rows up by name, so a new one could only be a slip.
        return part != "charts" or keys == ("flak", "rows")

    table = _read_own(override)
    with _blaming(override):
        if _take_header(table) not in (None, game):
            raise DataError(f"it is not for {game.title}.")
        whole = part == "map" and _is_whole_map(table)
        found = fitted(table, _schema(game, part), {} if whole else stock, may_add)
        if part == "map":
            with _pointing([override]):
                _check_map(found, _stock_table(game, "charts")["terrain"])
    return found


def _check_map(data: MapData, charted: Iterable[str]) -> None:
    board = Board(data)
    for name in data.regions:
        board.named(name)
    for kind in sorted({*data.terrain, *data.hexsides, *board.listed}.union(*board.terrain.values())):
        match("terrain", kind, charted)
