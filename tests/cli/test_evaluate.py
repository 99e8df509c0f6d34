import json
import re

import pytest

PAIRS = """a,b,label,kind
Cat,cat,1,form
mice,mouse,1,plural
girafe,giraffe,1,spelling
couch,sofa,1,synonym
goat,boat,0,lookalike
poodle,dog,0,specificity
"""


@pytest.fixture(autouse=True)
def pairs(tmp_path):
    (tmp_path / "pairs.csv").write_text(PAIRS)


def test_the_matcher_beside_its_peers_and_step_by_step(cli):
    found = json.loads(
        cli("evaluate", "pairs.csv", "--matcher", "lexical", "--steps", "--json").stdout
    )
    scores = {row["method"]: row["balanced_accuracy"] for row in found["methods"]}
    assert list(scores) == ["ofakind lexical", "rapidfuzz", "polyfuzz"]
    assert scores["ofakind lexical"] == 1 > scores["rapidfuzz"]
    steps = {row["step"]: row["balanced_accuracy"] for row in found["steps"]}
    assert [steps[step] for step in ("equal text", "form", "plural")] == [0.5, 0.625, 0.75]
    assert steps["spelling"] < steps["description"] == 1


def test_a_matcher_of_ones_own(cli, tmp_path):
    (tmp_path / "mine.py").write_text("def initial(a, b):\n    return a[0].lower() == b[0].lower()")
    done = cli(
        "evaluate", "pairs.csv", "--matcher", "mine.py:initial", "--peers=none", "--mistakes"
    )
    assert "0.875" in done.stdout
    assert "couch" in done.stdout.partition("Mistakes")[2]


def test_a_file_without_labels_is_refused(cli, tmp_path):
    (tmp_path / "bare.csv").write_text("a,b\ncat,dog\n")
    done = cli("evaluate", "bare.csv")
    assert done.returncode == 2 and "label" in done.stderr


SHEET = "category,answer,thing\nSeats,couch,1\nSeats,sofa,1\nSeats,Couches,1\nSeats,stool,2\n"


def test_our_sizes_and_ones_own_matcher_are_peers(cli, tmp_path):
    (tmp_path / "Mine.py").write_text("def Never(a, b):\n    return False")
    options = "--matcher", "lexical", "--peers", "Lexical, Mine.py:Never", "--json"
    found = json.loads(cli("evaluate", "-", *options, stdin=PAIRS).stdout)
    scores = {row["method"]: row["balanced_accuracy"] for row in found["methods"]}
    assert scores == {"ofakind lexical": 1, "ofakind lexical (2)": 1, "Mine.py:Never": 0.5}


def test_a_refusals_advice_can_be_followed(cli, saved):
    rows = ["prompt,player,reply text,thing", *(f"Best Pets,{n},кот,1" for n in ("Al", "Al", "Bo"))]
    sheet = saved("\n".join(rows).encode("cp1251"))
    options = "--matcher=lexical", "--encoding=cp1251", "--column=answer=reply text", "--json"
    assert "--latest" in cli("evaluate", sheet, *options).stderr
    assert json.loads(cli("evaluate", sheet, *options, "--latest").stdout)["prompts"] == 1


def test_a_labelled_sheet_is_scored_as_whole_tables(cli):
    done = cli("evaluate", "-", "--matcher", "lexical", "--mistakes", stdin=SHEET)
    assert done.stderr == ""
    assert "1 prompt in 1 round" in done.stdout
    assert re.search(r"ofakind lexical +1\.00 \[0\.21, 1\.00\]", done.stdout)


def test_pairs_and_sheets_are_not_mixed(cli, saved):
    done = cli("evaluate", "pairs.csv", saved(SHEET))
    assert done.returncode == 2 and "apart" in done.stderr
