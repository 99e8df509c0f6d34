import sqlite3
import subprocess
import sys

import pytest

from ofakind.language.cache import DiskCache

KEYS = [f"key {n}" for n in range(50)]
VALUES = [key.encode() for key in KEYS]


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("OFAKIND_CACHE", str(tmp_path / "cache"))


def fetch(*namespace):
    """The values, and the keys that had to be computed."""
    computed = []

    def compute(keys):
        computed.extend(keys)
        return [key.encode() for key in keys]

    return DiskCache(*namespace).fetch(KEYS, compute), computed


def test_work_is_done_once_for_each_model_version():
    assert fetch("model", "v1") == (VALUES, KEYS)
    assert fetch("model", "v1") == (VALUES, [])
    assert fetch("model", "v2") == (VALUES, KEYS)


def test_a_damaged_file_is_rebuilt():
    fetch("model")
    DiskCache("model").path.write_bytes(b"rubbish" * 1000)
    assert fetch("model") == (VALUES, KEYS)
    assert fetch("model") == (VALUES, [])


def test_a_damaged_entry_is_computed_again():
    fetch("model")
    with sqlite3.connect(DiskCache("model").path) as db:
        db.execute("UPDATE work SET value = ? WHERE value = ?", (b"wrong", b"key 7"))
    assert fetch("model") == (VALUES, ["key 7"])


def test_an_unusable_folder_is_reported_and_work_goes_on(tmp_path):
    (tmp_path / "cache").write_text("a file")
    with pytest.warns(UserWarning, match="without the cache"):
        assert fetch("model") == (VALUES, KEYS)


def test_processes_share_one_cache():
    program = (
        "from ofakind.language.cache import DiskCache\n"
        "cache = DiskCache('model')\n"
        "for key in (f'key {n}' for n in range(300)):\n"
        "    assert cache.fetch([key], lambda keys: [k.encode() for k in keys]) == [key.encode()]"
    )
    running = [subprocess.Popen([sys.executable, "-W", "error", "-c", program]) for _ in range(4)]
    assert [process.wait() for process in running] == [0] * 4
    assert fetch("model") == (VALUES, [])
