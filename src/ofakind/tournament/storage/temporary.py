"""The folders of runs that are not kept. Each run clears away those that killed runs have left."""

import shutil
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

_PREFIX, _IN_USE = "ofakind-run-", ".in-use"
_SETTLING_SECONDS = 60  # a new folder has no lock for a moment


class TemporaryFolder:
    """A folder that is locked for as long as its process lives, or until `remove`."""

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix=_PREFIX))
        self._lock = FileLock(self.path / _IN_USE, thread_local=False)
        self._lock.acquire()

    def remove(self) -> None:
        """Delete the folder."""
        self._lock.release()
        shutil.rmtree(self.path, ignore_errors=True)


def sweep() -> None:
    """Delete the folders whose processes are gone."""
    for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError):  # in use, or another user's
            settled = time.time() - folder.lstat().st_mtime > _SETTLING_SECONDS
            if not folder.is_symlink() and (settled or (folder / "run.json").exists()):
                with FileLock(folder / _IN_USE, timeout=0):
                    pass
                shutil.rmtree(folder, ignore_errors=True)
