"""Where compiled code is kept, and how to tell that it is whole."""

import hashlib
import importlib
import platform
import sys
import zlib
from contextlib import suppress
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import platformdirs

SEAL = "seal"
_PORTABLE = "portable-"
_ENGINE = Path(__file__).resolve().parents[1]


def default_folder() -> Path:
    try:
        return platformdirs.user_cache_path("mancala", appauthor=False, opinion=False)
    except RuntimeError:  # A user without a home, as in some containers.
        return Path(".mancala_cache").absolute()


def has_numba() -> bool:
    return find_spec("numba") is not None


def code_folder(cache: Path) -> Path:
    """Name the folder of the code that is compiled for this very processor."""
    from llvmlite import binding  # type: ignore[import-untyped]

    features = ""
    with suppress(RuntimeError):  # LLVM cannot list them on every system.
        features = binding.get_host_cpu_features().flatten()
    return cache / f"code-{_key(binding.get_host_cpu_name(), features)}"


def portable_folder(cache: Path) -> Path:
    """Name the folder of the slower code that runs on any processor of this architecture."""
    return cache / f"{_PORTABLE}{_key()}"


def sealed_folder(cache: Path) -> Path | None:
    """Return the folder of the fastest code that is ready to load, if there is any."""
    return next(filter(is_sealed, (code_folder(cache), portable_folder(cache))), None)


def _key(*processor: str) -> str:
    """Digest all that the code depends on, since numba misses a change to an imported file."""
    sources = sorted([*_ENGINE.glob("*.py"), *_ENGINE.glob("search/**/*.py")])
    # Their contents and not their times, which an image does not keep exactly.
    contents = [(str(path), zlib.crc32(path.read_bytes())) for path in sources]
    facts = sys.version, version("numba"), platform.machine(), processor, contents
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def digest(folder: Path) -> bytes:
    files = sorted(folder.glob("*/*.nb[ic]"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).digest()


def is_sealed(folder: Path) -> bool:
    """Check a folder against its seal, since damaged machine code would crash the process."""
    try:
        return (folder / SEAL).read_bytes() == digest(folder)
    except OSError:
        return False


def import_code(folder: Path | None) -> None:
    """Load the compiled search from `folder`, and compile whatever is not there."""
    import numba

    config: Any = numba.config
    if folder and folder.name.startswith(_PORTABLE):
        # numba chooses its processor once in a process, so this is not put back.
        config.CPU_NAME, config.CPU_FEATURES = "generic", ""
    before = config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES
    config.CACHE_DIR = str(folder or "")
    config.CACHE_LOCATOR_CLASSES = "engine.search.compiled.locator.Locator"
    try:
        importlib.import_module("engine.search.compiled.searchers")
    finally:
        config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = before
