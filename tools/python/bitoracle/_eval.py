"""Evaluating one case, or arrays of them."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._forms import Form, info, to_bits
from ._programs import Evaluation, Program

Integer = int | np.integer[Any]
Integers = Integer | NDArray[np.integer[Any]]
Bits = TypeVar("Bits")


@dataclass(frozen=True)
class Result(Generic[Bits]):
    """Undefined bits read 0. `flags` holds x86's status flags, or a shuffle's predicate."""

    value: Bits
    defined: Bits
    flags: Bits
    flags_defined: Bits


@overload
def eval(
    form: str,
    first: Integer,
    /,
    *operands: Integer,
    dest: Integer = 0,
    flags: Integer = 0,
    profile: str = "portable",
) -> Result[int]: ...
@overload
def eval(
    form: str,
    /,
    *operands: Integers,
    dest: Integers = 0,
    flags: Integers = 0,
    profile: str = "portable",
) -> Result[Any]: ...
@overload
def eval(program: str, /, *, profile: str = "portable", **values: Integer) -> Evaluation: ...
def eval(
    form: str, /, *operands: Any, profile: str = "portable", **named: Any
) -> Result[Any] | Evaluation:
    """Evaluates a form on integers, or on NumPy arrays, which broadcast.

    A form that works across a warp always gives arrays, with the 32 lanes on the last axis.
    A program takes integers, by the names of its inputs.
    """
    if not operands and (named.keys() - {"dest", "flags"} or _native.is_program(form)):
        return Program(form).eval(named, profile=profile)
    dest, flags = named.pop("dest", 0), named.pop("flags", 0)
    if named:
        raise TypeError(f"eval() got an unexpected keyword argument {next(iter(named))!r}")
    if not operands and len(form.split()) > 1:
        raise _native.InputError("eval takes a form's name; bitoracle.answer reads a whole line")
    row = info(form)
    _native.require_operand_count(form, len(operands))
    slots = [
        (value, each.width, each.name) for value, each in zip(operands, row.operands, strict=True)
    ]
    slots += [(0, 64, "")] * (4 - len(slots)) + [(dest, 64, "dest"), (flags, 64, "flags")]
    shapes = [value.shape for value, _, _ in slots if isinstance(value, np.ndarray)]
    if row.lanes > 1:
        shapes.append((row.lanes,))
    if not shapes:
        return Result(*_native.evaluate_one(form, profile, [to_bits(*slot) for slot in slots]))
    shape = np.broadcast_shapes(*shapes)
    return _evaluate_arrays(row, profile, [_to_column(*slot, shape) for slot in slots], shape)


def _to_column(value: Any, width: int, what: str, shape: tuple[int, ...]) -> int | NDArray[Any]:
    if not isinstance(value, np.ndarray):
        return to_bits(value, width, what)
    if value.dtype.kind not in "iu":
        raise TypeError(f"{what} must be an array of integers, not of {value.dtype}")
    if value.size > 0 and value.itemsize * 8 > width:
        to_bits(value.min(), width, what)
        to_bits(value.max(), width, what)
    return np.broadcast_to(value.astype(f"uint{width}", copy=False), shape).ravel()


def _evaluate_arrays(
    row: Form, profile: str, columns: list[int | NDArray[Any]], shape: tuple[int, ...]
) -> Result[NDArray[Any]]:
    types = [f"uint{row.result_width}"] * 2 + ["uint16"] * 2
    results = [np.empty(shape, dtype) for dtype in types]
    _native.evaluate_many(row.name, profile, columns, [each.reshape(-1) for each in results])
    return Result(*results)
