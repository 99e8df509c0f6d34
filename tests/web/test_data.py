"""Stored games: the sample of version 1, and what is made of it."""

import io
import json
import shutil
import zipfile
from pathlib import Path

import pandas as pd
import pytest

from ofakind import Matcher
from ofakind.errors import InputError
from ofakind.explore.replay import load_game
from ofakind.matcher.pair_files import read_pairs
from ofakind.sheets import adjudicate
from ofakind.web import load_games
from ofakind.web.rooms.room import Room
from ofakind.web.rooms.seeking import Seeking
from ofakind.web.rooms.writing.cards import Cards
from ofakind.web.rooms.writing.game import Writing
from ofakind.web.rooms.writing.reveal import Reveal

SAMPLE = Path(__file__).parent / "samples" / "table-v1"
NAMES = "Annika", "Bodhi", "Cyrus", "Latecomer"


def test_the_sample_loads_into_pandas():
    stored = load_games(SAMPLE)
    assert list(stored.games.name) == ["three-of-a-kind", "three-by-three"]
    assert list(stored.games.finished) == [True, True]
    points = stored.answers.groupby("player").points.sum().to_dict()
    assert points == stored.seats.query("game == 1").set_index("player").score.to_dict()
    assert points == {"Annika": 19, "Bodhi": 19, "Cyrus": 15, "Latecomer": 12}
    assert stored.answers.hidden.sum() == 1 and "rudeword" not in set(stored.answers.answer)
    assert stored.actions.time.is_monotonic_increasing and stored.actions.time.notna().all()
    assert stored.pairs[["a", "b", "label", "votes_same"]].to_numpy().tolist() == [
        ["bench", "settle", 1, 2]
    ]
    with pytest.raises(InputError, match="no game 7"):
        stored.record(7)


def test_the_samples_hold_every_action_and_replay_as_they_were_played():
    stored = load_games(SAMPLE.with_name("table-v1-actions"))
    assert list(stored.seats.player) == ["Ann", "Bo", "Di", "crowd bot", "Ann", "Bo", "Di", "Ed"]
    assert stored.record(1).scores == (4, 4, 1, 0)
    assert stored.record(2).replay().matrix == (13, 9, 5, 10, 12, 7, 5, 10, 4, 12, 1, 12)
    games = *stored, *load_games(SAMPLE)
    owners = Room, Writing, Cards, Reveal, Seeking
    actions = {name for each in owners for name, m in vars(each).items() if hasattr(m, "roles")}
    assert {entry.do for game in games for entry in game.entries} == actions


def test_an_export_is_read_by_the_other_commands(cli, tmp_path):
    assert cli("export", SAMPLE, "--out", "data").returncode == 0
    data = tmp_path / "data"
    record = load_game(data / "game-1" / "game.json")
    matcher = Matcher("lexical", rulings=data / "game-1" / "ofakind-rulings.json")
    scores = adjudicate(data / "game-1" / "sheet.csv", matcher).scores
    assert scores == dict(zip(record.bots, record.scores, strict=True))
    assert load_game(data / "game-2" / "game.json").winners
    assert [(p.a, p.b, p.label) for p in read_pairs(data / "pairs.csv", True)] == [
        ("bench", "settle", True)
    ]
    assert len(pd.read_csv(data / "actions.csv")) == len(load_games(SAMPLE).actions)
    assert "not empty" in cli("export", SAMPLE, "--out", "data", "--anonymous").stderr
    assert "ofakind serve" in cli("export", "data", "--out", "more").stderr


def test_an_anonymous_export_has_no_name_date_or_room(cli, tmp_path):
    files = json.loads(cli("export", SAMPLE, "--out", "data", "--anonymous", "--json").stdout)[
        "files"
    ]
    rulings = [name for name in files if name.endswith("rulings.json")]  # dated when exported
    everything = "".join((tmp_path / name).read_text() for name in files)
    room = next((SAMPLE / "games").iterdir()).stem.partition("-")[2]
    assert "P4" in everything and not any(word in everything for word in (*NAMES, room, "rudeword"))
    day = str(load_games(SAMPLE).games.started[0].date())
    assert not any(day in (tmp_path / name).read_text() for name in files if name not in rulings)


def test_the_report_replays_a_folder(cli, tmp_path):
    shutil.copytree(SAMPLE, tmp_path / "table")
    assert cli("report", "table").returncode == 0
    page = (tmp_path / "table" / "report.html").read_text()
    assert "3 of a Kind and Three-by-Three" in page and "Latecomer" in page


def test_a_download_leaves_out_the_games_in_play(own_server):
    server = own_server()
    ended, *_ = server.table(["Ann", "Bo"], game="three-by-three")
    ended.do("again").do("start")
    files = zipfile.ZipFile(io.BytesIO(server.api("export?anonymous", "GET").content))
    assert [name for name in files.namelist() if "/" in name] == ["game-2/game.json"]
    assert b"Ann" not in b"".join(map(files.read, files.namelist()))
