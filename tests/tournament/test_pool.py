from contextlib import closing

import psutil
import pytest

from ofakind import Tournament
from ofakind.tournament.workers import pool
from ofakind.tournament.workers.serialisation import serialise
from ofakind.tournament.workers.supervisor import Crew


@pytest.mark.parametrize(("gigabytes", "jobs"), [(2, 1), (15, 3), (500, 8)])
def test_the_default_jobs_leave_room_for_the_full_matcher(monkeypatch, gigabytes, jobs):
    monkeypatch.setattr("joblib.cpu_count", lambda: 64)
    monkeypatch.setattr(pool, "_memory", lambda: gigabytes * 2**30)
    assert pool.default_jobs(full_matcher=True) == jobs
    assert pool.default_jobs(full_matcher=False) == 8


def test_a_worker_that_nobody_dismisses_ends_and_is_replaced(gone, wait_for):
    before = set(psutil.Process().children())
    payload = serialise(Tournament("three-by-three", "memory", players=2).plan)
    with closing(Crew(payload, 10, patience=1)) as crew:
        first, _ = crew.play([(0, (0, 0))])
        (worker,) = set(psutil.Process().children()) - before
        wait_for(lambda: gone([worker.pid]))
        assert crew.play([(0, (0, 0))])[0] == first
