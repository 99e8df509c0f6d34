import numpy as np
import pytest

from ofakind.matcher.labelled import Pair
from ofakind.matcher.measuring import scores
from ofakind.matcher.measuring.peers import PEERS


def pairs_of(*rows):
    return [Pair("a", "b", "", label, kind) for label, kind in rows]


def test_kinds_and_labels_weigh_alike_whatever_their_size():
    pairs = pairs_of(*[(True, "big")] * 8, (True, "small"), *[(False, "other")] * 2)
    guesses = [True] * 8 + [False] + [False, True]
    assert scores.balanced_accuracy(pairs, guesses) == pytest.approx(((1 + 0) / 2 + 0.5) / 2)
    assert scores.balanced_accuracy(pairs, [True] * 11) == pytest.approx(0.5)


def test_the_best_threshold_beats_every_other():
    rng = np.random.default_rng(0)
    pairs = pairs_of(*((bool(label), "xy"[kind]) for label, kind in rng.integers(2, size=(60, 2))))
    found = (scores.labels(pairs) + rng.normal(size=60)).round(1)
    best = max(scores.balanced_accuracy(pairs, found >= cut) for cut in found)
    chosen = scores.best_threshold(pairs, found)
    assert scores.balanced_accuracy(pairs, found >= chosen) == pytest.approx(best)


def test_the_interval_is_that_of_a_proportion():
    low, high = scores.interval(pairs_of(*[(True, "")] * 400), [1] * 320 + [0] * 80)
    assert (low, high) == pytest.approx((0.8 - 0.039, 0.8 + 0.039), abs=0.006)


@pytest.mark.parametrize("name", PEERS)
def test_each_peer_prefers_the_like_pair(name):
    unlike, like = PEERS[name]([Pair("elephant", "bus stop"), Pair("elephant", "an Elephant")])
    assert like > unlike + 0.3
