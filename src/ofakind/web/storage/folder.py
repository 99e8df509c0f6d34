"""Where a server keeps what."""

import json
import re
import secrets
from pathlib import Path
from typing import Any

from ofakind.errors import InputError
from ofakind.files import FileName, replacing
from ofakind.formats import read_document
from ofakind.rulings.ruling import DEFAULT_FILE
from ofakind.web.storage.journal import Journal

_SERVER_FORMAT, _SERVER_VERSION = "ofakind server", 1
_JOURNAL = re.compile(r"(\d+)-([A-Z]+)\.jsonl")


class Folder:
    """The folder that `--out` names."""

    def __init__(self, name: FileName) -> None:
        self.path = Path(name).expanduser()
        self.games, self.sheets = self.path / "games", self.path / "sheets"
        self.rulings, self._server = self.path / DEFAULT_FILE, self.path / "server.json"

    def journal(self, number: int, room: str) -> Journal:
        return Journal(self.games / f"{number:05}-{room}.jsonl")

    def journals(self) -> dict[int, tuple[str, Journal]]:
        """Each game's room and journal, by its number, oldest first."""
        if not self.games.is_dir():
            raise InputError(f"{self.path}: not a folder that `ofakind serve` has used")
        found = filter(None, (_JOURNAL.fullmatch(path.name) for path in self.games.iterdir()))
        games = {int(name[1]): (name[2], Journal(self.games / name[0])) for name in found}
        return dict(sorted(games.items()))

    def server(self) -> dict[str, Any]:
        """The host's `key` and the last `port`, which a restart keeps so that all links hold."""
        if not self._server.exists():
            return {"key": secrets.token_urlsafe(24), "port": 0}
        stored = read_document(self._server, _SERVER_FORMAT, _SERVER_VERSION)
        if not (
            stored.get("key") and type(stored["key"]) is str and type(stored.get("port")) is int
        ):
            raise InputError(f"{self._server}: damaged; delete it, and the host gets a new link")
        return stored

    def keep_server(self, key: str, port: int) -> None:
        stored = {"format": _SERVER_FORMAT, "version": _SERVER_VERSION, "key": key, "port": port}
        with replacing(self._server) as draft:
            draft.touch(0o600)
            draft.write_text(json.dumps(stored) + "\n")
