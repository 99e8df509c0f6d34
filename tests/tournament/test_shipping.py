import pickle

from ofakind import Tournament
from ofakind.tournament.shipping import ship

BOT = "from ofakind import Seeker\n\nclass Bot(Seeker):\n    edition = {}\n"


def test_a_worker_gets_the_file_as_it_was_when_the_run_began(tmp_path, monkeypatch):
    monkeypatch.setenv("OFAKIND_CACHE", str(tmp_path / "cache"))
    file = tmp_path / "bot.py"
    file.write_text(BOT.format(1))
    parcel = ship(Tournament("three-by-three", f"{file}:Bot").plan)
    file.write_text(BOT.format(2))
    assert pickle.loads(parcel).entries[0].cls.edition == 1
    file.unlink()  # as on another machine
    assert pickle.loads(parcel).entries[0].cls.edition == 1
