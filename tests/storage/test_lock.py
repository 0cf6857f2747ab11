import subprocess
import sys

import pytest

from storage.errors import StorageError
from storage.lock import is_owned, sole_owner

# How the first release holds its lock.
FIRST_RELEASE = """
import sqlite3, sys
lock = sqlite3.connect("mancala.db.lock", timeout=0, isolation_level=None)
lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
print(flush=True)
sys.stdin.read()
"""


def first_release():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-c", FIRST_RELEASE], **pipes)


def test_this_release_and_the_first_exclude_each_other(tmp_path):
    path = tmp_path / "mancala.db"
    with first_release() as old:
        assert old.stdout.readline() and is_owned(path)
        with pytest.raises(StorageError, match="Another copy"), sole_owner(path):
            pass
    assert not is_owned(path)
    with sole_owner(path):
        assert is_owned(path)
        with first_release() as old:
            assert b"database is locked" in old.communicate()[1]
