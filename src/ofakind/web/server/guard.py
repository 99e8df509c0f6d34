"""Who is let in, and how fast."""

import time
from collections import Counter
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from ofakind.web import limits


class Allowance:
    """A token bucket for one connection's messages."""

    def __init__(self) -> None:
        self._left, self._at = float(limits.MESSAGE_BURST), time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        earned = (now - self._at) * limits.MESSAGES_A_SECOND
        self._left, self._at = min(self._left + earned, limits.MESSAGE_BURST) - 1, now
        return self._left >= 0


class Guesses:
    """Each address's wrong room codes in this minute."""

    def __init__(self) -> None:
        self._minute, self._wrong = time.monotonic(), Counter[str]()

    def add(self, connection: HTTPConnection) -> None:
        self._wrong[_address(connection)] += 1

    def too_many(self, connection: HTTPConnection) -> bool:
        if time.monotonic() - self._minute > 60:
            self._minute, self._wrong = time.monotonic(), Counter()
        return self._wrong[_address(connection)] >= limits.GUESSES_A_MINUTE


def from_own_page(connection: HTTPConnection, url: str | None) -> bool:
    """Whether a request comes from this server's pages, or from a program that is no browser.

    A page cannot forge Origin or Host, nor add a proxy's header without the server's consent.
    """
    headers = connection.headers
    if "origin" not in headers:
        return True
    forwarded = headers.get("x-forwarded-host", "").split(",")[0].strip()
    hosts = {headers.get("host", ""), forwarded, urlsplit(url or "").netloc} - {""}
    return headers["origin"].lower().partition("://")[2] in map(str.lower, hosts)


def _address(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""
