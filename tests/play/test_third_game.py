"""A game that the source has never heard of gets all of a tournament."""

import sys
from pathlib import Path

import pytest

from ofakind import Tournament, check_bot, compare, load_results
from ofakind.games.registry import GAMES
from ofakind.tournament import Record


@pytest.fixture(autouse=True)
def nim(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent)
    import nim

    yield nim
    del GAMES["nim"], sys.modules["nim"]


def test_it_is_played_stored_ranked_and_replayed(tmp_path):
    tournament = Tournament("nim", "random,perfect", players=2, games=40, rules={"least": 30})
    tournament.run(tmp_path / "run", jobs=1)
    results = load_results(tmp_path / "run")
    best = results.standings.table.iloc[0]
    assert best.bot == "perfect" and best.low > 0.5
    results.record(3).save(tmp_path / "game.json")
    record = Record.load(tmp_path / "game.json")
    assert sum(record.actions) >= 30 and record.replay().winners == record.winners
    assert len(results.export(tmp_path / "tables")) == 4
    assert compare("perfect", "random", jobs=1).better == "perfect"


def test_its_bots_are_checked():
    check_bot("perfect")
    with pytest.raises(AssertionError, match=r"greedy is not legal.*cannot take 3"):
        check_bot("greedy")
