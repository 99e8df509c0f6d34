import json
import socket
from pathlib import Path

import psutil
import pytest
from distributed import Client, LocalCluster

from ofakind import InputError, OfakindError, Tournament
from ofakind.tournament.workers import cluster

NO_PAGE = {"dashboard_address": "127.0.0.1:0"}
ASKING = Path(__file__).parent / "bots" / "asking.py"
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


def test_a_cluster_outlives_a_hung_bot_and_a_killed_worker(
    launch, wait_for, gone, stored, seeker, tmp_path, monkeypatch
):
    file = tmp_path / "scheduler.json"
    scheduler = launch("dask", "scheduler", *LOOPBACK, "--port", 0, "--scheduler-file", file)
    wait_for(lambda: file.exists() and file.read_text().endswith("}"))
    address = json.loads(file.read_text())["address"]
    workers = [
        launch("dask", "worker", address, *LOOPBACK, "--nthreads", 1, "--no-nanny")
        for _ in range(2)
    ]
    with Client(address) as client:
        client.wait_for_workers(2, timeout=60)

    players, deals = [], []

    def kill_a_worker(line_up, games):
        deals.append(line_up)
        if len(deals) == 40:
            players.extend(p.pid for w in workers for p in psutil.Process(w.pid).children())
            workers[0].kill()

    def kill_the_scheduler(line_up, games):
        scheduler.kill()

    tournament = Tournament("three-by-three", "memory,random", games=800)
    tournament.run(tmp_path / "cluster", scheduler=address, until=kill_a_worker)
    tournament.run(tmp_path / "local")
    assert stored(tmp_path / "cluster") == stored(tmp_path / "local")
    assert len(players) == 2

    bots = [seeker("Faulty[how=spins]"), seeker("Faulty[how=dies]"), "memory"]
    results = Tournament("three-by-three", table=bots, games=3, time_limit=1).run(scheduler=address)
    assert list(results.faults.kind) == ["timeout", "crash"]
    assert workers[1].poll() is None
    wait_for(lambda: gone(players) and not psutil.Process(workers[1].pid).children(), 10)

    asking = Tournament("three-by-three", f"{ASKING}:Asking", games=4, rules={"turn_limit": 2})
    assert len(asking.run(scheduler=address).calls) == len(asking.run().calls) > 0

    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 2)
    endless = Tournament("three-by-three", "memory,random", games=10**6)
    with pytest.raises(OfakindError, match="the same command resumes"):
        endless.run(tmp_path / "cut", scheduler=address, until=kill_the_scheduler)
    assert all(map(bytes.startswith, stored(tmp_path / "local"), stored(tmp_path / "cut")))


def test_a_dask_worker_runs_no_more_processes_than_it_has_memory_for(seeker, tmp_path):
    options = {"n_workers": 1, "threads_per_worker": 3, "memory_limit": "3GiB", "host": "127.0.0.1"}
    with LocalCluster(**options, dashboard_address=None, scheduler_kwargs=NO_PAGE) as local:
        bot = seeker(f"Heavy[witness={tmp_path / 'loads'}]")
        Tournament("three-by-three", bot, games=80).run(scheduler=local.scheduler_address)
    assert len((tmp_path / "loads").read_text().splitlines()) == 1


def test_a_scheduler_that_is_not_there_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(InputError, match=f"cannot reach a Dask scheduler at {address}"):
            Tournament("three-by-three", "memory").run(scheduler=address)
