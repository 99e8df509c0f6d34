import sys
from pathlib import Path

from ofakind import Tournament
from ofakind.tournament.workers.serialisation import deserialise, serialise

BOT = "from ofakind import Seeker\n\nclass Bot(Seeker):\n    edition = {}\n"


def test_a_worker_gets_the_file_as_it_was_when_the_run_began(tmp_path, monkeypatch):
    monkeypatch.setenv("OFAKIND_CACHE", str(tmp_path / "cache"))
    file = tmp_path / "bot.py"
    file.write_text(BOT.format(1))
    payload = serialise(Tournament("three-by-three", f"{file}:Bot").plan)
    file.write_text(BOT.format(2))
    assert deserialise(payload).entries[0].cls.edition == 1
    file.unlink()  # as on another machine
    assert deserialise(payload).entries[0].cls.edition == 1


def test_a_worker_in_another_folder_finds_the_senders_modules_and_files(tmp_path, monkeypatch):
    (tmp_path / "nearby_bot.py").write_text(BOT.format(3))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    payload = serialise(Tournament("three-by-three", "nearby_bot:Bot").plan)
    monkeypatch.chdir(tmp_path.parent)
    sys.path.remove(str(tmp_path))
    del sys.modules["nearby_bot"]
    assert deserialise(payload).entries[0].cls.edition == 3
    assert Path.cwd() == tmp_path
