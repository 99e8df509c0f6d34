"""Bots that call a pretend model through the run's record."""

import time
from pathlib import Path

from ofakind import Outage, Seeker
from ofakind.language.calls import Call, on_the_record


class Asking(Seeker):
    """Asks before each reveal. A call costs 10 tokens and a cent, and leaves a line in `bill`."""

    def __init__(self, concurrency=1, bill="", wait=0.0, down=0, hangs=False):
        self.concurrency, self.bill, self.wait = concurrency, bill, wait
        self.down, self.hangs = down, hangs

    def reveal(self, view):
        request = {"model": "m", "messages": [{"role": "user", "content": f"<b>{view.turn}"}]}
        call = on_the_record(request, lambda: self.send(request))
        if view.turn == 0 and not view.shown:
            call.invalid, call.fallback = "it made no sense", True
        if self.hangs and self.seat == 0 and view.turn:
            time.sleep(60)
        return self.rng.choice(view.reveals)

    def send(self, request):
        start = time.monotonic()
        time.sleep(self.wait)
        if self.bill:
            with Path(self.bill).open("a") as file:
                print(start, time.monotonic(), file=file)
            if 3 < len(Path(self.bill).read_text().splitlines()) <= 3 + self.down:
                raise Outage("the service is busy", retry_after=0.01)
        return Call(
            request, "a reply", model="m-2026", prompt_tokens=8, completion_tokens=2, cost=0.01
        )
