"""Lets numba read a cache that it cannot write, such as one in a container's image."""

from pathlib import Path

from numba.core.caching import UserProvidedCacheLocator


class Locator(UserProvidedCacheLocator):
    def ensure_cache_path(self) -> None:
        """Make the folder. numba's own also tries a write, and compiles afresh if that fails."""
        Path(self.get_cache_path()).mkdir(parents=True, exist_ok=True)  # type: ignore[no-untyped-call]
