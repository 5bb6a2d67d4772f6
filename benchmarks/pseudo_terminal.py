"""A program in a pseudo-terminal, timed from outside as a player would see it. POSIX only."""

import fcntl
import os
import re
import select
import struct
import subprocess
import termios
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Self

QUIET = 0.06  # seconds of silence that end a repaint


def megabytes(pid: int, field: str = "VmRSS") -> float:
    """Linux only. VmHWM is the peak."""
    return int(re.findall(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024


class PseudoTerminal:
    def __init__(self, command: Sequence[str], columns: int, rows: int, home: str) -> None:
        self._master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        settings = {
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
            "LANG": "C.UTF-8",
            "HEXFRONT_HOME": home,
        }
        self.started = time.perf_counter()
        self._process = subprocess.Popen(
            command, stdin=slave, stdout=slave, stderr=slave, env=os.environ | settings
        )
        os.close(slave)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.wait()
        os.close(self._master)

    def peak_megabytes(self) -> float:
        return megabytes(self._process.pid, "VmHWM")

    def _read(self, patience: float) -> bytes:
        return os.read(self._master, 1 << 20) if select.select([self._master], [], [], patience)[0] else b""

    def wait_for(self, text: str) -> float:
        """The seconds from the start of the program until `text` is written."""
        seen = b""
        while text.encode() not in seen:
            chunk = self._read(20)
            if not chunk:
                raise TimeoutError(f"{text!r} never appeared")
            seen += chunk
        return time.perf_counter() - self.started

    def drain(self, quiet: float) -> int:
        """The bytes written until there has been silence for `quiet` seconds."""
        return sum(map(len, iter(lambda: self._read(quiet), b"")))

    def press(self, keys: str) -> tuple[float, int]:
        """The seconds from a key until the last byte of its repaint, and the number of bytes."""
        start = time.perf_counter()
        os.write(self._master, keys.encode())
        size, end = len(self._read(2)), time.perf_counter()
        while chunk := self._read(QUIET):
            size, end = size + len(chunk), time.perf_counter()
        return end - start, size
