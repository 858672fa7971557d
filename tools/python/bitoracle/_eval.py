"""Evaluating one case, or arrays of them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

from . import _native
from ._forms import info
from ._programs import Evaluation, Program

# NumPy takes longer to import than most scripts take to run, so only arrays pay for it.
if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Integer = int | np.integer[Any]
    Integers = Integer | NDArray[np.integer[Any]]
else:
    Integer = Integers = Any

Bits = TypeVar("Bits")


@dataclass(frozen=True)
class Result(Generic[Bits]):
    """Undefined bits read 0. `flags` holds x86's status flags, or a shuffle's predicate."""

    value: Bits
    defined: Bits
    flags: Bits
    flags_defined: Bits


def _fill_when_read(name: str, index: int) -> None:
    """An output that is the same in all cases becomes an array only when it is read."""

    def filled(result: Any) -> Any:
        import numpy as np

        shape, width, *outputs = result._uniform
        return np.full(shape, outputs[index], f"uint{width if name == 'defined' else 16}")

    lazy = cached_property(filled)
    lazy.__set_name__(Result, name)
    setattr(Result, name, lazy)


for _index, _name in enumerate(["defined", "flags", "flags_defined"]):
    _fill_when_read(_name, _index)
_native.use_result_type(Result)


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

    A form that works across a warp always gives arrays, with its lanes on the last axis.
    A program takes integers, by the names of its inputs.
    """
    if not operands:
        if named.keys() - {"dest", "flags"} or _native.is_program(form):
            return Program(form).eval(named, profile=profile)
        if len(form.split()) > 1:
            raise _native.InputError(
                "eval takes a form's name; bitoracle.answer reads a whole line"
            )
    result: Result[Any] | None = _native.evaluate(form, operands, profile, named)
    return _broadcast_and_evaluate(form, operands, profile, named) if result is None else result


def _broadcast_and_evaluate(
    form: str, operands: tuple[Any, ...], profile: str, named: dict[str, Any]
) -> Result[Any]:
    import numpy as np

    row = info(form)
    shapes = [each.shape for each in (*operands, *named.values()) if isinstance(each, np.ndarray)]
    shape = np.broadcast_shapes(*shapes, (row.lanes,) if row.lanes > 1 else ())

    def in_one_piece(value: Any, what: str) -> Any:
        if not isinstance(value, np.ndarray):
            return value
        if value.dtype.kind not in "iu":
            raise TypeError(f"{what} must be an array of integers, not of {value.dtype}")
        whole = value if value.shape == shape else np.broadcast_to(value, shape)
        return np.require(whole, f"{value.dtype.kind}{value.itemsize}", ["C", "A"])

    result: Result[Any] = _native.evaluate(
        form,
        tuple(map(in_one_piece, operands, [each.name for each in row.operands])),
        profile,
        {name: in_one_piece(value, name) for name, value in named.items()},
    )
    return result
