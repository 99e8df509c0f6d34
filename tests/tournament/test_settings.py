import json
import linecache
from types import SimpleNamespace

import numpy as np
import pytest

from ofakind import InputError, Seeker, Tournament
from ofakind.bots.registry import find_bot
from ofakind.tournament.settings import bot_settings, matcher_versions

CELL = """
import functools
CUT, seat = 0.5, 1

@functools.cache
def pick(count):
    return count - 2

class Bot(Seeker):
    def reveal(self, view):
        return view.reveals[pick(view.seat) if self.rng.random() < CUT else 0]
"""


class Learned(Seeker):
    def __init__(self, weights=None):
        self.weights = weights


def code_of(cell):
    linecache.cache["<cell>"] = (
        len(cell),
        None,
        cell.splitlines(True),
        "<cell>",
    )  # as IPython does
    exec(compile(cell, "<cell>", "exec"), namespace := {"Seeker": Seeker, "__name__": "__main__"})
    return bot_settings(find_bot(namespace["Bot"]))["code"]


@pytest.mark.parametrize("edit", [("else 0", "else 1"), ("0.5", "0.6"), ("count - 2", "count - 3")])
def test_a_notebooks_bot_changes_with_its_code_its_constants_and_its_helpers(edit):
    assert code_of(CELL.replace(*edit)) != code_of(CELL)


def test_it_does_not_change_with_line_numbers_or_variables_that_it_does_not_use():
    assert code_of("\n\n" + CELL.replace("0.5, 1", "0.5, 2")) == code_of(CELL)


def looped(number):
    network = SimpleNamespace(layer=SimpleNamespace(bias=number))
    network.layer.parent = network
    return network


@pytest.mark.parametrize(
    "weights",
    [
        lambda number: np.insert(np.zeros(50_000), 25_000, number),
        lambda number: {(0, "left"): number, (1, "right"): float("inf")},
        lambda number: {"left", "right", number},
        lambda number: (lambda: 1, lambda: 2)[number - 1],
        looped,
    ],
)
def test_any_parameter_is_kept_as_short_json_that_tells_values_apart(weights):
    one, again, two = (
        json.dumps(bot_settings(find_bot(Learned(weights(number)))), allow_nan=False)
        for number in (1, 1, 2)
    )
    assert one == again != two
    assert len(one) < 300


def test_a_dict_names_bots_that_would_share_a_name():
    old, new = Learned(np.zeros(3)), Learned(np.ones(3))
    with pytest.raises(InputError, match="Name them in a dict"):
        Tournament("three-by-three", [old, new])
    assert Tournament("three-by-three", {"old": old, "new": new}).bots == ("old", "new")


def test_a_bots_own_models_are_kept():
    class Versioned(Learned):
        def model_versions(self):
            return {"network": f"trained for {self.weights} steps"}

    assert bot_settings(find_bot(Versioned(9)))["models"] == {"network": "trained for 9 steps"}


def test_a_users_matcher_changes_with_its_file(tmp_path):
    def versions(verdict):
        (tmp_path / "mine.py").write_text(f"def judge(a, b):\n    return {verdict}\n")
        return matcher_versions({"kind": f"{tmp_path / 'mine.py'}:judge"})

    assert versions("a == b") == versions("a == b") != versions("False")
