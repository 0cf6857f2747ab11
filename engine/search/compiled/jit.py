"""How functions are compiled, and the few machine operations that numba lacks."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba.core import cgutils
from numba.extending import intrinsic, register_jitable
from numpy.typing import NDArray

Words = NDArray[np.int64]
Bytes = NDArray[np.int8]
_F = TypeVar("_F", bound=Callable[..., Any])

# Nothing here allocates, and counting references to arrays would slow every call.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}


def kernel(signature: str) -> Callable[[_F], _F]:
    """A function that Python calls, compiled on import.

    With a single signature a function calls itself directly. Otherwise numba calls it through a
    pointer, which is stale when the code comes from the cache, and the process crashes.
    """
    cache = bool(numba.config.CACHE_DIR)  # type: ignore[attr-defined]
    return cast(Callable[[_F], _F], numba.njit(signature, nogil=True, cache=cache, **_OPTIONS))


def inline(function: _F) -> _F:
    """A function that is compiled into the kernels that call it."""
    return register_jitable(forceinline=True, **_OPTIONS)(function)


def uncached(*, fastmath: bool = False) -> Callable[[_F], _F]:
    """A function that may allocate, compiled when it is first called."""
    return cast(Callable[[_F], _F], numba.njit(fastmath=fastmath))


def _start(context: Any, builder: Any, array: Any, value: Any) -> Any:
    """The address of an array, which may be a bare pointer already."""
    if isinstance(array, numba.types.CPointer):
        return value
    return context.make_array(array)(context, builder, value).data


def _prefetch(typing: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        data = _start(context, builder, array, args[0])
        address = builder.bitcast(builder.gep(data, [args[1]]), cgutils.voidptr_t)
        shape = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=shape)
        read, keep, as_data = map(cgutils.int32_t, (0, 3, 1))
        builder.call(function, [address, read, keep, as_data])

    return numba.void(array, numba.int64), emit


def _bit_length(typing: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.sub(args[0].type(64), builder.ctlz(args[0], cgutils.false_bit))

    return numba.int64(numba.int64), emit


def _window(typing: Any, array: Any, start: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.gep(_start(context, builder, array, args[0]), [args[1]])

    pointer = numba.types.CPointer(array.dtype)  # type: ignore[no-untyped-call]
    return pointer(array, numba.int64), emit


# As `array[start:]`, but a bare pointer: it has no length, and takes no time to make.
window = cast(Callable[[NDArray[Any], int], NDArray[Any]], intrinsic(_window))
prefetch = cast(Callable[[Words | Bytes, int], None], intrinsic(_prefetch))
bit_length = cast(Callable[[int], int], intrinsic(_bit_length))
