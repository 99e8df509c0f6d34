import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from ofakind import InputError
from ofakind.rulings.ruling import Ruling, Rulings

SAMPLE = Path(__file__).parent / "samples" / "rulings-v1.json"
WRITER = """
import sys
from ofakind.rulings.ruling import Ruling, Rulings
rulings = Rulings(sys.argv[1])
for n in range(int(sys.argv[3])):
    rulings.add(Ruling(f"{sys.argv[2]} {n}", "other", True))
    print(n, flush=True)
"""


def writer(path, name, count):
    command = [sys.executable, "-c", WRITER, str(path), name, str(count)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def test_the_sample_of_version_1_opens():
    first, second = Rulings(SAMPLE)
    assert first == Ruling("couch", "sofa", True, "", "host", "2026-12-20T19:05:00+00:00")
    assert (second.same, second.category) == (False, "Zoo Animals")


def test_the_sample_of_version_2_opens():
    person, model = Rulings(SAMPLE.with_name("rulings-v2.json"))
    assert (person.model, model.model, model.same) == ("", "small-chat", False)


def test_a_file_is_of_version_2_only_while_it_holds_a_models_ruling(tmp_path):
    path = tmp_path / "r.json"
    path.write_bytes(SAMPLE.read_bytes())
    rulings, by_model = Rulings(path), Ruling("a", "b", True, model="m")
    rulings.add(by_model)
    assert json.loads(path.read_bytes())["version"] == 2 and by_model in Rulings(path)
    rulings.remove(by_model)
    assert json.loads(path.read_bytes()) == json.loads(SAMPLE.read_bytes())


@pytest.mark.parametrize("order", [1, -1])
def test_a_model_never_replaces_a_person(order):
    person = Ruling("a", "b", True)
    both = [person, Ruling("B", "A", False, model="m")][::order]
    at_once, in_turn = Rulings(), Rulings()
    at_once.add(*both)
    for ruling in both:
        in_turn.add(ruling)
    assert list(at_once) == list(in_turn) == [person]


@pytest.mark.parametrize(("name", "count"), [(None, 400), ("r.json", 12)])
def test_threads_that_write_at_once_lose_nothing(tmp_path, name, count):
    rulings, interval = Rulings(name and tmp_path / name), sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda n: rulings.add(Ruling(f"a{n}", "b", True)), range(count)))
    finally:
        sys.setswitchinterval(interval)
    assert len(rulings) == count


def test_a_ruling_is_on_disk_at_once_with_who_and_when(tmp_path):
    path = tmp_path / "new folder" / "r.json"
    Rulings(path).add(Ruling("crème", "cream", True))
    (saved,) = json.loads(path.read_text("utf-8"))["rulings"]
    assert saved["by"] and saved["at"].startswith("20") and saved["category"] == ""
    assert "crème" in path.read_text("utf-8")


def test_a_new_ruling_replaces_only_that_on_the_same_pair_and_scope():
    rulings, old = Rulings(), Ruling("couch", "sofa", True)
    rulings.add(old, Ruling("couch", "sofa", True, "Furniture"))
    assert rulings.add(Ruling("Sofa", "COUCH", False)) == (old,)
    assert [(r.same, r.category) for r in rulings] == [(True, "Furniture"), (False, "")]


def test_another_writers_changes_are_seen_and_kept(tmp_path):
    mine, theirs = Rulings(tmp_path / "r.json"), Rulings(tmp_path / "r.json")
    theirs.add(first := Ruling("a", "b", True))
    mine.add(second := Ruling("c", "d", True))
    assert list(theirs) == [first, second]
    theirs.remove(first)
    assert list(pickle.loads(pickle.dumps(mine))) == [second]


def test_processes_that_write_at_once_lose_nothing(tmp_path):
    for process in [writer(tmp_path / "r.json", name, 25) for name in "xyz"]:
        process.communicate()
    assert len(Rulings(tmp_path / "r.json")) == 75


def test_a_killed_writer_loses_nothing_and_leaves_no_lock(tmp_path):
    with writer(tmp_path / "r.json", "x", 10**6) as process:
        for _ in range(20):
            process.stdout.readline()
        process.kill()
        confirmed = 20 + len(process.stdout.readlines())
    rulings = Rulings(tmp_path / "r.json")
    assert (before := len(rulings)) >= confirmed
    rulings.add(Ruling("a", "b", True))
    assert len(rulings) == before + 1


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda good: good[:150], "line 2"),
        (lambda good: b"\x80\x81 not text", "damaged"),
        (lambda good: b"[1, 2]", "not an ofakind rulings file"),
        (lambda good: b"[" * 100_000, "damaged"),
        (lambda good: good.replace(b'"version": 1', b'"version": 3'), "newer ofakind"),
        (lambda good: good.replace(b"false", b'"no"'), "entry 2"),
        (lambda good: good.replace(b'"category"', b'"categroy"'), "categroy"),
        (lambda good: good.replace(b'"a": "bat", ', b""), "entry 2"),
    ],
)
def test_a_damaged_file_is_reported_and_never_overwritten(tmp_path, damage, cause):
    path = tmp_path / "r.json"
    opened_earlier = Rulings(path)
    path.write_bytes(damaged := damage(SAMPLE.read_bytes()))
    with pytest.raises(InputError, match=cause):
        Rulings(path)
    with pytest.raises(InputError, match=r"r\.json"):
        opened_earlier.add(Ruling("a", "b", True))
    assert path.read_bytes() == damaged


def test_a_link_stays_a_link_and_the_file_keeps_its_permissions(tmp_path):
    target, link = tmp_path / "shared.json", tmp_path / "link.json"
    target.touch(0o600)
    link.symlink_to(target)
    Rulings(link).add(Ruling("a", "b", True))
    assert link.is_symlink() and len(Rulings(target)) == 1
    assert target.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("pair", [("", "b"), ("a", " a "), ("a" * 301, "b"), (1, "b")])
def test_a_ruling_needs_two_different_answers(pair):
    with pytest.raises(InputError):
        Ruling(*pair, True)
