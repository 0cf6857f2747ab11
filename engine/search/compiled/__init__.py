"""The search in numba. Importing a module here compiles it, so go through `loading`."""
