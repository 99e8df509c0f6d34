import json

import pytest


def test_one_pair_as_json(cli):
    done = cli(
        "match", "Couch", "sofas", "--category", "Furniture", "--matcher", "lexical", "--json"
    )
    found = json.loads(done.stdout)
    assert list(found) == ["a", "b", "match", "sure", "probability", "rule", "reason"]
    assert (found["a"], found["match"], found["rule"]) == ("Couch", True, "synonym")


def test_a_file_gives_a_line_for_each_row_in_order(cli, tmp_path):
    (tmp_path / "pairs.csv").write_text("a,b\nNA,na\ncat,\n007,7\ncat,cats\n")
    done = cli("match", "--pairs", "pairs.csv", "--matcher", "lexical", "--json")
    rows = [(row["a"], row["match"]) for row in map(json.loads, done.stdout.splitlines())]
    assert rows == [("NA", True), ("cat", False), ("007", False), ("cat", True)]


def test_a_cached_model_works_offline(cli, monkeypatch):
    command = "match", "jumper", "pullover", "--matcher", "light", "--no-cache", "--json"
    from ofakind import Matcher

    expected = Matcher("light").judge("jumper", "pullover").probability
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    assert json.loads(cli(*command).stdout)["probability"] == expected


def test_a_missing_model_is_named_with_the_way_out(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
    done = cli("match", "jumper", "pullover")
    assert done.returncode == 2
    assert "all-MiniLM-L6-v2" in done.stderr and "--matcher lexical" in done.stderr


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["cat"], "two answers"),
        (["cat", "x" * 301], "limit is 300"),
        (["cat", "dog", "--matcher", "lexicl"], "Did you mean 'lexical'"),
        (["--pairs", "missing.csv"], "missing.csv"),
    ],
)
def test_mistakes_get_one_message(cli, args, cause):
    done = cli("match", *args)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr and len(done.stderr.splitlines()) == 1
