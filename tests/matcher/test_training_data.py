"""Nothing that the matcher is measured on is among what it was fitted on."""

import csv
from pathlib import Path

import pytest

from ofakind.matcher.labelled import Pair, pairs_in, shipped_pairs
from ofakind.matcher.learning.examples import shipped_examples
from ofakind.resources import resource
from ofakind.text import fold

KNOWN = pairs_in(Path(__file__).parent / "samples")


@pytest.fixture(scope="module")
def trained():
    table = shipped_examples()
    return list(map(Pair, table.a, table.b, table.category))


def leaks(training, measured):
    """The measured pairs whose two answers are also a training pair, however they are written."""
    seen = {pair.keys for pair in training}
    return [pair for pair in measured if pair.keys in seen]


def test_the_guard_sees_through_case_order_and_punctuation():
    trap = Pair("history", "art history", "School Subjects")
    assert leaks([Pair("Art History!", "History", "Degrees")], [trap]) == [trap]
    assert leaks([Pair("art", "history")], [trap]) == []


def test_no_known_case_or_test_pair_is_trained_on(trained):
    assert len(KNOWN) > 50
    assert leaks(trained, [*KNOWN, *shipped_pairs("test")]) == []


def test_no_known_trap_is_a_row_of_the_added_words():
    rows = resource("data", "pairs", "added_words.tsv").read_text("utf-8").splitlines()[1:]
    assert leaks([Pair(*row.split("\t")[1:3]) for row in rows], KNOWN) == []


def test_no_category_of_the_test_split_is_trained_on(trained):
    categories = {fold(pair.category) for pair in trained} - {""}
    assert not categories & {fold(pair.category) for pair in shipped_pairs("test")}


def test_the_test_games_share_no_category_with_the_training_games():
    def categories(*patterns):
        paths = [path for pattern in patterns for path in resource("data", "games").glob(pattern)]
        lines = [path.read_text("utf-8").splitlines() for path in paths]
        return {fold(row["category"]) for rows in lines for row in csv.DictReader(rows)}

    tested = categories("test/*.csv", "test/nights/*.csv")
    assert tested and not tested & categories("train/*.csv", "piles/*.csv")
