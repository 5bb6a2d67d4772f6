"""Running `hexfront` from a test: in this process, or in one of its own."""

import io
import json
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

from tui.cli import run

ROOT = Path(__file__).parents[2]
SCENARIO = "mechwar77/22.1"  # the shortest; the Egyptian counters are face down
SIDES = ["Israeli", "Egyptian"]


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def complaint(self):
        """The message of a failure, which must be one plain line."""
        assert self.status != 0
        assert self.err.count("\n") == 1, self.err
        assert "fault of its own" not in self.err
        return self.err.strip()


def attempt(*arguments):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        status = run([str(argument) for argument in arguments])
    return Outcome(status, out.getvalue(), err.getvalue())


def hexfront(*arguments):
    outcome = attempt(*arguments)
    assert (outcome.status, outcome.err) == (0, "")
    return outcome.out


def as_json(*arguments):
    return json.loads(hexfront(*arguments, "--json"))


def command(*arguments, before=""):
    """The command line of a process that runs `hexfront` after the statement `before`."""
    return [sys.executable, "-c", f"from tui.cli import main\n{before}\nmain()", *map(str, arguments)]


def in_a_process(*arguments, before="", **settings):
    done = subprocess.run(
        command(*arguments, before=before), capture_output=True, text=True, cwd=ROOT, timeout=120, **settings
    )
    return Outcome(done.returncode, done.stdout, done.stderr)


def deployed(path, *arguments):
    hexfront("new", SCENARIO, path, "--seed", 1, "--deploy", *arguments)
    return path
