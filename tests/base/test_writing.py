import errno
import os

import pytest

from helpers.base.writing import write_whole


def test_a_write_that_is_cut_short_changes_nothing(tmp_path, monkeypatch):
    path = tmp_path / "new folder" / "table.csv"
    write_whole(path, b"first")

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        write_whole(path, b"second")
    assert [(file, file.read_bytes()) for file in path.parent.iterdir()] == [(path, b"first")]
