import json

from ofakind import Matcher

COLOURS = ["red", "blue", "green", "yellow", "purple", "grey"]
THINGS = ["hat", "car", "door", "chair", "kite", "sock", "bucket", "towel", "tent", "ladder"]


def test_a_house_rule_is_learned_and_measured_on_held_out_pairs(cli, tmp_path):
    rows = [f"{thing},{colour} {thing},1" for thing in THINGS for colour in COLOURS]
    (tmp_path / "house.csv").write_text("\n".join(["a,b,label", *rows]))
    found = json.loads(cli("train", "house.csv", "--matcher", "lexical", "--json").stdout)
    assert found["before"] < 0.3 and found["after"] > 0.7 and "better" in found["conclusion"]
    trained = Matcher("lexical", classifier=tmp_path / found["out"])
    assert trained.judge("wallet", "pink wallet") and not Matcher("lexical").judge(
        "wallet", "pink wallet"
    )
    assert not trained.judge("cat", "dog")


def test_a_few_rulings_are_too_few_to_tell(cli, tmp_path):
    cli("rulings", "add", "toad", "frog", "--same", "--rulings", "table.json")
    done = cli("train", "--rulings", "table.json", "--matcher", "lexical", "--out", "our own.npz")
    assert "too few" in done.stdout and (tmp_path / "our own.npz").exists()
    assert "Use it with --matcher lexical --classifier 'our own.npz'" in done.stdout


def test_no_other_file_is_overwritten(cli, tmp_path):
    (tmp_path / "pairs.csv").write_text("a,b,label\ntoad,frog,1\n")
    for force in ([], ["--force"]):
        assert cli("train", "pairs.csv", "--out", "pairs.csv", *force).returncode == 2
    assert (tmp_path / "pairs.csv").read_text() == "a,b,label\ntoad,frog,1\n"


def test_with_nothing_to_learn_from_it_says_so(cli, tmp_path):
    (tmp_path / "pairs.csv").write_text("a,b,label\ncat,cats,1\n")
    assert "nothing to learn" in cli("train", "pairs.csv").stderr
    assert "give labelled pairs" in cli("train").stderr
