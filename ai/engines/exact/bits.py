"""Bit counts for kernels, each a single instruction."""

from typing import Any

from numba import types

from ai.engines.jit import intrinsic


@intrinsic
def bit_count(_typing: Any, _value: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), build


@intrinsic
def bit_length(_typing: Any, _value: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        zeros = builder.ctlz(arguments[0], context.get_constant(types.boolean, False))
        return builder.sub(zeros.type(64), zeros)

    return types.int64(types.int64), build
