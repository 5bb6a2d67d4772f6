"""`simulate`: many games, in as many processes as are asked for."""

import csv
import os
import signal
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from engine.core.errors import DataError, HexfrontError
from engine.core.names import counted, match
from engine.core.players import PLAYERS
from saves.balance import Rate, Spread, Standing, standing
from saves.computer import chosen_seed
from saves.errors import SaveError
from saves.folder import file_stem, scenario_name
from saves.simulation import Match, Result
from scenarios import catalogue
from tui.commands.arguments import read_options
from tui.commands.output import columns, say, say_json

_KEYS = ("seed", "winner", "turns", "orders", "cpu_seconds", "points", "losses")


def simulate_games(
    scenario: str,
    games: int,
    seed: int | None,
    players: str,
    jobs: int | None,
    keep: Path | None,
    options: list[str],
    as_json: bool,
    data: Path | None,
    csv_file: Path | None,
) -> None:
    game_type, kit = catalogue.load(scenario, data)
    game = game_type(kit, read_options(options))
    pairing = Match(scenario_name(scenario), game_type, kit, game.options, _read_players(players))
    first = chosen_seed(seed)
    seeds = range(first, chosen_seed(first + games - 1) + 1)
    if keep:
        _make_room(keep, pairing, seeds)
    if csv_file and (os.path.lexists(csv_file) or not csv_file.absolute().parent.is_dir()):
        raise SaveError(f"{csv_file} already exists, or its folder does not. Choose another name.")
    cores = os.cpu_count() or 1
    played = _results(pairing, seeds, keep, min(jobs or cores, games, cores))
    results = sorted(_with_progress(played, games) if sys.stderr.isatty() else played)
    standings = [standing(results, side, name) for side, name in enumerate(game.sides)]
    if csv_file:
        _write_csv(csv_file, pairing, results)
    if as_json:
        listed = [{key: getattr(result, key) for key in _KEYS} for result in results]
        say_json({"games": listed, "sides": [_as_keys(each) for each in standings]})
        return
    rows = [
        (
            str(r.seed),
            r.winner or "draw",
            str(r.turns),
            str(r.orders),
            f"{r.cpu_seconds:.2f}",
            f"{r.points[0]:g} : {r.points[1]:g}",
        )
        for r in results
    ]
    say(*columns([("Seed", "Winner", "Turns", "Orders", "CPU s", "Points"), *rows]), "")
    seats = [f"{side} ({player})" for side, player in zip(game.sides, pairing.players, strict=True)]
    heading = "", "Wins (95% interval)", "Points: mean ± s.d. (range)", "Losses"
    figures = [(seat, *map(str, each[2:])) for seat, each in zip(seats, standings, strict=True)]
    tally = [f"{seat}: {counted(each.wins, 'win')}" for seat, each in zip(seats, standings, strict=True)]
    draws = counted(sum(result.winner is None for result in results), "draw")
    say(*columns([heading, *figures]), "", "; ".join([*tally, draws]) + ".")


def _as_keys(figures: Standing) -> dict[str, object]:
    return {
        key: value._asdict() if isinstance(value, Rate | Spread) else value
        for key, value in figures._asdict().items()
    }


def _write_csv(path: Path, pairing: Match, results: list[Result]) -> None:
    pairs = [f"{side}_{what}" for what in ("player", "points", "losses") for side in ("first", "second")]
    with path.open("x", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["scenario", *_KEYS[:5], *pairs])
        for result in results:
            cells = pairing.scenario_id, *result[:5], *pairing.players, *result.points, *result.losses
            # A spreadsheet would run a name that starts like a formula.
            writer.writerow(
                f"'{cell}" if isinstance(cell, str) and cell[:1] in "=+-@" else cell for cell in cells
            )


def _read_players(text: str) -> tuple[str, str]:
    names = text.split(",")
    if len(names) != 2:
        raise DataError("--players takes a player for each side, such as random,idle.")
    return match("player", names[0], PLAYERS), match("player", names[1], PLAYERS)


def _kept_path(keep: Path, pairing: Match, seed: int) -> Path:
    return keep / f"{file_stem(pairing.scenario_id)}-{'-'.join(pairing.players)}-{seed}.toml"


def _make_room(keep: Path, pairing: Match, seeds: range) -> None:
    try:
        keep.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SaveError(f"Cannot make the folder {keep}: {error.strerror}.") from None
    for seed in seeds:
        if os.path.lexists(path := _kept_path(keep, pairing, seed)):
            raise SaveError(f"{path} already exists. Choose another folder or another seed.")


def _play(pairing: Match, keep: Path | None, seed: int) -> Result:
    try:
        return pairing.play(seed, keep and _kept_path(keep, pairing, seed))
    except SaveError:
        raise
    except Exception as error:
        if os.environ.get("HEXFRONT_DEBUG"):
            raise
        raise HexfrontError(f"The game with seed {seed} failed: {type(error).__name__}: {error}") from None


def _results(pairing: Match, seeds: range, keep: Path | None, jobs: int) -> Iterator[Result]:
    play = partial(_play, pairing, keep)
    if jobs == 1:
        yield from map(play, seeds)
        return
    from concurrent.futures import ProcessPoolExecutor

    # Ctrl-C reaches the workers too, and each would print a traceback.
    pool = ProcessPoolExecutor(jobs, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_DFL))
    try:
        yield from pool.map(play, seeds, chunksize=1 + len(seeds) // 1000)
    finally:
        pool.shutdown(cancel_futures=True)


def _with_progress(results: Iterator[Result], total: int) -> Iterator[Result]:
    import typer

    with typer.progressbar(results, length=total, label="Playing", show_pos=True, file=sys.stderr) as bar:
        yield from bar
