"""A whole matrix row as one machine vector.

numba's own loops keep their running sums in memory. These stay in registers, which makes
training several times faster. The functions exist only inside compiled code.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from ludo_access.ai.features import WIDTH
from tools.training.compiled import Floats

_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_ZEROS = ir.Constant(_VECTOR, None)
_FAST = ("fast",)
_CACHE_LINE = 64
_ROW = type("RowType", (types.Type,), {})("Row")
register_model(type(_ROW))(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def aligned(source: Floats) -> Floats:
    """A copy that starts on a cache line, so that no vector load spans two."""
    spare = np.empty(source.size + _CACHE_LINE, np.float32)
    first = -spare.ctypes.data % _CACHE_LINE // spare.itemsize
    copy = spare[first : first + source.size].reshape(source.shape)
    copy[:] = source
    return copy


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    matrix = context.make_array(signature.args[0])(context, builder, values[0])
    first = builder.gep(matrix.data, [builder.mul(values[1], values[1].type(WIDTH))])
    return builder.bitcast(first, _VECTOR.as_pointer())


@intrinsic
def zeros(_typing: Any) -> Any:
    return _ROW(), lambda *_: _ZEROS


@intrinsic
def load(_typing: Any, matrix: Any, _row: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=4)

    return _ROW(matrix, types.int64), build


@intrinsic
def store(_typing: Any, matrix: Any, _row: Any, _value: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, signature, values), align=4)

    return types.void(matrix, types.int64, _ROW), build


@intrinsic
def add(_typing: Any, _left: Any, _right: Any) -> Any:
    return _ROW(_ROW, _ROW), lambda _c, builder, _s, values: builder.fadd(*values, flags=_FAST)


@intrinsic
def scale(_typing: Any, _factor: Any, _value: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        first = builder.insert_element(_ZEROS, values[0], ir.IntType(32)(0))
        everywhere = ir.Constant(ir.VectorType(ir.IntType(32), WIDTH), None)
        return builder.fmul(
            builder.shuffle_vector(first, first, everywhere), values[1], flags=_FAST
        )

    return _ROW(types.float32, _ROW), build


@intrinsic
def where_positive(_typing: Any, _gate: Any, _value: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", values[0], _ZEROS), values[1], _ZEROS)

    return _ROW(_ROW, _ROW), build
