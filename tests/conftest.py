import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def cli(tmp_path):
    """Runs the real `ofakind` command in an empty folder."""

    def run(*args, stdin="", timeout=300):
        command = [sys.executable, "-m", "ofakind", *map(str, args)]
        return subprocess.run(
            command, input=stdin, capture_output=True, text=True, cwd=tmp_path, timeout=timeout
        )

    return run


@pytest.fixture
def saved(tmp_path):
    """Writes text or bytes to a file."""

    def save(content, name="sheet.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save
