"""Saving a file whole or not at all."""

import glob
import os
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ofakind.errors import InputError

FileName = str | os.PathLike[str]
_ABANDONED_SECONDS = 3600  # since a draft was last written to


def destination(name: FileName) -> Path:
    """The path, if a file can be saved there. Call it before any long work."""
    path = Path(name).expanduser()
    if not path.parent.is_dir():
        raise InputError(f"{path}: there is no folder {str(path.parent)!r}")
    if (path.exists() and not path.is_file()) or not os.access(path.parent, os.W_OK):
        raise InputError(f"{path}: a file cannot be written there")
    return path


@contextmanager
def replacing(name: FileName) -> Iterator[Path]:
    """A draft to write, which takes the file's place in one step unless the block fails."""
    path = destination(name)
    target = path.resolve()  # replace a link's target, not the link
    draft = target.with_name(f".{target.name}.{os.getpid()}-{threading.get_ident()}.new")
    remove_drafts(target)
    try:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"{path}: cannot be saved: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def remove_drafts(path: Path, older_than: float = _ABANDONED_SECONDS) -> None:
    """Delete the drafts of a file that killed processes have left."""
    for draft in path.parent.glob(f".{glob.escape(path.name)}.[0-9]*.new"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime >= older_than:
                draft.unlink()
