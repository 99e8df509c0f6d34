import csv
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ofakind import InputError, Matcher, ModelError, Verdict
from ofakind.games.three_of_a_kind import compare_round
from ofakind.language import models
from ofakind.language.reader import Reader
from ofakind.matcher.labelled import shipped_pairs

lexical = Matcher("lexical")
WORDS = [text for pair in shipped_pairs("train")[:400] for text in (pair.a, pair.b)]
answers = st.one_of(st.sampled_from(WORDS), st.text(max_size=12), st.text("0123 ./-k%", max_size=6))


def known_cases():
    for name in ("rulebook_pairs.tsv", "known_traps.tsv"):
        with (Path(__file__).parent / "samples" / name).open() as file:
            yield from csv.DictReader(file, delimiter="\t")


def by_table(chances):
    """A matcher with these probabilities for pairs of letters, and none for the rest."""
    return lambda a, b: chances.get("".join(sorted(a + b)), 0.0)


@pytest.mark.xdist_group("reader")
def test_the_default_matcher_is_right_on_the_known_cases():
    cases = list(known_cases())
    verdicts = Matcher().judge_many((c["a"], c["b"], c["category"]) for c in cases)
    assert [c for c, v in zip(cases, verdicts, strict=True) if v.match != int(c["label"])] == []


@pytest.mark.xdist_group("reader")
def test_verdicts_depend_on_neither_the_cache_nor_the_batch():
    questions = [p.question for p in shipped_pairs("test") if p.kind == "description"][:12]
    together = Matcher().judge_many(questions)
    assert any("reads_as_match" in verdict.evidence for verdict in together)
    uncached = Matcher(cache=False)
    assert [uncached.judge(b, a, category) for a, b, category in questions] == together


@given(answers, answers, st.sampled_from(["", "Animals"]))
def test_judge_is_symmetric(a, b, category):
    assert Matcher("lexical").judge(a, b, category) == Matcher("lexical").judge(b, a, category)


@given(answers)
def test_an_answer_matches_itself_unless_it_is_blank(answer):
    verdict = lexical.judge(answer, answer)
    assert verdict.sure and verdict.match != (verdict.rule == "empty")


@given(st.lists(answers, max_size=24), st.randoms())
def test_groups_do_not_depend_on_the_order(texts, rng):
    shuffled = rng.sample(texts, len(texts))
    assert sorted(map(sorted, lexical.group(texts))) == sorted(map(sorted, lexical.group(shuffled)))


@given(st.lists(st.sampled_from([0.0, 0.3, 0.6, 0.9, 1.0]), min_size=15, max_size=15))
def test_groups_never_chain(chances):
    letters = "bcdefg"
    matcher = Matcher(
        by_table(dict(zip(map("".join, combinations(letters, 2)), chances, strict=True)))
    )
    for group in matcher.group(list(letters)):
        for a, b in combinations(group, 2):
            verdict = matcher.judge(a, b)
            assert verdict.match or not verdict.sure


def test_the_surer_match_wins_a_chain():
    assert list(Matcher(by_table({"bc": 0.9, "cd": 1.0})).group(list("bcd"))) == [
        ("b",),
        ("c", "d"),
    ]


def test_a_long_list_finds_its_matches_without_weighing_every_pair():
    filler = [f"route {n}" for n in range(300)]
    grouping = lexical.group([*filler, "couch", "Sofas", "giraffe", "girafe"], "Things")
    assert [group for group in grouping if len(group) > 1] == [
        ("couch", "Sofas"),
        ("giraffe", "girafe"),
    ]
    assert len(grouping.verdicts) < 3000


def test_a_long_list_keeps_a_match_that_is_only_likely():
    pairs = (pair.question for pair in shipped_pairs("train") if pair.kind == "description")
    a, b, category = next(q for q in pairs if 0.5 < lexical.judge(*q).probability < 0.8)
    grouping = lexical.group([a, b, *(f"route {n}" for n in range(58))], category)
    assert (a, b) in grouping
    assert [call.joined for call in grouping.disputes if {call.a, call.b} == {a, b}] == [True]


def test_blank_answers_match_nothing():
    assert list(lexical.group(["", " ", "", "cat"])) == [("",), (" ",), ("",), ("cat",)]


def test_an_overlong_answer_is_refused():
    assert lexical.judge("x" * 300, "X" * 300).match
    with pytest.raises(InputError, match="301 characters, and the limit is 300"):
        lexical.judge("x" * 301, "y")


def test_the_band_decides_what_is_sure():
    scales = by_table({"bc": 0.7})
    assert not Matcher(scales).judge("b", "c").sure
    assert Matcher(scales, band=(0.4, 0.6)).judge("b", "c").sure
    with pytest.raises(InputError, match="band"):
        Matcher(scales, band=(0.6, 0.4))


def test_the_override_is_asked_once_and_about_close_calls_only():
    asked = []

    def table(dispute):
        asked.append((dispute.a, dispute.b, dispute.category))
        return False

    matcher = Matcher(by_table({"bc": 0.7, "de": 1.0}), override=table)
    for _ in range(2):
        assert list(matcher.group(list("bcde"), "Letters")) == [("b",), ("c",), ("d", "e")]
    assert asked == [("b", "c", "Letters")]


def test_a_custom_rule_comes_first_either_way_round():
    def house_rule(a, b):
        return Verdict.same("house", "we say so") if (a.text, b.text) == ("tiger", "cat") else None

    matcher = Matcher("lexical", rules=[house_rule])
    assert matcher.judge("cat", "tiger").rule == "house"
    assert matcher.judge("cat", "cats").rule == "plural"


def test_the_lexical_matcher_never_imports_torch():
    program = (
        "import sys; from ofakind import Matcher\n"
        "assert len(Matcher('lexical').group(['couch', 'sofa', 'the big red one'])) == 2\n"
        "assert not {'torch', 'transformers', 'huggingface_hub'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_model_that_cannot_be_loaded_is_named(tmp_path):
    with pytest.raises(ModelError, match=r"nowhere.*--matcher lexical"):
        Matcher("light", embedding_model=str(tmp_path / "nowhere")).judge("couch", "settee")


def test_a_model_can_be_a_local_folder(tmp_path):
    for file in models.locate(models.model_name("embedding")).iterdir():
        (tmp_path / file.name).symlink_to(file)
    local = Matcher("light", embedding_model=str(tmp_path), cache=False)
    assert local.judge("jumper", "pullover") == Matcher("light").judge("jumper", "pullover")


def test_a_round_goes_to_the_language_model_in_one_batch(monkeypatch):
    batches, read = [], Reader.read
    monkeypatch.setattr(Reader, "read", lambda *args: batches.append(args[1]) or read(*args))
    cards = [["rose", "the spiky one", "daisy"], ["red flower", "cactus", "oxeye"]]
    compare_round("Plants", ["Prettiest", "Meanest", "Humblest"], cards, Matcher())
    assert len(batches) == 1
    assert len(batches[0]) > 1
