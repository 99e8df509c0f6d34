import pytest
from hypothesis import given
from hypothesis import strategies as st

from ofakind.bots.writers.replies import MAX_WORDS, extract_answer


@pytest.mark.parametrize(
    "reply",
    [
        "elephant",
        "  An elephant.\n",
        '"elephant"',
        "Answer: elephant",
        "Sure! The heaviest zoo animal is the elephant, which weighs six tons.",
        "I would say **elephant** because it is huge",
        "Here are some ideas:\n1. elephant\n2. hippo",
        "<think>Hippo? No.\nHeavier.</think>\nelephant",
        '```json\n{"answer": "elephant"}\n```',
        '["elephant", "hippo"]',
        "elephant (the African one)",
        "elephant - no contest",
    ],
)
def test_the_answer_is_found_in_a_reply(reply):
    assert extract_answer(reply) == "elephant"


@pytest.mark.parametrize(
    "name", ["J. K. Rowling", "Mr. Bean", "The Lion King", "Spider-Man", "3.14", "Let It Be", "7"]
)
def test_a_name_is_kept_whole(name):
    assert extract_answer(name) == name


@pytest.mark.parametrize(
    "reply",
    [
        "",
        " \n ",
        "...",
        "[]",
        "I'm sorry, I can't help with that.",
        "<think>Let me consider the",
        "Zoos around the world keep a great many animals of all shapes and sizes",
        "\x1b[31melephant",
    ],
)
def test_an_empty_refusing_or_rambling_reply_gives_a_blank(reply):
    assert extract_answer(reply) == ""


@given(st.text())
def test_any_reply_gives_one_short_printable_line(reply):
    answer = extract_answer(reply)
    assert answer.isprintable() and len(answer.split()) <= MAX_WORDS
