import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

BOTS = Path(__file__).parent / "bots"


@pytest.fixture(scope="session")
def seeker():
    """The name of a class in bots/seekers.py."""
    return lambda name: f"{BOTS / 'seekers.py'}:{name}"


@pytest.fixture(scope="session")
def writer():
    """The name of a class in bots/writers.py."""
    return lambda name: f"{BOTS / 'writers.py'}:{name}"


@pytest.fixture(scope="session")
def stored():
    """The bytes of a run's games."""
    names = ("deals.jsonl", "records.jsonl.gz")
    return lambda folder: [(Path(folder) / name).read_bytes() for name in names]


@pytest.fixture(scope="session")
def wait_for():
    def wait(condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, "waited in vain"
            time.sleep(0.02)

    return wait


@pytest.fixture(scope="session")
def gone():
    """Whether none of these processes is running."""

    def running(pid):
        try:
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return lambda pids: not any(map(running, pids))


@pytest.fixture
def launch(tmp_path):
    """Starts `python -m ...` in the background, and ends it with the test."""
    started = []

    def start(*words, **options):
        command = [sys.executable, "-m", *map(str, words)]
        options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, **options}
        started.append(subprocess.Popen(command, cwd=tmp_path, text=True, **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()
