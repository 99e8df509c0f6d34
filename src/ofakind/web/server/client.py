"""One connection, and what it has been sent so far."""

import asyncio
import json
from dataclasses import dataclass, field

from ofakind.games.protocol import Json

Parts = dict[str, str]  # JSON texts by name
GONE, CLOSED, REPLACED = 4003, 4004, 4009  # close codes after which a page does not reconnect


@dataclass(eq=False)
class Client:
    """A phone has a `key`. The host's screen has none, and its `remote` may check answers."""

    key: str = ""
    remote: bool = False
    own: Parts = field(default_factory=dict)  # what is for this connection alone
    replies: list[Json] = field(default_factory=list)
    farewell: tuple[int, str] | None = None
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    _sent: Parts = field(default_factory=dict)

    @property
    def host(self) -> bool:
        return not self.key

    def reply(self, id: str, error: str | None = None, stale: bool = False) -> None:
        self.replies.append({"id": id, "error": error, "stale": stale})
        self.wake.set()

    def dismiss(self, code: int, reason: str) -> None:
        self.farewell = code, reason
        self.wake.set()

    def message(self, parts: Parts) -> str | None:
        """The parts that have changed and the replies that are due, if there are any."""
        news = {name: text for name, text in parts.items() if self._sent.get(name) != text}
        self._sent = parts
        if self.replies:
            news["replies"], self.replies = encode(self.replies), []
        return "{" + ",".join(f'"{k}":{text}' for k, text in news.items()) + "}" if news else None


def encode(value: Json) -> str:
    return json.dumps(value, separators=(",", ":"))
