"""Fills the cache in a child process, which takes neither the GIL nor memory from its parent."""

import mmap
import os
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from engine.search import cache, endgames

# Held while files are made or renamed, so that giving up does not come in between.
_writing = threading.Lock()
_unfinished: list[Path] = []
# Many times what a slow machine needs, even after waiting for another builder.
PATIENCE_SECONDS, _BOARDS_A_SECOND = 1800, 100_000


def build_code(folder: Path) -> None:
    _run(PATIENCE_SECONDS, str(folder))


def build_endgames(folder: Path, seeds: int, always: bool) -> None:
    """`folder` holds the compiled code, and the table goes beside it."""
    seconds = PATIENCE_SECONDS + endgames.boards(seeds) // _BOARDS_A_SECOND
    _run(seconds, str(folder), str(seeds), str(int(always)))


def _run(seconds: float, *arguments: str) -> None:
    """Raises OSError if the child fails or hangs."""
    packages = [str(Path(__file__).resolve().parents[2]), *filter(None, sys.path)]
    start = f"from {__name__} import _main; _main()"
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-c", start, *arguments],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(packages)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=seconds,
            # Ctrl-C is for the parent. The child learns of it as the pipe closes, and tidies up.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    except subprocess.TimeoutExpired:
        raise OSError(f"the builder was stopped after {seconds} s") from None
    if child.returncode:
        complaint = child.stderr.decode(errors="replace").strip()
        raise OSError(complaint.rpartition("\n")[2] or f"exit status {child.returncode}")


def _main() -> None:
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    folder, *table = sys.argv[1:]
    if table:
        _write_endgames(Path(folder), int(table[0]), table[1] == "1")
    else:
        _write_code(Path(folder))


def _leave_with_parent() -> None:
    """The pipe closes however the parent ends, even by SIGKILL.

    It is written to, since on Windows a thread that waits on standard input hangs numpy's import.
    """
    with suppress(OSError):
        while True:
            os.write(sys.stdout.fileno(), b".")
            time.sleep(0.1)
    with _writing:
        for path in _unfinished:
            _remove(path)
        os._exit(1)


def _write_code(folder: Path) -> None:
    with _turn_to_build(folder) as draft:
        if not cache.is_sealed(folder):
            cache.import_code(draft)
            with _writing:
                (draft / cache.SEAL).write_bytes(cache.digest(draft))
                _remove(folder)
                draft.rename(folder)


def _write_endgames(folder: Path, seeds: int, always: bool) -> None:
    path = endgames.path_of(folder.parent, seeds, always)
    with _turn_to_build(path) as draft:
        if not endgames.load(path, seeds):
            cache.import_code(folder if cache.is_sealed(folder) else None)
            from engine.search.compiled.endgame import build

            # Not a sparse file, so that a full disk is an error here and not a crash later.
            with _writing:
                draft.write_bytes(bytes(endgames.boards(seeds)))
            # Built in its file, which a host that is short of memory can page out.
            with draft.open("r+b") as file:
                with mmap.mmap(file.fileno(), 0) as mapped, memoryview(mapped) as values:
                    build(values, seeds, always)
                    checksum = endgames.checksum(path, values)
                file.seek(0, os.SEEK_END)
                file.write(checksum)
            with _writing:
                draft.replace(path)


@contextmanager
def _turn_to_build(path: Path) -> Iterator[Path]:
    """Wait for any other builder, and give a name to write under until the work is whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.parent / "lock"):
        for abandoned in path.parent.glob(f"{path.name}.*.draft"):
            _remove(abandoned)
        draft = path.with_name(f"{path.name}.{os.getpid()}.draft")
        _unfinished.append(draft)
        try:
            yield draft
        finally:
            _remove(draft)


def _remove(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()
