"""Model work kept on disk, so that it is done once across runs and processes."""

import hashlib
import os
import sqlite3
import warnings
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path

from ofakind.clock import off_the_clock
from ofakind.resources import cache_dir

_KEYS_PER_QUERY = 500
_KEYS_PER_SAVE = 512  # a stopped run keeps what it had finished
_BUSY_SECONDS = 60
_SET_UP = """PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS work (key BLOB PRIMARY KEY, crc INT, value BLOB)"""


def caching_is_on() -> bool:
    """False under `$OFAKIND_NO_CACHE`."""
    return os.environ.get("OFAKIND_NO_CACHE", "") in ("", "0")


class DiskCache:
    """Bytes by text key, in one SQLite file per namespace.

    The namespace names the model, its version and the kind of work. A damaged entry is computed
    again and a damaged file is rebuilt. If the folder cannot be used, work goes on without it.
    """

    def __init__(self, *namespace: str, enabled: bool = True) -> None:
        digest = hashlib.sha256("\0".join(namespace).encode()).hexdigest()[:16]
        self.path: Path = cache_dir() / f"{namespace[0]}-{digest}.sqlite"
        self._enabled = enabled and caching_is_on()

    @off_the_clock()
    def fetch(
        self, keys: Sequence[str], compute: Callable[[list[str]], Sequence[bytes]]
    ) -> list[bytes]:
        """The value of each key; `compute` is given those that are not stored yet."""
        distinct = list(dict.fromkeys(keys))
        found: dict[str, bytes] = {}
        self._use(lambda db: found.update(_read(db, distinct)))
        missing = [key for key in distinct if key not in found]
        for start in range(0, len(missing), _KEYS_PER_SAVE):
            part = missing[start : start + _KEYS_PER_SAVE]
            fresh = dict(zip(part, compute(part), strict=True))
            self._use(lambda db, fresh=fresh: _write(db, fresh))
            found.update(fresh)
        return [found[key] for key in keys]

    def _use(self, work: Callable[..., None]) -> None:
        """Each use has a connection of its own, so threads and forks share nothing."""
        for last_try in (False, True) if self._enabled else ():
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                with closing(sqlite3.connect(self.path, timeout=_BUSY_SECONDS)) as db:
                    db.executescript(_SET_UP)
                    return work(db)
            except (sqlite3.Error, OSError) as error:
                if last_try:
                    self._enabled = False
                    warnings.warn(f"going on without the cache {self.path}: {error}", stacklevel=1)
                for suffix in ("-journal", "") if _is_damage(error) else ():
                    with suppress(OSError):
                        Path(f"{self.path}{suffix}").unlink()


def _is_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


def _digest(key: str) -> bytes:
    return hashlib.blake2b(key.encode(errors="surrogatepass"), digest_size=16).digest()


def _read(db: sqlite3.Connection, keys: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    for start in range(0, len(keys), _KEYS_PER_QUERY):
        wanted = {_digest(key): key for key in keys[start : start + _KEYS_PER_QUERY]}
        query = f"SELECT key, crc, value FROM work WHERE key IN ({','.join('?' * len(wanted))})"
        for digest, crc, value in db.execute(query, list(wanted)).fetchall():
            if digest in wanted and isinstance(value, bytes) and zlib.crc32(digest + value) == crc:
                yield wanted[digest], value


def _write(db: sqlite3.Connection, values: dict[str, bytes]) -> None:
    rows = [(_digest(key), value) for key, value in values.items()]
    with db:
        db.executemany(
            "INSERT OR REPLACE INTO work VALUES (?, ?, ?)",
            [(digest, zlib.crc32(digest + value), value) for digest, value in rows],
        )
