import errno
import os
import stat

import pytest

from ofakind import InputError
from ofakind.files import replacing


def test_a_failure_leaves_the_old_file_and_no_draft(tmp_path):
    (path := tmp_path / "kept.txt").write_text("old")
    with pytest.raises(InputError, match="cannot be saved: No space"), replacing(path) as draft:
        draft.write_text("half")
        raise OSError(errno.ENOSPC, "No space left")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_link_stays_a_link_and_a_private_file_stays_private(tmp_path):
    (target := tmp_path / "target").touch(0o600)
    (link := tmp_path / "link").symlink_to(target)
    with replacing(link) as draft:
        draft.write_text("new")
    assert link.is_symlink() and target.read_text() == "new"
    assert stat.S_IMODE(target.stat().st_mode) == 0o600


@pytest.mark.parametrize("make", [os.mkdir, os.mkfifo])
def test_only_a_plain_file_is_replaced(tmp_path, make):
    make(tmp_path / "taken")
    with pytest.raises(InputError, match="cannot be written"), replacing(tmp_path / "taken"):
        pass


def test_an_abandoned_draft_is_cleared_away_but_not_one_in_use(tmp_path):
    old, fresh = tmp_path / ".kept.txt.123.new", tmp_path / ".kept.txt.456-7.new"
    old.touch(), fresh.touch(), os.utime(old, (0, 0))
    with replacing(tmp_path / "kept.txt") as draft:
        draft.touch()
    assert sorted(file.name for file in tmp_path.iterdir()) == [fresh.name, "kept.txt"]
