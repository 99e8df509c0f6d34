"""How fast does the table answer 200 phones in 25 rooms, and does its memory stay flat?"""

import asyncio
import json
import os
import secrets
import subprocess
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from tempfile import TemporaryDirectory

import httpx
import numpy as np
import pandas as pd
import psutil

from experiments.common import arguments, save
from experiments.table.phones import Host, Phone, Tally, written_rounds

ROOMS, SEATS = 25, 8
LATENCY_RUNS = {"full": (1, 200), "lexical": (10, 30)}  # haste, and seconds
GAMES = 400


@asynccontextmanager
async def table(
    matcher: str, haste: float, **settings
) -> AsyncIterator[tuple[psutil.Process, Tally]]:
    """A server whose rooms are all playing. Its matcher has no cache to draw on."""
    with TemporaryDirectory() as folder:
        options = ["--port", "0", "--json", "--out", folder, "--matcher", matcher, "--no-cache"]
        command = [sys.executable, "-m", "ofakind", "serve", *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
            try:
                base, key = json.loads(server.stdout.readline())["host_url"].split("host#key=")
                clients = list(_clients(base, key, tally := Tally(), haste, settings))
                async with asyncio.TaskGroup() as group:
                    tasks = [group.create_task(client.run()) for client in clients]
                    yield psutil.Process(server.pid), tally
                    for task in tasks:
                        task.cancel()
            finally:
                server.terminate()


def _clients(base: str, key: str, tally: Tally, haste: float, settings: dict):
    url, rounds = base.replace("http", "ws") + "socket", written_rounds()
    with httpx.Client(
        headers={"Authorization": f"Bearer {key}"}, trust_env=False, timeout=None
    ) as http:
        # A sheet waits for the models, so the rooms begin with them loaded.
        number = http.post(f"{base}api/sheets?name=a.csv", content="answer\ncat\n").json()["number"]
        http.post(f"{base}api/sheets/{number}", json={}).raise_for_status()
        codes = [http.post(f"{base}api/rooms").json()["code"] for _ in range(ROOMS)]
    for room, code in enumerate(codes):
        host = Host(url, {"room": code, "host_key": key}, tally, haste, f"{room}")
        host.seats, host.settings = SEATS, settings
        yield host
        for seat in range(SEATS):
            greeting = {"room": code, "token": secrets.token_hex(16)}
            phone = Phone(url, greeting, tally, haste, f"{room} {seat}")
            phone.name, phone.rounds = f"P{seat}", rounds
            yield phone


def _cpu(processes: list[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def _sizes(server: psutil.Process) -> dict[str, float]:
    workers = sum(child.memory_info().rss for child in server.children())
    return {"server_mb": server.memory_info().rss / 1e6, "workers_mb": workers / 1e6}


def _spread(name: str, seconds: list[float]) -> dict[str, float]:
    return {f"{name}_p{share}_s": np.percentile(seconds, share) for share in (50, 95)}


async def latency(matcher: str, haste: float, seconds: float) -> dict:
    async with table(matcher, haste) as (server, tally):
        before = _cpu([server]), _cpu(server.children()), time.process_time()
        began = time.perf_counter()
        await asyncio.sleep(seconds)
        replies, spent = np.array(tally.replies) * 1000, time.perf_counter() - began
        if not tally.reveals:
            raise SystemExit(f"No round was revealed in {seconds} s. Is the machine busy?")
        return {
            "matcher": matcher,
            "haste": haste,
            "seconds": seconds,
            "actions": len(replies),
            "within_100_ms": np.mean(replies <= 100),
            **{f"p{share}_ms": np.percentile(replies, share) for share in (50, 95, 99)},
            "server_cores": (_cpu([server]) - before[0]) / spent,
            "matcher_cores": (_cpu(server.children()) - before[1]) / spent,
            "phones_cores": (time.process_time() - before[2]) / spent,
            "cards": len(tally.checks),
            **_spread("check", tally.checks),
            "rounds_collected": tally.collected,
            "rounds_revealed": len(tally.reveals),
            "rounds_finished": tally.rounds,
            **_spread("reveal", tally.reveals),
            **_sizes(server),
            "load_average": os.getloadavg()[0],
        }


async def memory(games: int, samples: int = 8) -> list[dict]:
    rows = []
    async with table("lexical", 50, rounds=1) as (server, tally):
        for sample in range(1, samples + 1):
            while tally.games < games * sample / samples:
                await asyncio.sleep(0.1)
            rows.append({"games": tally.games, "actions": len(tally.replies), **_sizes(server)})
    return rows


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--only", choices=["latency", "memory"])
    args = parser.parse_args()
    if args.only != "memory":
        runs = {"lexical": (10, 10)} if args.quick else LATENCY_RUNS
        rows = [asyncio.run(latency(matcher, *run)) for matcher, run in runs.items()]
        save(pd.DataFrame(rows), "table_latency", args)
    if args.only != "latency":
        save(pd.DataFrame(asyncio.run(memory(40 if args.quick else GAMES))), "table_memory", args)


if __name__ == "__main__":
    main()
