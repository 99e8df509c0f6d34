"""Where the shipped files and the user's cache are."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def resource(*parts: str) -> Path:
    """A path under `data/` or `models/`, in a checkout and in an installed wheel alike."""
    root = _PACKAGE if (_PACKAGE / "data").is_dir() else _PACKAGE.parents[1]
    return root.joinpath(*parts)


def cache_dir() -> Path:
    """The folder for work that can be done again: `$OFAKIND_CACHE`, or the user's cache."""
    from platformdirs import user_cache_path

    chosen = os.environ.get("OFAKIND_CACHE")
    return Path(chosen).expanduser() if chosen else user_cache_path("ofakind")
