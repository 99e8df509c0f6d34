import json
import resource
import shutil
import signal
import subprocess
from pathlib import Path

import psutil
import pytest

from ofakind import InputError, Tournament, load_results
from ofakind.tournament import Record

SAMPLES = Path(__file__).parent / "samples"
GAMES = 600
COMMAND = ("ofakind", "tournament", "three-by-three", "--bots", "memory,random", "--out", "run")


def run(out, games=GAMES, bots="memory,random", jobs=2, **settings):
    return Tournament("three-by-three", bots, games=games, **settings).run(
        out, jobs=jobs, progress=False
    )


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return run(tmp_path_factory.mktemp("whole"), jobs=1).folder


def begun(folder):
    return (folder / "deals.jsonl").exists() and (folder / "deals.jsonl").stat().st_size > 0


def test_more_games_extend_a_run(whole, stored, tmp_path):
    assert len(run(tmp_path, games=101)) == 104
    assert run(tmp_path).standings.to_json() == load_results(whole).standings.to_json()
    assert stored(tmp_path) == stored(whole)


def test_fewer_games_report_the_first_and_delete_nothing(whole, tmp_path):
    with pytest.warns(UserWarning, match="holds 600 games"):
        first = run(whole, games=40)
    assert first.standings.to_json() == run(tmp_path, games=40).standings.to_json()
    assert len(load_results(whole)) == GAMES


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_stopped_run_resumes(whole, stored, launch, wait_for, gone, tmp_path, stop, status):
    def hear_ctrl_c():  # a shell's background job would ignore it
        signal.signal(signal.SIGINT, signal.default_int_handler)

    process = launch(*COMMAND, "--games", 10**6, "--jobs", 2, preexec_fn=hear_ctrl_c)
    wait_for(lambda: begun(tmp_path / "run"))
    workers = [worker.pid for worker in psutil.Process(process.pid).children()]
    process.send_signal(stop)
    assert process.wait(30) == status
    wait_for(lambda: gone(workers), 10)
    run(tmp_path / "run", games=max(GAMES, len(load_results(tmp_path / "run"))))
    assert all(map(bytes.startswith, stored(tmp_path / "run"), stored(whole)))


def test_a_full_disk_stops_the_run_cleanly_and_it_resumes(whole, stored, launch, tmp_path):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    process = launch(*COMMAND, "--games", GAMES, preexec_fn=small_disk, stderr=subprocess.PIPE)
    message = process.communicate(timeout=60)[1]
    assert process.returncode == 2
    assert "cannot write the results" in message
    assert "Traceback" not in message
    assert 0 < len(load_results(tmp_path / "run")) < GAMES
    run(tmp_path / "run")
    assert stored(tmp_path / "run") == stored(whole)


@pytest.mark.parametrize("name", ["deals.jsonl", "records.jsonl.gz"])
def test_a_torn_end_is_reported_and_mended(whole, stored, tmp_path, name):
    folder = shutil.copytree(whole, tmp_path / "run")
    (folder / name).write_bytes((folder / name).read_bytes()[:-1])
    with pytest.warns(UserWarning, match="--repair"):
        assert len(load_results(folder)) == GAMES - 4
    with pytest.warns(UserWarning, match="repaired"):
        run(folder)
    assert stored(folder) == stored(whole)


def test_files_that_an_editor_has_tidied_mean_the_same(whole, tmp_path):
    folder = shutil.copytree(whole, tmp_path / "run")
    settings = json.loads((folder / "run.json").read_text())
    settings["bots"] = dict(reversed(settings["bots"].items()))
    (folder / "run.json").write_text(json.dumps(settings), "utf-8-sig")
    index = folder / "deals.jsonl"
    index.write_bytes(index.read_bytes().replace(b"\n", b"\r\n\r\n"))
    tidied, before = run(folder, GAMES + 4), load_results(whole)
    assert list(tidied.summaries())[:GAMES] == list(before.summaries())
    assert tidied.record(9) == before.record(9)


def test_damage_in_the_middle_is_reported_and_left_alone(whole, stored, tmp_path):
    folder = shutil.copytree(whole, tmp_path / "run")
    index = folder / "deals.jsonl"
    index.write_text(index.read_text().replace('"deal":2,', '"deal":2'))
    before = stored(folder)
    with pytest.raises(InputError, match="line 3 is damaged"):
        run(folder)
    assert stored(folder) == before


@pytest.mark.parametrize(
    ("other", "named"),
    [
        ({"seed": 1}, "seed is 0 there and 1 here"),
        ({"players": 3}, "players"),
        ({"bots": "memory,belief"}, "bots"),
        ({"bots": "random,memory"}, "field"),
        ({"rules": {"referee": True}}, "rules.referee is false there and true here"),
    ],
)
def test_other_settings_are_refused(whole, other, named):
    with pytest.raises(InputError, match=f"other settings: {named}"):
        run(whole, **other)


def test_an_edited_bot_is_refused(seeker, tmp_path):
    file = Path(shutil.copy(seeker("").rstrip(":"), tmp_path))
    run(tmp_path / "run", 4, f"{file}:Homebody,memory")
    file.write_text(file.read_text().replace("< self.bias", "> self.bias"))
    with pytest.raises(InputError, match=r"the code of .*Homebody has been edited"):
        run(tmp_path / "run", 8, f"{file}:Homebody,memory")


def test_a_bot_of_ours_whose_play_has_changed_is_refused(tmp_path, monkeypatch):
    run(tmp_path / "run", 4, "memory,random")
    monkeypatch.setattr("ofakind.bots.seekers.MemorySeeker._revision", "2", raising=False)
    with pytest.raises(InputError, match="the code of memory has been edited"):
        run(tmp_path / "run", 8, "memory,random")


def test_a_second_writer_is_refused_but_not_a_reader(launch, wait_for, tmp_path):
    launch(*COMMAND, "--games", 10**6, "--jobs", 1)
    wait_for(lambda: begun(tmp_path / "run"))
    with pytest.raises(InputError, match="another tournament is writing"):
        run(tmp_path / "run")
    assert load_results(tmp_path / "run").standings.games > 0


@pytest.mark.parametrize("game", ["three-by-three", "three-of-a-kind"])
def test_a_run_of_version_1_opens_and_replays(game):
    results = load_results(SAMPLES / game)
    assert results.game == game
    assert results.standings.games == len(results) == 3
    assert [tuple(r.replay().scores) for r in results.records()] == [
        s.scores for s in results.summaries()
    ]


def test_a_game_of_version_1_opens():
    assert Record.load(SAMPLES / "game.json") == load_results(SAMPLES / "three-by-three").record(1)


def test_a_game_is_saved_and_loaded_as_other_files_are(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    record = Record.load(SAMPLES / "game.json")
    record.save("~/game.json")
    assert Record.load("~/game.json") == Record.load(tmp_path / "game.json") == record
    with pytest.raises(InputError, match="there is no folder"):
        record.save("~/absent/game.json")


def test_newer_versions_are_refused(tmp_path):
    for name, sample in {"run.json": "three-by-three/run.json", "game.json": "game.json"}.items():
        newer = {**json.loads((SAMPLES / sample).read_text()), "version": 2}
        (tmp_path / name).write_text(json.dumps(newer))
    with pytest.raises(InputError, match="version 2 needs a newer ofakind"):
        load_results(tmp_path)
    with pytest.raises(InputError, match="version 2 needs a newer ofakind"):
        Record.load(tmp_path / "game.json")


@pytest.mark.parametrize("change", [{"actions": 7}, {"scores": [9, 9, 9]}, {"rules_version": 0}])
def test_a_damaged_game_is_refused(tmp_path, change):
    damaged = {**json.loads((SAMPLES / "game.json").read_text()), **change}
    (tmp_path / "game.json").write_text(json.dumps(damaged))
    with pytest.raises(InputError, match=r"game\.json"):
        Record.load(tmp_path / "game.json")


@pytest.mark.parametrize("form", ["csv", "parquet"])
def test_an_export_that_fails_leaves_no_half_table(tmp_path, form):
    results = load_results(shutil.copytree(SAMPLES / "three-of-a-kind", tmp_path / "run"))
    before = {path: path.read_bytes() for path in results.export(tmp_path / "tables", form)}
    records = results.folder / "records.jsonl.gz"
    records.write_bytes(bytes(records.stat().st_size))
    with pytest.raises(InputError, match="deal 0 is damaged"):
        results.export(tmp_path / "tables", form)
    assert {path: path.read_bytes() for path in (tmp_path / "tables").iterdir()} == before


def test_records_whose_settings_are_gone_are_not_overwritten(whole, tmp_path):
    records = Path(shutil.copy(whole / "records.jsonl.gz", tmp_path))
    with pytest.raises(InputError, match=r"no run\.json"):
        run(tmp_path)
    assert records.read_bytes() == (whole / "records.jsonl.gz").read_bytes()
