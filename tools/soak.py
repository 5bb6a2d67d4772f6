"""Many games of every scenario, held to the engine contract: python -m tools.soak FOLDER [SCENARIO...].

FOLDER gets a line for each game, so that a run can be resumed, and a save for each failure.
"""

import json
import sys
import tempfile
import traceback
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from time import process_time

from saves.garbage import collect_seldom
from scenarios.catalogue import GAMES
from tests.contract.checking import dumping, play_checking, reopened
from tests.contract.games import Version, versions
from tests.contract.playthrough import Playthrough

VERSIONS = [version for game in GAMES for version in versions(game)]
RATE = 0.03  # over fifty games, the first stop of a kind is checked once or twice
RERUN = 10  # one game in this many is re-run from its history
PAIRS = (("recruit", "recruit"), ("recruit", "random"), ("random", "recruit"))


def play(folder: Path, job: tuple[str, int, bool]) -> dict:
    scenario, seed, by_computer = job
    own = [version for version in VERSIONS if version.scenario == scenario]
    version: Version = own[seed // 3 % len(own)]
    started, fault = process_time(), ""
    run = Playthrough(version, seed, PAIRS[seed % len(PAIRS)] * by_computer)
    save = folder / f"{scenario.replace('/', '-')}-{seed}{'-computer' * by_computer}.toml"
    try:
        with tempfile.TemporaryDirectory() as scratch, dumping(run, save):
            play_checking(run, Path(scratch), RATE)
            table = reopened(run.table, Path(scratch))
            assert seed % RERUN or table.verify()
            assert not any(computer.slips for computer in run.computers), "advice could not be used"
    except Exception:
        fault = traceback.format_exc()
    return {
        "job": job,
        "entries": len(run.table.history),
        "seconds": process_time() - started,
        "fault": fault,
    }


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("scenarios", nargs="*", default=list(dict.fromkeys(v.scenario for v in VERSIONS)))
    parser.add_argument("--games", type=int, default=50, help="random games of each scenario")
    parser.add_argument("--computer", type=int, default=3, help="games of each with the recruit")
    parser.add_argument("--seed", type=int, default=100)
    parser.add_argument("--jobs", type=int)
    asked = parser.parse_args()
    asked.folder.mkdir(parents=True, exist_ok=True)
    record = asked.folder / "games.jsonl"
    kept = map(json.loads, record.read_text().splitlines() if record.exists() else [])
    played = {tuple(game["job"]): game for game in kept if not game["fault"]}
    wanted = [
        (scenario, asked.seed + number, by_computer)
        for number in range(max(asked.games, asked.computer))
        for by_computer, most in ((False, asked.games), (True, asked.computer))
        for scenario in asked.scenarios * (number < most)
    ]
    with ProcessPoolExecutor(asked.jobs, initializer=collect_seldom) as pool:
        for game in pool.map(partial(play, asked.folder), [job for job in wanted if job not in played]):
            played[game["job"]] = game
            with record.open("a") as file:
                print(json.dumps(game), file=file)
            if game["fault"]:
                print(*game["job"], game["fault"], flush=True)
    games = [played[job] for job in wanted]
    counts, faults = Counter(job[2] for job in wanted), sum(bool(game["fault"]) for game in games)
    entries, seconds = (sum(game[key] for game in games) for key in ("entries", "seconds"))
    print(f"{counts[False]} random games and {counts[True]} with the computer: {faults} failed.")
    print(f"{entries:,} orders and dice in {seconds:,.0f} CPU seconds.")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
