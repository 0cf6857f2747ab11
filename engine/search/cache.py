"""Where compiled code is kept, and how to tell that it is whole."""

import hashlib
import importlib
import platform
import sys
from pathlib import Path
from typing import Any

import platformdirs

SEAL = "seal"
_ENGINE = Path(__file__).resolve().parents[1]


def default_folder() -> Path:
    try:
        return platformdirs.user_cache_path("mancala", appauthor=False, opinion=False)
    except RuntimeError:  # A user without a home, as in some containers.
        return Path(".mancala_cache").absolute()


def code_folder(cache: Path) -> Path:
    """Named after all that the code depends on: numba alone misses a change to an imported file."""
    import numba
    from llvmlite.binding import get_host_cpu_name  # type: ignore[import-untyped]

    sources = [*_ENGINE.glob("*.py"), *_ENGINE.glob("search/**/*.py")]
    stamps = [(str(path), path.stat().st_mtime, path.stat().st_size) for path in sorted(sources)]
    facts = sys.version, numba.__version__, platform.machine(), get_host_cpu_name(), stamps
    return cache / f"code-{hashlib.sha256(repr(facts).encode()).hexdigest()[:16]}"


def digest(folder: Path) -> bytes:
    files = sorted(folder.glob("*/*.nb[ic]"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).digest()


def is_sealed(folder: Path) -> bool:
    """Damaged machine code would crash the process, so numba never sees an unchecked folder."""
    try:
        return (folder / SEAL).read_bytes() == digest(folder)
    except OSError:
        return False


def import_code(folder: Path | None) -> None:
    """Load the compiled search from `folder`, and compile whatever is not there."""
    import numba

    config: Any = numba.config
    before, config.CACHE_DIR = config.CACHE_DIR, str(folder or "")
    try:
        importlib.import_module("engine.search.compiled.searchers")
    finally:
        config.CACHE_DIR = before
