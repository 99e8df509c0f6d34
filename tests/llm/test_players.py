"""The `llm` bots, against a scripted server."""

import json
import random
import re

import pytest

from ofakind import Matcher, Outage, ThreeByThree, ThreeOfAKind
from ofakind.bots import seekers, writers
from ofakind.games.three_of_a_kind import Phase, View

ZOO = View(0, 4, Phase.WRITE, 1, 0, (0,) * 4, (), (), "Zoo Animals", ("Big", "Heavy", "Fast"))


def by_the_schema(body):
    """A model that gives any answer that the request's schema allows."""
    wanted = body["response_format"]["json_schema"]["schema"]["properties"]["answer"]
    rng = random.Random(str(body))
    if "pattern" in wanted:
        answer = ", ".join(reversed(re.search(r"\d+", wanted["pattern"])[0]))
    else:
        answer = rng.choice(wanted.get("enum") or [f"thing {rng.getrandbits(30)}"])
    return json.dumps({"answer": answer})


def test_the_model_makes_every_choice_in_3_of_a_kind(server, seated, calls):
    server.script = [by_the_schema]
    game = ThreeOfAKind(3, Matcher("lexical"), seed=0, rounds=1)
    (played,) = writers.play(game, [seated(server.spec) for _ in range(3)]).history
    said = [json.loads(call.reply)["answer"] for call in calls]
    assert said[:4] == [played.category, *(c.adjective for c in played.comparisons)]
    assert said[4:13] == [c.answers[seat] for seat in range(3) for c in played.comparisons]
    assert [int(ranking[0]) for ranking in said[13:]] == [c.style for c in played.comparisons]
    assert not any(call.invalid for call in calls)


def test_the_model_makes_every_move_in_three_by_three(server, seated, calls):
    server.script = ["propose", "agree", "slot 11", "seat 1 lowest"]
    table = [seated(server.spec, game="three-by-three") for _ in range(2)]
    game = seekers.play(ThreeByThree(2, 0, turn_limit=1), table)
    assert (len(game.matrix), game.turn, len(calls)) == (12, 1, 4)
    assert f"slot 11 = {game.matrix[11]}" in calls[-1].request["messages"][0]["content"]


def test_an_invalid_reply_is_asked_again_with_the_reason_and_the_same_settings(
    server, seated, calls
):
    server.script = [
        *("Let me think.", "Final answer: zoo animal", "<think>musing</think>An elephant."),
        *("<think>musing</think>Final answer: Elephants", "Final answer: **hippo**", "cheetah"),
    ]
    assert seated(f"{server.spec},temperature=1").write(ZOO) == ["elephant", "hippo", "cheetah"]
    assert [bool(call.invalid) for call in calls] == [True, True, False, True, False, False]
    for refused, again in ((0, 1), (1, 2), (3, 4)):
        before, after = calls[refused].request, calls[again].request
        assert calls[refused].invalid in after["messages"][-1]["content"]
        assert before | {"messages": None} == after | {"messages": None}
    assert "musing" not in str(calls[4].request)
    assert '"Big", "Heavy", "Fast"' in calls[0].request["messages"][0]["content"]


@pytest.mark.parametrize(
    "reply",
    [
        {"message": {"content": "Final answer: ele"}, "finish_reason": "length"},
        {"message": {"content": "elephant"}, "finish_reason": "content_filter"},
        {"message": {"content": None, "reasoning_content": "Final answer: elephant"}},
        '{"answer": "Let me think"}',
        '{"answer": "Up quark"}',
        '{"answer": "the best of the pets"}',
        '{"answer": ["cat", "dog", "rat"]}',
        "Final answer: <your answer>",
        "Final answer: \x1b[31mcat",
    ],
)
def test_when_the_reasks_run_out_a_space_is_blank_and_counted(server, seated, calls, reply):
    server.script = [reply]
    with pytest.warns(UserWarning, match="gave no valid reply"):
        assert seated(f"{server.spec},reasks=1").answer("Pets", "Best") == ""
    assert [(bool(call.invalid), call.fallback) for call in calls] == [(True, False), (True, True)]


@pytest.mark.filterwarnings("ignore:.*gave no valid reply")
def test_a_model_that_never_answers_still_plays_legally(server, seated, calls):
    server.script, spec = ["Hmm."], f"{server.spec},reasks=0"
    table = [seated(spec, game="three-by-three") for _ in range(2)]
    assert seekers.play(ThreeByThree(2, 0, turn_limit=3), table).over
    game = ThreeOfAKind(3, Matcher("lexical"), seed=0, rounds=1)
    assert writers.play(game, [seated(spec) for _ in range(3)]).scores == (0, 0, 0)
    assert all(call.fallback for call in calls)


def test_an_outage_is_raised_and_never_played_as_a_blank(server, seated):
    server.script = [(429, "slow down")]
    with pytest.raises(Outage):
        seated(f"{server.spec},retries=0").write(ZOO)


def test_a_lone_card_needs_no_call(server, seated):
    view = View(0, 4, Phase.CATEGORY, 1, 0, (0,) * 4, (), ("Pets",))
    assert (seated(server.spec).choose_category(view), server.heard) == ("Pets", [])


@pytest.mark.parametrize(
    ("parameters", "answers"),
    [("", "dog dog dog"), (",temperature=1", "dog cat dog"), (",cache=false", "dog cat rat")],
)
def test_the_cache_answers_what_was_asked_before(server, seated, parameters, answers):
    server.script = "dog", "cat", "rat"
    table = (seated(server.spec + parameters, seed) for seed in (0, 1, 0))
    assert [writer.answer("Pets", "Best") for writer in table] == answers.split()


def test_a_changed_template_is_another_version_of_the_bot(server, seated, saved):
    versions = [
        seated(f"{server.spec},prompt={saved(text, 'p.txt')}").model_versions()
        for text in ("{{ question }}", "{{ question }}!", "{{ question }}")
    ]
    assert versions[0] == versions[2] != versions[1]
