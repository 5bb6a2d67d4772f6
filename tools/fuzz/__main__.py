"""Gives Hexfront damaged files, stray orders and random keys. docs/fuzzing.md lists the targets.

python -m tools.fuzz [--seconds N] [--seed N] [--cases N] [--keep DIR] [TARGET...]
"""

import gc
import logging
import secrets
import sys
import time
import traceback
from argparse import ArgumentParser
from collections import Counter
from itertools import count, islice
from pathlib import Path
from tempfile import gettempdir

from engine.core import sharing
from tools.fuzz.case import run
from tools.fuzz.targets import TARGETS

ROOT = Path(__file__).parents[2]


def fuzz(name: str, first: int, cases: int | None, seconds: float, keep: Path) -> int:
    """Returns the number of failures. Of those that fail in one place, only the first is shown."""
    start, totals, failures = time.process_time(), Counter[str](), Counter[str]()
    places: set[str] = set()
    for seed in islice(count(first), cases):
        case = run(TARGETS[name], seed, keep / f"{name}-{seed}")
        totals.update(case.counts, cases=1)
        places |= case.places
        if case.fault:
            place = _place(case.fault)
            failures[place] += 1
            if failures[place] == 1:
                print(f"FAILED {name} --seed {seed} --cases 1: {place}", *case.notes[-6:], sep="\n    ")
                print(f"    {str(case.fault)[:200]}\n    kept in {keep / f'{name}-{seed}'}", flush=True)
        gc.freeze()  # most of what is left is samples and tables, which last
        if cases is None and time.process_time() - start > seconds:
            break
    figures = ", ".join(f"{number:,} {what}" for what, number in sorted(totals.items()))
    print(f"{name}, from seed {first}: {figures}; {failures.total()} failed", flush=True)
    if name in ("desks", "screens", "lobby", "app"):
        print(f"    on {len(places)} kinds of screen: {' '.join(sorted(places))}")
    return failures.total()


def _place(fault: BaseException) -> str:
    frames = traceback.extract_tb(fault.__traceback__)
    ours = [
        each for each in frames if Path(each.filename).is_relative_to(ROOT) and ".venv" not in each.filename
    ]
    return f"{type(fault).__name__} in {Path(ours[-1].filename).relative_to(ROOT)}:{ours[-1].lineno}"


if __name__ == "__main__":
    parser = ArgumentParser("python -m tools.fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"{', '.join(TARGETS)}; default: all")
    parser.add_argument("--seconds", type=float, default=60, help="of CPU time, shared among the targets")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="of the first case")
    parser.add_argument("--cases", type=int, help="this many of each target, however long they take")
    parser.add_argument("--keep", type=Path, default=Path(gettempdir(), "hexfront-fuzz"), help="for failures")
    given = parser.parse_args()
    names = given.targets or list(TARGETS)
    if strange := [name for name in names if name not in TARGETS]:
        parser.error(f"no target {strange[0]}")
    logging.getLogger("hexfront").addHandler(logging.NullHandler())
    sharing.KEPT = 50  # the samples have a score of kits, each slow to lay out
    gc.set_threshold(50_000, 20, 100)
    share, folder = given.seconds / len(names), given.keep.absolute()
    sys.exit(bool(sum(fuzz(name, given.seed, given.cases, share, folder) for name in names)))
