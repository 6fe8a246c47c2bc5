"""Asking for memory ahead of its use. In large nodes, waiting for it is most of the time."""

from typing import Any

import numpy as np

from ...arrays import Array
from ...compiling import intrinsic, subroutine
from .records import POSITION

AHEAD = np.uint64(32)
# What a smaller node looks up is in the processor's cache anyway.
LARGE_NODE = 40_000


@intrinsic
def _prefetch(_: Any, array: Any, index: Any) -> Any:
    """Emit LLVM's prefetch instruction for one item of an array."""
    from llvmlite import ir
    from numba import types
    from numba.core import cgutils

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        items = context.make_array(signature.args[0])(context, builder, arguments[0])
        stride = builder.extract_value(items.strides, 0)
        start = builder.bitcast(items.data, cgutils.voidptr_t)
        address = builder.gep(start, [builder.mul(arguments[1], stride)])
        flag = cgutils.int32_t
        kind = ir.FunctionType(ir.VoidType(), [address.type, flag, flag, flag])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        # For reading, into every level of the cache, as data.
        builder.call(function, [address, flag(0), flag(3), flag(1)])

    return types.void(array, index), generate


@subroutine
def prefetch(array: Array, positions: Array, index: Any) -> None:
    """Fetch the item of `array` that an entry or a row some way past `index` points to."""
    ahead = min(np.uint64(index) + AHEAD, np.uint64(len(positions) - 1))
    _prefetch(array, np.uint64(positions[ahead]) & POSITION)
