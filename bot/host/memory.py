"""How much memory the bot is allowed, and how large a search fits in that."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath

from bot.settings import Settings
from engine.search import cache, endgames
from engine.search.loading import Loader

MB = 2**20
# What a machine needs for itself. A cgroup's limit is all ours.
_SYSTEM_MB = 64
# A worker that has loaded the compiled search, without its transposition table.
_WORKER_MB = 100


@dataclass(frozen=True, slots=True)
class Size:
    """A search that fits in `needs_mb`, along with the bot. A table of 0 means plain Python."""

    needs_mb: int
    table_mb: int
    endgame_mb: int
    may_build: bool


# Largest first. `python -m benchmarks.capped` checks that they fit, with `mancala status` beside.
SIZES = (
    Size(needs_mb=500, table_mb=128, endgame_mb=90, may_build=True),
    Size(needs_mb=400, table_mb=32, endgame_mb=10, may_build=True),
    Size(needs_mb=250, table_mb=8, endgame_mb=10, may_build=False),
    Size(needs_mb=0, table_mb=0, endgame_mb=0, may_build=False),
)


def allowed_mb(root: Path = Path("/")) -> int | None:
    """Return the lowest of the cgroups' limits and the machine's memory. Windows gives neither."""
    limits = list(_cgroup_limits(root))
    if hasattr(os, "sysconf"):
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") - _SYSTEM_MB * MB)
    return min(limits) // MB if limits else None


def sized(settings: Settings, allowed: int | None) -> Size:
    """Choose the largest search that fits in every worker. What the host has set is kept."""

    def fits(size: Size) -> bool:
        others = (settings.search_workers - 1) * (_WORKER_MB + size.table_mb)
        return allowed is None or size.needs_mb + others <= allowed

    size = next(filter(fits, SIZES), SIZES[-1])
    if "endgame_mb" in settings.model_fields_set:
        return replace(size, endgame_mb=settings.endgame_mb)
    return size


def is_short(settings: Settings) -> bool:
    """Whether there is too little memory for the largest search."""
    return sized(settings, allowed_mb()).table_mb < sized(settings, None).table_mb


def loader_for(settings: Settings) -> Callable[[], Loader]:
    """Return what each worker calls to set up a search that fits."""
    size = sized(settings, allowed_mb())
    folder = settings.cache.absolute() if settings.cache else None
    return partial(
        Loader,
        folder,
        size.endgame_mb,
        wait=False,
        table_mb=size.table_mb,
        may_build=size.may_build,
    )


def is_weakened(settings: Settings) -> bool:
    """Whether the computer has smaller search tables on this host, or no compiled search."""
    return is_short(settings) or not cache.has_numba()


def doing_without(settings: Settings, allowed: int | None) -> Iterator[str]:
    """Name each thing that the computer lacks on this host, with the way to get it."""
    size, full = sized(settings, allowed), sized(settings, None)
    root = settings.cache or cache.default_folder()
    plain = "the compiled search, so levels 4 to 6, hints and reviews are much weaker."
    prepare = "Stop the bot and run `mancala prepare`, or allow it 512 MB."
    more = "Allow it 512 MB." if settings.search_workers == 1 else "Use fewer search workers."
    if not cache.has_numba():
        yield f"{plain} It needs numba, which is not installed."
    elif not size.table_mb:
        yield f"{plain} It does not fit in memory. {more}"
    elif not size.may_build and not _is_compiled(root):
        yield f"{plain} There is too little memory to compile it. {prepare}"
    else:
        if size.table_mb < full.table_mb:
            yield f"full-sized search tables, so level 6 sees a little less far. {more}"
        seeds = endgames.seeds_within(size.endgame_mb)
        if seeds and not size.may_build and not endgames.path_of(root, seeds, False).exists():
            yield f"Kalah's endgame table. There is too little memory to build it. {prepare}"


def _is_compiled(root: Path) -> bool:
    # The portable code comes first, since asking which processor this is loads LLVM.
    return cache.is_sealed(cache.portable_folder(root)) or bool(cache.sealed_folder(root))


def _cgroup_limits(root: Path) -> Iterator[int]:
    """Yield the limit, in bytes, of this process's cgroup and of each one above it."""
    try:
        lines = (root / "proc/self/cgroup").read_text(encoding="utf-8").splitlines()
    except OSError:
        return
    for line in lines:
        _, controllers, path = line.split(":", 2)
        if controllers not in ("", "memory"):
            continue
        # Version 2 names no controller.
        names = ["memory.limit_in_bytes"] if controllers else ["memory.max", "memory.high"]
        own = PurePosixPath(path.lstrip("/"))
        # A container may be told its path on the host, and see its own cgroup at the top.
        for group in own, *own.parents:
            for name in names:
                # With no limit, the file is missing or says "max".
                with suppress(OSError, ValueError):
                    yield int((root / "sys/fs/cgroup" / controllers / group / name).read_bytes())
