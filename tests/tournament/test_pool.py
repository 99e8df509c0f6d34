import math
from contextlib import closing

import psutil
import pytest

from ofakind import Tournament
from ofakind.tournament.workers import capacity
from ofakind.tournament.workers.serialisation import serialise
from ofakind.tournament.workers.supervisor import Crew

GB = 2**30


@pytest.mark.parametrize(
    ("memory", "gpu", "jobs"),
    [(2, math.inf, 1), (15, math.inf, 3), (500, math.inf, 8), (500, 9, 2)],
)
def test_the_default_jobs_leave_room_for_the_models(monkeypatch, memory, gpu, jobs):
    monkeypatch.setattr("joblib.cpu_count", lambda: 64)
    monkeypatch.setattr(capacity, "_memory", lambda: memory * GB)
    monkeypatch.setattr(capacity, "_gpu_memory", lambda: gpu * GB)
    full = capacity.model_bytes(Tournament("three-of-a-kind", "focal").plan)
    assert capacity.default_jobs(full) == jobs
    assert (
        capacity.default_jobs(capacity.model_bytes(Tournament("three-by-three", "memory").plan))
        == 8
    )


def test_a_bots_own_model_counts_where_it_would_be_loaded():
    def needs(bot, **rules):
        return capacity.model_bytes(
            Tournament("three-of-a-kind", bot, matcher="lexical", rules=rules).plan
        )

    own_deck = {"categories": ["Pets", "Parts of a Lighthouse"]}
    assert (
        needs("focal")
        == needs("focal[consult=never]", **own_deck)
        == 0
        < needs("focal", **own_deck)
    )


def test_a_cuda_device_is_asked_for_its_free_memory(monkeypatch):
    monkeypatch.setattr(capacity, "version", lambda name: "2.13.0")
    monkeypatch.setenv("OFAKIND_DEVICE", "cuda:1")
    monkeypatch.setattr("torch.cuda.mem_get_info", {"cuda:1": (9 * GB, 80 * GB)}.get)
    assert capacity.room_for(4 * GB) == 2


def test_a_worker_that_nobody_dismisses_ends_and_is_replaced(gone, wait_for):
    before = set(psutil.Process().children())
    payload = serialise(Tournament("three-by-three", "memory", players=2).plan)
    with closing(Crew(payload, 10, patience=1)) as crew:
        first, _ = crew.play([(0, (0, 0))])
        (worker,) = set(psutil.Process().children()) - before
        wait_for(lambda: gone([worker.pid]))
        assert crew.play([(0, (0, 0))])[0] == first
