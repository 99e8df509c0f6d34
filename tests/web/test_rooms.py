"""A room and its journal, with no server."""

import asyncio
from types import SimpleNamespace

import pytest

from ofakind.errors import InputError, OfakindError
from ofakind.web.rooms.room import Entry
from ofakind.web.server.live import LiveRoom
from ofakind.web.storage.journal import Journal


@pytest.fixture
def journal(tmp_path):
    made = Journal(tmp_path / "game.jsonl")
    made.begin({"at": 0, "room": "B", "game": 1, "settings": {}, "players": [], "taken": []})
    for name in "ABC":
        made.append(Entry(1, "server", "join", {"name": name, "key": name, "notice": ""}))
    made.append(Entry(2, "server", "deal", {"seed": 0, "rules": {"rounds": 1}}))
    return made


def test_a_table_gives_up_on_a_missing_phone_only_while_others_wait(journal):
    room = journal.replay()

    def given_up(online):
        return [chore.given["player"] for chore in room.chores(online) if chore.do == "away"]

    assert (given_up({2, 3}), given_up({1, 2}), given_up(())) == ([1], [], [])
    room.apply(Entry(3, "server", "away", {"player": 1}))
    assert [chore.after for chore in room.chores({2, 3}) if chore.do == "advance"] == [0]


def test_an_action_that_cannot_be_saved_is_refused_and_undone(journal, monkeypatch):
    def full(entry):
        journal.path.write_bytes(journal.path.read_bytes() + b'{"at"')
        raise OSError("No space left on device")

    async def act():
        live = LiveRoom(journal, SimpleNamespace())
        live.chores.follow(())
        with monkeypatch.context() as patch, pytest.raises(OfakindError, match="No space"):
            patch.setattr(journal, "append", full)
            live.act("host", "rename", {"player": 1, "name": "Lost"})
        live.act("host", "rename", {"player": 2, "name": "Kept"})
        live.chores.follow(())
        return live.room

    for room in (asyncio.run(act()), journal.replay()):
        assert [player.name for player in room.players] == ["A", "Kept", "C"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [(b'"version":1', b'"version":9', "newer ofakind"), (b'"name":"B"', b"?", "line 3: damaged")],
)
def test_a_journal_that_cannot_be_read_says_why(journal, old, new, cause):
    journal.path.write_bytes(journal.path.read_bytes().replace(old, new))
    with pytest.raises(InputError, match=cause):
        journal.replay()
