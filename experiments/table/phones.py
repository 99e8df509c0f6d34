"""Simulated phones and hosts, which play on a real server through its sockets."""

import asyncio
import csv
import json
import random
import secrets
import time
from collections import defaultdict
from dataclasses import dataclass, field

from websockets.asyncio.client import connect

from ofakind.resources import resource


@dataclass
class Tally:
    """What the clients of a run measure, in seconds."""

    replies: list[float] = field(default_factory=list)  # from an action to its acknowledgement
    checks: list[float] = field(default_factory=list)  # from handing in to the word on repeats
    reveals: list[float] = field(default_factory=list)  # from the last card to the reveal
    collected: int = 0  # rounds whose last card came in, revealed or not
    rounds: int = 0  # those that were played to their end
    games: int = 0


def written_rounds() -> list[list[list[str]]]:
    """The cards of each round of the model-written training games, typing slips and all."""
    cards = defaultdict(lambda: defaultdict(list))
    for path in sorted(resource("data", "games", "train").glob("*.csv")):
        for row in csv.DictReader(path.read_text("utf-8").splitlines()):
            cards[path, row["round"]][row["player"]].append(row["answer"])
    return [list(round_.values()) for round_ in cards.values()]


class Client:
    """`haste` divides every pause that a person would take."""

    def __init__(self, url: str, greeting: dict, tally: Tally, haste: float, seed: str) -> None:
        self.url, self.greeting, self.tally, self.haste = url, greeting, tally, haste
        self.rng, self.state, self.news, self.due = random.Random(seed), {}, asyncio.Event(), {}

    async def run(self) -> None:
        async with connect(self.url, proxy=None, open_timeout=120) as self.socket:
            await self.socket.send(json.dumps(self.greeting))
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._listen())
                await self.until(lambda: self.state)
                await self.play()

    async def play(self) -> None:
        raise NotImplementedError

    async def _listen(self) -> None:
        async for message in self.socket:
            self.state.update(json.loads(message))
            for reply in self.state.pop("replies", ()):
                sent, answered = self.due.pop(reply["id"])
                self.tally.replies.append(time.perf_counter() - sent)
                if reply["error"] and not reply["stale"]:
                    raise RuntimeError(reply["error"])
                answered.set()
            self.news.set()
        raise RuntimeError("the server hung up")

    async def do(self, action: str, step: str | None = None, **given: object) -> None:
        id, answered = secrets.token_hex(8), asyncio.Event()
        self.due[id] = time.perf_counter(), answered
        await self.socket.send(json.dumps({"id": id, "do": action, "given": given, "step": step}))
        await answered.wait()

    async def until(self, condition) -> None:
        while not condition():
            self.news.clear()
            await self.news.wait()

    async def pause(self, least: float, most: float) -> None:
        await asyncio.sleep(self.rng.uniform(least, most) / self.haste)

    @property
    def stage(self) -> str | None:
        return self.state["game"] and self.state["game"]["stage"]


class Host(Client):
    """Starts a game whenever its room is full, and another when that is over."""

    seats: int
    settings: dict

    async def play(self) -> None:
        await self.do("set", pace=1.5 / self.haste, **self.settings)
        await self.until(lambda: len(self.state["players"]) == self.seats)
        await self.pause(0, 30)  # rooms do not all begin at once
        while True:
            await self.do("start")
            while self.stage != "over":
                await self._watch_round(self.state["game"]["round"])
            self.tally.games += 1
            await self.do("again")

    async def _watch_round(self, number: int) -> None:
        """A screen may skip a stage, so each wait is for one to have passed."""

        def past(*stages: str):
            return lambda: self.stage not in stages or self.state["game"]["round"] > number

        await self.until(past("choose", "write"))
        self.tally.collected += 1
        began = time.perf_counter()
        await self.until(past("compare"))
        self.tally.reveals.append(time.perf_counter() - began)
        await self.until(past("reveal", "vote", "compare", "style", "rest", "scores"))
        self.tally.rounds += 1


class Phone(Client):
    """Types its answers a few letters at a time, votes, and says when it is ready."""

    name: str
    rounds: list[list[list[str]]]

    async def play(self) -> None:
        await self.do("join", name=self.name)
        while True:
            step, own, stage = self.state["step"], self.state["you"], self.stage
            awaited = own["id"] in self.state["awaited"]
            if stage == "write":
                await self._write(step)
            elif choice := self._choice(stage, own, awaited):
                await self.pause(1, 4)
                await self.do(choice[0], step, **choice[1])
            await self.until(lambda step=step: self.state["step"] != step)

    def _choice(self, stage: str | None, own: dict, awaited: bool) -> tuple[str, dict] | None:
        game, pick = self.state["game"], self.rng.choice
        if "reveals" in own:
            return "move", {"code": pick(own["reveals"])["code"]}
        if stage == "choose" and awaited:
            return "choose", {"card": pick(own["hand"])}
        if stage == "style" and awaited:
            return "award", {"seats": [pick(game["columns"][game["owed"]]["style_candidates"])]}
        if stage == "vote" and "ballot" in game:
            return "vote", {"same": game["ballot"]["matcher"]["same"]}
        return ("go_on", {}) if stage in ("rest", "scores") else None

    async def _write(self, step: str) -> None:
        game = self.state["game"]
        turn = self.state["room"]["number"] * game["rounds"] + game["round"]
        cards = self.rounds[turn % len(self.rounds)]
        card, typed = cards[self.state["you"]["seat"] % len(cards)], ["", "", ""]
        for space, answer in enumerate(card):
            await self.pause(2, 8)
            for letters in range(4, len(answer) + 4, 4):
                typed[space] = answer[:letters]
                await self.do("draft", step, answers=typed)
                await self.pause(0.4, 0.9)
        began = time.perf_counter()
        await self.do("hand_in", step, answers=card)
        await self.until(lambda: self.state["you"].get("card", {}).get("status") != "checking")
        self.tally.checks.append(time.perf_counter() - began)
        if self.state["step"] == step and self.state["you"]["card"]["status"] == "draft":
            await self.do("hand_in", step, answers=card, anyway=True)
