import io
from itertools import combinations

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ofakind import InputError, Matcher
from ofakind.sheets.measuring import evaluate_sheets, read_labelled_sheet
from ofakind.sheets.measuring.labelled import Label
from ofakind.sheets.measuring.tallies import place, tally


def believing(**chances):
    """A matcher with these probabilities for pairs, named as `ant_bee`, and 0 for the rest."""
    return Matcher(lambda a, b: chances.get("_".join(sorted((a, b))), float(a == b)))


def game(**prompts):
    """One round. Each prompt is its players' answers, written as `text:thing:near`."""
    rows = [
        (1, "Animals", adjective, f"P{seat}", *f"{answer}::".split(":")[:3])
        for adjective, answers in prompts.items()
        for seat, answer in enumerate(answers.split(), 1)
    ]
    columns = ["round", "category", "adjective", "player", "answer", "thing", "near"]
    return pd.DataFrame(rows, columns=columns)


@given(st.lists(st.tuples(*map(st.sampled_from, ("xyz", "123", ["", "p", "q"], ["", "n", "m"])))))
def test_a_prompt_is_right_when_every_scored_pair_is(rows):
    labels = [Label(*row[2:]) for row in rows]
    placed = [place(at, *row[:2], labels[at]) for at, row in enumerate(rows)]
    assert tally(placed).right == all(
        labels[a].matches(labels[b]) in (None, rows[a][1] == rows[b][1])
        for a, b in combinations(range(len(rows)), 2)
    )


def test_recall_and_precision_count_each_pair_of_different_strings_once():
    sheet = game(big="ant:a ant:a bug:a emmet:a cow:c:farm ox:o:farm yak:y")
    matcher = believing(ant_bug=1, cow_ox=1, cow_yak=1, ox_yak=1)
    found = evaluate_sheets(sheet, matcher)
    assert found.methods.loc[0, ["recall", "precision"]].tolist() == pytest.approx([1 / 3, 1 / 3])
    assert found.mistakes.answers.tolist() == ["ant, bug | emmet", "cow | ox | yak"]


def test_the_review_mends_only_what_it_asks_about_and_leaves_no_ruling(tmp_path):
    sheet = game(
        asked="ant:a bug:a cow:c",
        unasked="dog:d hound:d elk:e",
        near="hen:h:fowl rooster:r:fowl pig:p",
    )
    matcher = believing(ant_bug=0.3, hen_rooster=0.7).with_rulings(tmp_path / "rulings.json")
    found = evaluate_sheets(sheet, matcher)
    assert found.prompts.right.tolist() == [False, False, True]
    assert found.prompts.right_after_review.tolist() == [True, False, True]
    assert dict(zip(found.questions.a, found.questions.label, strict=True)) == {
        "ant": True,
        "hen": None,
    }
    assert found.mistakes.mended.tolist() == [True, False]
    assert found.methods.questions_a_round[0] == 2
    assert found.methods.right_low[0] < 1 / 3 < found.methods.right_high[0]
    assert list(tmp_path.iterdir()) == []


def test_non_answers_in_a_group_make_a_prompt_wrong():
    found = evaluate_sheets(game(one="eel eel ant:a", two="gnu yak cow:c"), believing())
    assert found.prompts.right.tolist() == [False, True]


@pytest.mark.parametrize(("first", "right"), [("bug:a", True), ("bug:b", False)])
def test_a_void_answer_is_scored_only_if_it_was_no_repeat(first, right):
    sheet = game(one=f"{first} cow:c dog:d", two="ant:a ant:a elk:e")
    found = evaluate_sheets(sheet, believing(ant_bug=1))
    assert found.prompts.right.tolist() == [True, right]


def test_a_question_about_a_repeat_is_answered_and_counted():
    sheet = game(one="bug:b cow:c dog:d", two="ant:a ant:a elk:e")
    found = evaluate_sheets(sheet, believing(ant_bug=0.7))
    assert found.questions.label.tolist() == [False]
    assert found.methods.questions_a_round[0] == 1


def test_peers_are_scorers_at_their_best_threshold_or_other_matchers():
    sheet = game(one="giraffe:g girafe:g goat:o", two="couch:c sofa:c coach:b")
    found = evaluate_sheets([sheet, sheet], believing(), ["rapidfuzz", "lexical"], review=False)
    methods = found.methods.set_index("method")
    assert methods.right.tolist() == [0, 0.5, 1]
    assert 0.4 < methods.threshold["rapidfuzz"] <= 12 / 13
    assert found.prompts.sheet.nunique() == 2


def test_labels_follow_their_answers_however_the_rows_lie():
    sheet = game(one="ant:a bug:b cow:c", two="dog:d elk:e fox:f").drop(index=1)
    text = sheet.sort_values("player", ascending=False).to_csv(index=False, sep=";")
    with pytest.warns(UserWarning, match="P2"):
        labelled = read_labelled_sheet(io.StringIO(f"Our game\n{text}"))
    for prompt, labels in zip(labelled.prompts, labelled.labels, strict=True):
        assert [label.thing for label in labels] == [text[:1] for text in prompt.answers]


def test_a_sheet_without_labels_is_refused():
    with pytest.raises(InputError, match="no 'thing' column"):
        read_labelled_sheet(game(one="ant bug cow").drop(columns="thing"))
    with pytest.raises(InputError, match="'thing' column is empty"):
        read_labelled_sheet(game(one="ant bug cow"))
