"""One seeded trial, in a user folder of its own."""

import os
import shutil
import signal
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from engine.core.errors import HexfrontError
from scenarios.files import plain

PATIENCE = 20  # CPU seconds, after which a case is taken to be going round in circles
LONGEST_MESSAGE = 2500


class Hang(BaseException):
    """Not an Exception, so that nothing in the product catches it."""


class Case:
    def __init__(self, seed: int, folder: Path) -> None:
        self.seed, self.rng, self.folder = seed, Random(seed), folder
        self.notes: list[str] = []  # what was done, for the report of a failure
        self.counts = Counter[str]()
        self.places: set[str] = set()  # the desks and dialogs that were given a gesture
        self.inputs: dict[str, Callable[[], bytes]] = {}  # by file name; written out only after a failure
        self.fault: BaseException | None = None

    def write(self, path: Path, data: bytes) -> Path:
        """An input. It is kept as it is now, whatever the product makes of the file."""
        self.inputs[path.name] = lambda: data
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        return path

    @contextmanager
    def refusable(self) -> Iterator[None]:
        """The one way in which the product may fail is a message that is fit to show."""
        try:
            yield
        except HexfrontError as error:
            text = str(error)
            assert 10 < len(text) < LONGEST_MESSAGE, f"a message of {len(text)} characters: {text}"
            assert plain(text) == text, f"control characters in {text!r}"
            assert " at 0x" not in text, text
            self.counts["refusals"] += 1


def run(target: Callable[[Case], None], seed: int, keep: Path) -> Case:
    with TemporaryDirectory() as scratch:
        case = Case(seed, Path(scratch))
        try:
            with at_home(case.folder / "home"), chdir(scratch), seeded(seed), _impatient():
                target(case)
        except (Exception, Hang) as fault:
            case.fault = fault
            _keep(case, fault, keep)
    return case


@contextmanager
def at_home(home: Path) -> Iterator[None]:
    with patch.dict(os.environ, HEXFRONT_HOME=str(home)):
        yield


@contextmanager
def seeded(seed: int | str) -> Iterator[None]:
    """Keys, salts and fresh seeds are then the same on every run. Nothing here need outlast a power cut."""
    rng = Random(f"system {seed}")
    with (
        patch("os.urandom", rng.randbytes),
        patch("secrets.randbits", rng.getrandbits),
        patch("secrets.token_bytes", rng.randbytes),
        patch("os.fsync", lambda _: None),
    ):
        yield


@contextmanager
def _impatient() -> Iterator[None]:
    def give_up(*_: object) -> None:
        raise Hang(f"still running after {PATIENCE} CPU seconds")

    before = signal.signal(signal.SIGPROF, give_up)
    signal.setitimer(signal.ITIMER_PROF, PATIENCE)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)


def _keep(case: Case, fault: BaseException, folder: Path) -> None:
    shutil.copytree(case.folder, folder / "afterwards", dirs_exist_ok=True)
    for name, make in case.inputs.items():
        (folder / name).write_bytes(make())
    lines = [*(f"{note}\n" for note in case.notes), *traceback.format_exception(fault)]
    (folder / "fault.txt").write_text("".join(lines), "utf-8", "backslashreplace")
