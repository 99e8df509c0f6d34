"""The addresses that people are given, and their QR codes."""

from dataclasses import dataclass
from urllib.parse import urlsplit

import segno

from ofakind.games.protocol import Json

_LOOPBACK = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True)
class Links:
    """Each address ends in a slash. `lan` and `public` are set by `--lan` and `--url`."""

    local: str
    key: str
    lan: str | None = None
    public: str | None = None

    def host(self, base: str | None = None) -> str:
        """The key follows a #, so it reaches no log and no proxy."""
        return f"{base or self.public or self.local}host#key={self.key}"

    def base(self, seen_at: str = "") -> str:
        """Where phones go, given the address at which the host sees the server."""
        elsewhere = seen_at if seen_at and not _on_loopback(seen_at) else None
        return self.public or elsewhere or self.lan or seen_at or self.local

    def join(self, code: str, seen_at: str = "") -> str:
        return f"{self.base(seen_at)}?room={code}"

    def for_screen(self, code: str, seen_at: str) -> Json:
        base, join = self.base(seen_at), self.join(code, seen_at)
        remote = f"{self.host(base)}&room={code}&remote=1"
        codes = {"join_qr": _qr(join), "remote_qr": _qr(remote)}
        return {"base": base, "join": join, "reachable": not _on_loopback(base), **codes}


def _on_loopback(url: str) -> bool:
    return urlsplit(url).hostname in _LOOPBACK


def _qr(text: str) -> str:
    return segno.make_qr(text, error="m", mask=2).svg_data_uri(
        border=3, light="#fff", omitsize=True
    )
