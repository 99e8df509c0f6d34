import shlex
import subprocess
import sys
from importlib import import_module

import pytest

from ofakind.cli.main import COMMANDS

HEAVY = {"torch", "transformers", "pandas", "numba", "sklearn", "matplotlib"}


def imported(program):
    report = "\nimport sys; print(*sys.modules, file=sys.stderr)"
    done = subprocess.run([sys.executable, "-c", program + report], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return set(done.stderr.split())


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)], ids=str)
def test_help_loads_nothing_heavy(command):
    program = (
        "from contextlib import suppress; from ofakind.cli.main import main\n"
        f"with suppress(SystemExit): main({[*command, '--help']})"
    )
    assert not HEAVY & imported(program)


def test_three_by_three_loads_nothing_heavy():
    assert not HEAVY & imported("from ofakind import ThreeByThree; ThreeByThree(players=4, seed=0)")


@pytest.mark.parametrize("name", ["ofakind", "ofakind.tournament", "ofakind.explore"])
def test_every_public_name_exists(name):
    package = import_module(name)
    assert dir(package) == package.__all__ != []
    assert all(callable(getattr(package, name)) for name in package.__all__)
    assert not hasattr(package, "absent")


def test_without_jupyter_only_making_a_widget_fails():
    program = (
        "import sys; sys.modules['ipywidgets'] = None\n"
        "from ofakind.explore import *\n"
        "print(plot_grid.__name__); ReviewWidget(None)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout == "plot_grid\n" and "ofakind[jupyter]" in done.stderr.splitlines()[-1]


@pytest.mark.xdist_group("reader")
def test_the_demo(cli):
    done = cli("demo", timeout=900)
    assert done.returncode == 0, done.stderr
    for shown in ("another spelling of", "close call", "Scores", "belief", "embedding"):
        assert shown in done.stdout
    command = next(line for line in done.stdout.splitlines() if "three-by-three" in line)
    again = cli(*shlex.split(command)[2:])
    assert again.returncode == 0 and again.stdout in done.stdout
