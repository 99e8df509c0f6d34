from pathlib import Path

import pytest

from ofakind import Matcher
from ofakind.cli.main import main


@pytest.fixture
def samples():
    return Path(__file__).parent / "samples"


@pytest.fixture
def doubt(samples):
    return f"{samples / 'doubts.py'}:doubt"


@pytest.fixture
def matcher(doubt):
    return Matcher("lexical", rules=[doubt])


@pytest.fixture
def night(samples, saved):
    """A sheet with two close calls and an owed style point, in a folder of its own."""
    return saved((samples / "close_calls.csv").read_text(), "night.csv")


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*args, status=0):
        assert main(list(map(str, args))) == status
        return capsys.readouterr()

    return run
