import json

import pytest

NOISY = """
import os
from ofakind.bots.seekers import MemorySeeker

print("imported")
os.system("echo imported")

class Noisy(MemorySeeker):
    def __init__(self, word="hello", times=1):
        self.word, self.times = word, times

    def reset(self):
        super().reset()
        print(self.word)
        os.write(1, b"written")
"""


def test_bots_of_every_origin_play_in_parallel_and_their_printing_spoils_no_json(cli, tmp_path):
    (tmp_path / "noisy.py").write_text(NOISY)
    (package := tmp_path / "noise-1.0.dist-info").mkdir()
    (package / "METADATA").write_text("Name: noise\nVersion: 1.0\n")
    (package / "entry_points.txt").write_text("[ofakind.bots]\ndin = noisy:Noisy\n")
    bots = ["noisy.py:Noisy", "noisy:Noisy[word=bye,times=2]", "din[word=again]"]
    options = ["--players", 3, "--games", 10, "--jobs", 2, "--json"]
    done = cli("tournament", "three-by-three", "--bots", ",".join(bots), *options)
    printed = json.loads(done.stdout)
    assert (printed["games"], printed["unfinished"], printed["faults"]) == (12, 0, 0)
    assert sorted(row["bot"] for row in printed["standings"]) == sorted(bots)
    assert all(
        0 <= row["low"] <= row["win_rate"] <= row["high"] <= 1 for row in printed["standings"]
    )
    assert "bye" in done.stderr
    assert "again" in done.stderr


def test_a_file_is_the_same_tournament_as_its_options(cli, tmp_path):
    (tmp_path / "cup.toml").write_text(
        'game = "three-by-three"\ntable = ["memory", "random"]\nseed = 2\n'
    )
    options = ["--table", "memory,random", "--seed", 2, "--games", 4, "--out", "run"]
    cli("tournament", "three-by-three", *options)
    done = cli(
        "tournament", "cup.toml", "--games", 20, "--out", "run", "--details", "--export", "tables"
    )
    assert done.stdout.startswith("20 games of 2 players on 10 deals")
    assert "Seat effect" in done.stdout
    assert (tmp_path / "tables" / "seats.parquet").exists()
    record = json.loads(cli("tournament", "run", "--record", 1).stdout)
    assert record["bots"] == ["random", "memory"]


def test_three_of_a_kind_fills_the_table_with_crowd(cli):
    options = ["--games", 4, "--rounds", 1, "--matcher", "lexical", "--jobs", 1, "--json"]
    done = cli("tournament", "three-of-a-kind", "--bots", "random", *options)
    seats = {row["bot"]: row["seats"] for row in json.loads(done.stdout)["standings"]}
    assert seats == {"crowd": 12, "random": 4}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("three-by-three --bots memroy", "Did you mean 'memory'"),
        ("three-by-three --bots memory --jobs 0", "jobs must be a whole number from 1"),
        ("three-by-three --bots memory --stylish", "no rule 'stylish'"),
        ("three-by-three --bots memory --review", "give its folder"),
        ("three-of-a-kind --bots random --embedding-model ./absent", "'./absent' cannot be loaded"),
        ("absent.toml", "absent.toml: no such file"),
        (".", "not the results of a tournament"),
    ],
)
def test_a_mistake_gets_one_message(cli, words, message):
    done = cli("tournament", *words.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr
