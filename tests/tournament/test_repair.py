"""A store that does not agree with its index is repaired from what is there, or left untouched."""

import gzip
import os
import shutil
import tempfile

import pytest

from ofakind import InputError, Tournament, load_results

INDEX, RECORDS = "deals.jsonl", "records.jsonl.gz"


def run(out=None, games=20):
    return Tournament("three-by-three", "memory,random", games=games).run(out, jobs=1)


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return run(tmp_path_factory.mktemp("whole")).folder


@pytest.fixture
def damaged(whole, tmp_path):
    def copy(name, change):
        folder = shutil.copytree(whole, tmp_path / "run")
        (folder / name).write_bytes(change((folder / name).read_bytes()))
        return folder

    return copy


def repacked(data, level=9):
    return gzip.compress(gzip.decompress(data), level)


def flipped(data):
    return data[: len(data) // 2] + bytes([data[len(data) // 2] ^ 16]) + data[len(data) // 2 + 1 :]


@pytest.mark.parametrize(
    ("name", "change"),
    [
        (RECORDS, repacked),
        (RECORDS, lambda data: repacked(data, 0)),
        (INDEX, lambda data: data.replace(b'"scores":[', b'"scores":[9', 1).replace(b"[90", b"[9")),
    ],
)
def test_whole_records_that_the_index_misdescribes_lose_no_game(
    damaged, whole, stored, name, change
):
    folder = damaged(name, change)
    with pytest.raises(InputError, match="--repair"):
        load_results(folder)
    with pytest.warns(UserWarning, match="repaired, with 20 whole games"):
        assert len(run(folder)) == 20
    assert stored(folder) == stored(whole)


@pytest.mark.parametrize(
    ("name", "change"), [(INDEX, lambda data: b""), (RECORDS, lambda data: data[: len(data) // 2])]
)
def test_a_file_that_ends_too_soon_is_reported_and_mended(damaged, whole, stored, name, change):
    before = stored(folder := damaged(name, change))
    with pytest.warns(UserWarning, match="--repair"):
        assert len(load_results(folder)) < 20
    with pytest.warns(UserWarning, match="repaired"):
        run(folder)
    assert stored(folder) == stored(whole) and stored(folder / "before-repair-1") == before


@pytest.mark.parametrize(
    ("name", "change"),
    [
        (RECORDS, flipped),
        (RECORDS, lambda data: flipped(repacked(data))),
        (RECORDS, lambda data: repacked(data + data)[:10] + b"rubbish" * 999),
        (RECORDS, lambda data: gzip.compress(gzip.decompress(data).partition(b"\n")[2])),
        (INDEX, lambda data: data.replace(b'"deal":2,', b'"deal":2')),
    ],
)
def test_other_damage_is_refused_untouched_and_the_advice_works(
    damaged, whole, stored, cli, name, change
):
    before = stored(folder := damaged(name, change))
    for attempt in (load_results, run):
        with pytest.raises(InputError, match=f"`ofakind tournament {folder} --repair`"):
            attempt(folder)
    assert stored(folder) == before
    done = cli("tournament", folder, "--repair")
    assert done.returncode == 0 and "repaired" in done.stderr
    assert stored(run(folder).folder) == stored(whole)
    assert stored(folder / "before-repair-1") == before


def test_a_killed_runs_temporary_files_go_with_the_next_run(
    launch, wait_for, tmp_path, monkeypatch
):
    (temp := tmp_path / "temp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temp))
    kept = run()
    command = "ofakind tournament three-by-three --bots memory --jobs 1 --games 1000000"
    killed = launch(*command.split(), env=os.environ | {"TMPDIR": str(temp)})
    wait_for(lambda: sum(file.stat().st_size > 0 for file in temp.glob(f"*/{INDEX}")) == 2)
    killed.kill(), killed.wait()
    run(tmp_path / "next")
    assert list(temp.iterdir()) == [kept.folder] and len(kept.games) == 20
