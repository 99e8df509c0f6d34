"""What code compiled with Numba shares: decorators, bit counts and random numbers."""

import hashlib
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numba import int64, njit
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic

TableState = Any  # a record of `kernel.TABLE`

_PATTERNS = ("jit.py", "games/three_by_three/*.py", "bots/seekers/**/*.py")
_SOURCES = sorted(path for pattern in _PATTERNS for path in Path(__file__).parent.glob(pattern))
_VERSION = hashlib.sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:10]

_NO_CACHE = (
    "no folder can keep the compiled code, so each process compiles it again. "
    "Set NUMBA_CACHE_DIR to a folder that can be written."
)

# Only compiled code calls these, and leaving out their Python wrappers shortens compiling.
inner = njit(error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True)


def compiled(function: Callable) -> Any:
    """Compile an entry point that is cached on disk and lets other threads run."""
    # Numba notices edits only to a function's own file. The name carries those to the others.
    function.__qualname__ += f"_{_VERSION}"
    entry_point = njit(nogil=True, error_model="numpy")(function)
    try:
        entry_point.enable_caching()
    except RuntimeError:  # Numba finds no folder that it may write to
        warnings.warn(_NO_CACHE, stacklevel=1)
    return entry_point


@intrinsic
def count_bits(_context: Any, _bits: Any) -> Any:
    """How many bits are set."""
    return int64(int64), lambda _, builder, __, args: builder.ctpop(args[0])


@inner
def lowest_bit(bits: int) -> int:
    """The position of the lowest set bit, or 64 if there is none."""
    return trailing_zeros(np.int64(bits))


@inner
def scramble(number: int) -> np.uint64:
    """SplitMix64's output function: nearby numbers give unrelated ones."""
    bits = np.uint64(number)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@inner
def uniform(table: TableState) -> float:
    """The next number from 0 up to 1 in the table's own random stream."""
    table.rng += np.uint64(0x9E3779B97F4A7C15)
    return np.int64(scramble(table.rng) >> np.uint64(11)) * 2.0**-53


@inner
def shuffle(table: TableState, count: int) -> None:
    """Shuffle the first `count` cards of the table's pile."""
    for last in range(count - 1, 0, -1):
        other = int(uniform(table) * (last + 1))
        table.pile[last], table.pile[other] = table.pile[other], table.pile[last]
