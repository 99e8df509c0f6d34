"""Saving a file whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ofakind.errors import InputError

FileName = str | os.PathLike[str]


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
    draft = target.with_name(f".{target.name}.{os.getpid()}.new")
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
