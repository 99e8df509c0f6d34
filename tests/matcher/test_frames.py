import numpy as np
import pandas as pd
import pytest

from ofakind import InputError, Matcher


@pytest.fixture(scope="module")
def matcher():
    return Matcher("lexical")


def plain(column):
    return [None if pd.isna(value) else value for value in column]


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_each_row_gets_a_label_and_missing_stays_missing(matcher, dtype):
    answers = ["Pizzas", None, "pizza", "soup", np.nan, "pizza", " ", "idk"]
    column = pd.Series(answers, index=[7, 7, 3, 2, 1, 0, 9, 8], name="food", dtype=dtype)
    labels = matcher.label(column, "Foods")
    assert plain(labels) == ["pizza", None, "pizza", "soup", None, "pizza", None, None]
    assert labels.index.equals(column.index)
    assert labels.name == "food"


def test_labels_do_not_depend_on_the_order_of_the_rows(matcher):
    column = pd.Series(["elephannt", "elephant", "Elephant", "cat"])
    assert plain(matcher.label(column[::-1]).sort_index()) == plain(matcher.label(column))
    assert matcher.label(column)[0] == "elephant"


def test_each_category_is_grouped_apart_and_aligned_by_index():
    matcher = Matcher(lambda a, b, category: category == "anything goes")
    answers = pd.Series(["cat", "yak", "cat", "yak"])
    categories = pd.Series([None, None, "anything goes", "anything goes"], index=[3, 2, 1, 0])
    assert plain(matcher.label(answers, categories)) == ["cat", "cat", "cat", "yak"]
    with pytest.raises(InputError, match="index"):
        matcher.label(answers, categories[:2])
    with pytest.raises(InputError, match="4 answers"):
        matcher.label(answers, ["Pets"])


def test_numbers_that_pandas_parsed_are_read_as_typed(matcher):
    assert plain(matcher.label(pd.Series([7, None, 70, 7.5]))) == ["7", None, "70", "7.5"]
    assert matcher.label([]).empty


def test_a_bad_cell_is_named_by_its_row(matcher):
    with pytest.raises(InputError, match="row 'bo'"):
        matcher.label(pd.Series({"al": "cat", "bo": ["cat"]}))
    with pytest.raises(InputError, match="one column"):
        matcher.label("cat")


def test_a_frame_of_pairs_gives_a_frame_of_verdicts(matcher):
    pairs = pd.DataFrame(
        {"id": 1, "b": ["cats", None, "dog"], "a": "cat", "category": ["Pets", "Pets", None]},
        index=["x", "x", "y"],
    )
    found = matcher.judge_many(pairs)
    assert found.index.equals(pairs.index)
    assert found.iloc[0].to_dict() == matcher.judge("cat", "cats", "Pets").to_json()
    assert found.iloc[1].isna().all()
    assert plain(found.match) == [True, None, False]
    assert list(matcher.judge_many(pairs[:0])) == list(found)


def test_two_columns_of_any_name_are_the_answers_and_more_are_refused(matcher):
    pairs = pd.DataFrame({"left": ["cat"], "right": ["cats"]})
    assert matcher.judge_many(pairs).match.all()
    with pytest.raises(InputError, match="'a' and 'b'"):
        matcher.judge_many(pairs.assign(id=1))
