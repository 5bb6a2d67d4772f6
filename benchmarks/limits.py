"""What it costs to refuse a file that is past each limit: python -m benchmarks.limits."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.screen import HEXFRONT
from tests.oversized import SCENARIOS, cases

# A child's peak memory starts from its parent's, so a small parent does the measuring.
_MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:])
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"HEXFRONT_HOME": folder, "PYTHONPYCACHEPREFIX": folder}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed copy is compiled
        for game, id in SCENARIOS.items():
            warm_up = [HEXFRONT, "new", f"{game}/{id}", str(Path(folder, game))]
            subprocess.run(warm_up, capture_output=True, env=environment, check=True)
            for case, (name, text, told) in cases(game).items():
                path = Path(folder, name)
                path.write_text(text(), "utf-8")
                command = [sys.executable, "-c", _MEASURE, HEXFRONT, "check", str(path)]
                done = subprocess.run(command, capture_output=True, text=True, env=environment)
                seconds, megabytes = map(float, done.stdout.split()[-2:])
                wrong = f"  WRONG MESSAGE: {done.stderr[:200]}" * (told not in done.stderr)
                print(f"{game:14} {case:20} {seconds:5.2f} CPU s {megabytes:5.0f} MB{wrong}")


if __name__ == "__main__":
    main()
