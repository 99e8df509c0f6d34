import re
import shutil

import pandas as pd
import pytest

from ofakind import InputError, Matcher
from ofakind.rulings.ruling import Ruling
from ofakind.sheets import Review, SheetReview, adjudicate, export_disputes, import_disputes
from ofakind.sheets.review.spreadsheet import check_export
from ofakind.sheets.scoring.display import print_adjudication
from ofakind.sheets.scoring.style_points import FILE_NAME, StylePoint


def prompt(*answers, adjective="Best", **columns):
    players = [f"P{seat}" for seat in range(1, len(answers) + 1)]
    cells = {"category": "Seats", "adjective": adjective, "player": players, "answer": answers}
    return pd.DataFrame(cells | columns)


def recording(answer):
    def override(dispute):
        override.asked.append((dispute.a, dispute.b, dispute.points))
        return answer

    override.asked = []
    return override


def test_the_most_points_come_first_and_style_points_last(night, matcher):
    first, second, style = SheetReview(night, matcher).questions()
    assert [(d.a, d.b, d.points) for d in (first, second)] == [
        ("bench", "settle", 5),
        ("bureau", "dresser", 4),
    ]
    assert style.prompt.adjective == "Oldest"


@pytest.mark.parametrize(
    ("answer", "scores"), [(True, [5, 5, 5, 2]), (False, [0, 2, 4, 2]), (None, [2, 4, 4, 2])]
)
def test_a_matchers_override_is_asked_once_for_each_close_call(night, doubt, answer, scores):
    override = recording(answer)
    result = adjudicate(night, Matcher("lexical", rules=[doubt], override=override))
    assert override.asked == [("bench", "settle", 5), ("bureau", "dresser", 4)]
    assert list(result.scores.values()) == scores
    assert len(result.disputes) == (2 if answer is None else 0)


def test_an_override_must_answer_yes_no_or_nothing(night, matcher):
    with pytest.raises(InputError, match="True, False or None"):
        SheetReview(night, matcher).run(lambda dispute: "different")


def test_what_rulings_imply_is_not_asked(matcher):
    sheet = pd.concat(
        [prompt("pew", "settle", "bench", round=1), prompt("Pews", "benches", "x", round=2)]
    )
    review = SheetReview(sheet, matcher)
    assert len(review.result().disputes) == 4
    review.run(override := recording(True))
    assert len(override.asked) == 2 and review.result().scores == {"P1": 5, "P2": 5, "P3": 3}


def test_a_pair_that_recurs_is_one_question_with_all_its_points(matcher):
    sheet = pd.concat(prompt("pew", "bench", "ox", "ox", round=number) for number in (1, 2))
    assert [question.points for question in SheetReview(sheet, matcher).questions()] == [8]


def test_a_pair_that_recurs_within_a_round_counts_once_for_each_prompt(matcher):
    first = prompt("pew", "bench", "ox", "ox")
    sheet = pd.concat([first, prompt("cat", "cat", "pew", "bench", adjective="Worst")])
    assert [question.points for question in SheetReview(sheet, matcher).questions()] == [8]


@pytest.mark.parametrize("stylish", [False, True])
@pytest.mark.parametrize(
    "answers",
    [
        ("bureau", "dresser"),
        ("bureau", "dresser", "ox"),
        ("bureau", "Bureaus", "dresser", "dresser", "ox", "cat"),
        ("pew", "bench", "ox", "cat", "cat"),
        ("pew", "pews", "bench", *["bench"] * 30),
    ],
)
def test_the_stake_is_what_the_two_rulings_differ_by(matcher, answers, stylish):
    review = SheetReview(prompt(*answers), matcher, stylish=stylish)
    (call,) = review.result().disputes
    review.answer(call, True)
    same = review.result()
    review.undo()
    review.answer(call, False)
    apart = review.result()
    moved = [same.scores[player] - apart.scores[player] for player in same.players]
    points = moved[0] if same.challenge else sum(moved)
    assert call.points == points + abs(len(same.owed) - len(apart.owed))


@pytest.mark.parametrize("players", [3, 30])
def test_a_doubtful_repeat_is_asked_only_if_it_matters(matcher, players):
    first = prompt("bureau", *["ox"] * (players - 1))
    later = prompt("dresser", "dresser", *["cat"] * (players - 2), adjective="Worst")
    review = SheetReview(pd.concat([first, later]), matcher)
    (question,) = review.questions()
    assert question.player == "P1" and question.points >= 4
    review.answer(question, True)
    assert review.result().scores["P1"] == 0
    alone = prompt("dresser", *["cat"] * (players - 1), adjective="Worst")
    assert not adjudicate(pd.concat([first, alone]), matcher.with_rulings(None)).disputes
    unlikely = pd.concat([first, later]).replace({"bureau": "pew", "dresser": "bench"})
    assert not adjudicate(unlikely, matcher).disputes


def test_undo_takes_back_rulings_skips_and_style_points(night, matcher):
    review = SheetReview(night, matcher)
    before = review.questions()
    review.answer(before[0], True)
    review.skip(before[1])
    review.award(before[2], "P4")
    assert not review.questions() and review.result().scores["P4"] == 3
    while review.can_undo:
        review.undo()
    assert review.questions() == before and not matcher.rulings


def test_a_sure_verdict_can_be_overruled_and_undo_restores_the_older_ruling(night, matcher):
    matcher.rulings.add(older := Ruling("rug", "clock", False, by="P1"))
    review = SheetReview(night, matcher, by="host")
    with pytest.warns(UserWarning, match="contradicts and replaces P1's ruling"):
        review.rule("rug", "clock", True)
    assert not review.result().owed and [r.by for r in matcher.rulings] == ["host"]
    review.undo()
    assert list(matcher.rulings) == [older]


def test_scoped_rulings_hold_in_their_category_only(night, matcher):
    SheetReview(night, matcher, scoped=True).run(recording(True))
    assert matcher.judge("bench", "settle", "Furniture").sure
    assert not matcher.judge("bench", "settle", "Verbs").sure


def test_the_sample_of_style_points_version_1_opens(night, matcher, samples, tmp_path):
    shutil.copy(samples / "style-points-v1.json", tmp_path / FILE_NAME)
    matcher = matcher.with_rulings(tmp_path / "r.json")
    assert [group.players for group in adjudicate(night, matcher).groups if group.style] == [
        ("P3",)
    ]
    night.write_text(night.read_text().replace("rug", "throne"))
    assert adjudicate(night, matcher).owed


def test_close_calls_from_elsewhere_can_be_reviewed(matcher):
    review = Review(matcher.group(["pew", "settle", "bench"]).disputes, matcher)
    review.run(override := recording(True))
    assert len(override.asked) == 2 and len(matcher.group(["pew", "settle", "bench"])) == 1


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_disputes_go_out_and_come_back(night, matcher, tmp_path, suffix):
    path = tmp_path / f"disputes.{suffix}"
    export_disputes(adjudicate(night, matcher).disputes, path)
    frame = (pd.read_csv if suffix == "csv" else pd.read_excel)(path).assign(ruling=["Same", ""])
    (frame.to_csv if suffix == "csv" else frame.to_excel)(path)
    with pytest.raises(InputError, match="not imported"):
        check_export(path, matcher.rulings)
    assert len(import_disputes(path, matcher.rulings)) == 1
    check_export(path, matcher.rulings)
    assert [dispute.a for dispute in adjudicate(night, matcher).disputes] == ["bureau"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [("c,d,maybe", "should be 'same'"), ("y,x,no", "contradicts row 2"), ("c,,no", "two answers")],
)
def test_a_bad_import_changes_nothing(saved, matcher, row, cause):
    with pytest.raises(InputError, match=f"row 3: .*{cause}"):
        import_disputes(saved(f"a,b,ruling\nx,y,same\n{row}\n"), matcher.rulings)
    assert not matcher.rulings


def test_a_likely_mistake_is_asked_before_a_larger_stake(matcher):
    sheet = pd.concat(
        [prompt("pew", "settle", "settle", round=1), prompt("bureau", "dresser", "ox", round=2)]
    )
    review = SheetReview(sheet, matcher)
    for calls in (review.questions(), review.result().disputes):  # 5 × 0.4 before 5 × 0.3
        assert [(call.a, call.points) for call in calls] == [("bureau", 5), ("pew", 5)]
    sheet = pd.concat([sheet[:3], prompt("pew", "bench", "ox", "cat", "cat", round=2)])
    with pytest.warns(UserWarning, match="fewer than"):
        asked = SheetReview(sheet, matcher).questions()  # 4 × 0.45 before 5 × 0.3
    assert [(call.a, call.points) for call in asked] == [("bench", 4), ("pew", 5)]


def test_a_close_call_says_how_it_was_scored(night, matcher, tmp_path, capsys):
    result = adjudicate(night, matcher)
    assert [call["joined"] for call in result.to_json()["disputes"]] == [False, True]
    export_disputes(result.disputes, tmp_path / "d.csv")
    assert list(pd.read_csv(tmp_path / "d.csv").scored) == ["apart", "joined"]
    assert "4 points at stake, joined for now" in result._repr_html_()
    print_adjudication(result)
    assert re.search(r"bench / settle +apart", capsys.readouterr().out)


def test_a_judge_rules_before_a_person_is_asked(night, doubt):
    class Judge:
        def settle(self, disputes, answers):
            assert len(answers[disputes[0].category, disputes[0].adjective]) == 4
            return [Ruling(d.a, d.b, True, model="m") for d in disputes if d.a == "bench"]

    matcher = Matcher("lexical", rules=[doubt], override=(person := recording(False)))
    result = adjudicate(night, matcher, judge=Judge())
    assert person.asked == [("bureau", "dresser", 4)]
    assert "the model m ruled" in result.groups[0].reason


def test_undo_brings_back_a_models_ruling(night, matcher):
    matcher.rulings.add(by_model := Ruling("rug", "clock", True, model="m"))
    review = SheetReview(night, matcher)
    with pytest.warns(UserWarning, match="replaces the model m's ruling"):
        review.rule("rug", "clock", False)
    review.undo()
    assert list(matcher.rulings) == [by_model]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("text", "stored"),
    [
        (
            ",Pets\nName,Best,Worst,Oldest\nAnn,idk,a,b\nBo,cat,a,b\nCy,emu,a,b\n",
            "85728939340a03cd",
        ),
        ("Name,Best Pets\nAnn,#REF!\nBo,cat\nCy,emu\nPlayed at the pub\n", "480ae5bcc257661a"),
    ],
)
def test_style_points_of_version_0_1_find_prompts_that_are_read_better_now(saved, text, stored):
    review = SheetReview(saved(text), Matcher("lexical"))
    review.style_points.add(StylePoint("Best Pets", "Bo", stored))
    assert [group.players for group in review.result().groups if group.style] == [("Bo",)]
