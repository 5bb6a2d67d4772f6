"""A save's place on disk: whole writes or none, and never over another program's."""

import os
import stat
import time
from contextlib import suppress
from pathlib import Path

from saves.errors import SaveError
from scenarios.files import LARGEST_FILE

LOCK_WAIT = 5  # seconds; a lock is held only for the length of one write


class SaveFile:
    def __init__(self, path: Path, *, force: bool = False) -> None:
        """With `force`, the first write replaces whatever is there."""
        self.path = path
        self._real = Path(os.path.realpath(path))
        self._force = force
        self._known: bytes | None = None

    def is_at(self, path: Path) -> bool:
        return Path(os.path.realpath(path)) == self._real

    def read(self) -> bytes:
        """The file's bytes, or enough of them to tell that it is too large. Writes expect to find these."""
        try:
            self._known = self._contents()
        except OSError as error:
            raise SaveError(f"Cannot read {self.path}: {_cause(error)}.") from None
        if self._known is None:
            raise SaveError(f"There is no file {self.path}.")
        return self._known

    def write(self, data: bytes) -> None:
        # Slow to import, and commands that only read never need it.
        from filelock import FileLock, Timeout

        if len(data) > LARGEST_FILE:
            raise SaveError(f"Cannot save {self.path}: the game has outgrown the largest save that opens.")
        if not os.path.isdir(self._real.parent):
            raise SaveError(f"Cannot save {self.path}: there is no folder {self._real.parent}.")
        try:
            lock = self._beside("lock")
            with FileLock(lock, timeout=LOCK_WAIT):
                try:
                    self._check_ours()
                    self._replace(data)
                finally:
                    # Safe while it is held: a waiter that gets the unlinked file tries again.
                    with suppress(OSError):
                        lock.unlink()
        except Timeout:
            raise SaveError(f"Cannot save {self.path}: another program is writing it.") from None
        except OSError as error:
            kept = " The last good save stays." if self._known else ""
            raise SaveError(f"Cannot save {self.path}: {_cause(error)}.{kept}") from None
        self._known, self._force = data, False

    def _beside(self, suffix: str) -> Path:
        return self._real.parent / f".{self._real.name}.{suffix}"

    def _contents(self) -> bytes | None:
        if not self._real.exists():
            return None
        if not self._real.is_file():
            raise SaveError(f"{self.path} is {'a folder, ' * self._real.is_dir()}not a file.")
        with self._real.open("rb") as file:
            return file.read(LARGEST_FILE + 1)

    def _check_ours(self) -> None:
        found = self._contents()
        if found is None:
            return
        if not self._force and self._known is None:
            raise SaveError(f"{self.path} already exists. Choose another name, or replace it with --force.")
        if not self._force and found != self._known:
            raise SaveError(f"Another program has changed {self.path}. Open it again to play on from there.")
        if not os.access(self._real, os.W_OK):
            raise SaveError(f"Cannot save {self.path}: it is read-only.")

    def _replace(self, data: bytes) -> None:
        # One fixed name, so that the next write clears away what a killed one left.
        draft = self._beside("tmp")
        try:
            draft.unlink(missing_ok=True)
            with draft.open("xb") as file:
                with suppress(OSError):
                    draft.chmod(stat.S_IMODE(self._real.stat().st_mode))
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            _put_in_place(draft, self._real)
        except BaseException:
            with suppress(OSError):
                draft.unlink()
            raise
        with suppress(OSError):  # not every system can sync a folder
            folder = os.open(self._real.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)


def _put_in_place(draft: Path, path: Path) -> None:
    """Windows refuses while any program has either file open, as a virus scanner does for a moment."""
    for pause in (0.01, 0.03, 0.1, 0.3):
        with suppress(PermissionError):
            return os.replace(draft, path)
        time.sleep(pause)
    return os.replace(draft, path)


def _cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
