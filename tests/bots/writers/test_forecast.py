from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ofakind.bots.writers.forecast import Candidate, Forecast, assign

WORTHS = st.fixed_dictionaries(dict.fromkeys("abcde", st.floats(0.01, 1)))


def test_a_forecast_is_sorted_and_knows_its_agreement():
    forecast = Forecast.of({"cat": 0.3, "rat": 0.1, "dog": 0.4}, str.upper, most=2)
    assert forecast.top() == [Candidate("dog", 0.4, "DOG"), Candidate("cat", 0.3, "CAT")]
    assert forecast.agreement == pytest.approx(0.25)


def test_an_answer_goes_to_the_space_that_needs_it_most():
    big, heavy = {"elephant": 0.5, "giraffe": 0.4}, {"elephant": 0.8, "hippo": 0.1}
    assert assign([big, heavy]) == (["giraffe", "elephant"], pytest.approx(1.2))


def test_a_space_is_blank_only_if_no_answer_is_left():
    assert assign([{"dog": 0.2}, {"dog": 0.7}, {}]) == (["", "dog", ""], 0.7)


@given(st.lists(WORTHS, min_size=1, max_size=3))
def test_no_filling_beats_the_assigned_one(options):
    card, worth = assign(options)
    fillings = permutations("abcde", len(options))
    assert len(set(card)) == len(options)
    assert worth == pytest.approx(max(sum(map(dict.get, options, row)) for row in fillings))
