"""The speed targets in one go: python -m benchmarks [PART...]. Each part has a process of its own."""

import subprocess
import sys

USUAL = ("engine", "saves", "scaling", "screen", "lookup")  # host, limits, mail and strength run if named

for part in sys.argv[1:] or USUAL:
    print(f"\n## {part}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{part}"], check=True)
