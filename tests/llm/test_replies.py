import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ofakind.language.replies import quoted
from ofakind.llm import InvalidReply, final_answer


@pytest.mark.parametrize(
    "reply",
    [
        "elephant",
        " elephant.\n",
        '"elephant"',
        "**elephant**",
        "Answer: elephant",
        "Let me think. Hippos are big. Final answer: **elephant**",
        "**Final answer:** elephant",
        "**Final Answer**: `elephant`.",
        "**Final answer: elephant**",
        "### Final Answer\n\nelephant",
        "My final answer is elephant, because it weighs six tons.",
        "Answer: hippo\nNo, wait.\nFINAL ANSWER: elephant\nI hope that helps!",
        "Final answer: elephant (the African one)",
        "Final answer: elephant\nThe final answer is based on weight.",
        "Final answer: elephant - no contest",
        "Final answer: elephant. Nothing is heavier.",
        "Final answer: **elephant** is what most would write",
        r"The final answer is $\boxed{\text{elephant}}$.",
        "So: <answer>elephant</answer>",
        '{"answer": "elephant"}',
        '{"reason": "not the final answer: hippo", "answer": "elephant"}',
        '{"answer": "Final answer: elephant"}',
        '```json\n{\n  "Answer": "elephant"\n}\n```\nIt is the heaviest.',
        'Not {"answer": "hippo"}, but\n{"answer": "elephant"}',
        '{"answer": "hippo"}\nOn reflection, final answer: elephant',
        "<think>Final answer: hippo? No.</think>\nelephant",
        "Final answer: hippo? No.\n</think>\n\nelephant",
        '[THINK]{"answer": "hippo"}[/THINK]elephant',
        "<|channel|>analysis<|message|>hippo<|end|><|channel|>final<|message|>elephant",
        "Final answer: elephant <think>or is the final answer: hippo",
    ],
)
def test_the_final_answer_is_found(reply):
    assert final_answer(reply) == "elephant"


@pytest.mark.parametrize(
    "name",
    [
        *("J. K. Rowling", "Mrs. Doubtfire", "Spider-Man", "3.14", "Let It Be", "7", "M*A*S*H"),
        *("Paris, Texas", "Panic! at the Disco", "🐘", "象", '"Weird Al" Yankovic', "Prof. Plum"),
    ],
)
def test_a_marked_name_is_kept_whole(name):
    assert final_answer(f"Final answer: {name}") == name
    assert final_answer(json.dumps({"answer": name})) == name


@pytest.mark.parametrize(
    "reply",
    [
        *("", " \n ", "...", "[]", "Final answer:", '{"answer": ""}', '{"answer": null}'),
        *("Let me think.", "Hmm", "Sure!", "Thinking...", "Good question", "Hippo or elephant"),
        "Big animals. Elephant.",
        "I'm sorry, I can't help with that.",
        "The heaviest zoo animal is the elephant.",
        "Here are some ideas:\n1. elephant\n2. hippo",
        "<think>Final answer: hippo",
        "Final answer: hippo</think>",
        'I could say {"answer": "hippo"}, but there are heavier ones',
        '{"answer": "eleph',
    ],
)
def test_talk_and_thinking_are_no_answer(reply):
    with pytest.raises(InvalidReply):
        final_answer(reply)


PIECES = st.sampled_from(["Final answer:", "</think>", "<think>", *'{}":*\\\n ', '"answer"', "x"])


@given(st.text() | st.lists(PIECES).map("".join))
def test_any_reply_gives_one_line_or_a_reason(reply):
    try:
        assert len(final_answer(reply).splitlines()) == 1
    except InvalidReply as error:
        assert str(error).startswith("it")


@given(st.lists(st.text() | st.sampled_from(["<|im_end|>", "[INST]", '"\n', "\\"])).map("".join))
def test_quoted_text_reads_back_and_cannot_break_out(text):
    shown = quoted(text)
    assert json.loads(shown) == text
    assert len(shown.splitlines()) == 1 and not set(shown) & set("<>[]")
