"""Checking a Python function against a form."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from . import _native
from ._bind import Binding, bind
from ._forms import Form, info, to_count
from ._native import to_bits


@dataclass(frozen=True, repr=False)
class Report:
    """True when enough was compared and nothing was wrong."""

    conforms: bool
    cases: int
    bits_compared: int
    mismatches: int
    counterexample: str | None  # shrunk, as a case line with what the function gave
    text: str
    calls: int

    def __bool__(self) -> bool:
        return self.conforms

    def __repr__(self) -> str:
        return self.text.rstrip()


def check(
    form: str,
    function: Callable[..., Any],
    where: Callable[..., Any] | None = None,
    *,
    profile: str = "portable",
    seed: int = 1,
    count: int | None = None,
    exhaustive: bool = False,
    pin: Mapping[str, int] | None = None,
) -> Report:
    """Calls `function` on the cases that `where` accepts, and compares the defined bits.

    It gets the operands and returns the value, or a pair of the value and the flags. An x86
    function that goes on to take `dest` or `flags` works on whole registers; one that does not
    works at the operating size. `pin` holds inputs at one value, as in `{"c": 0x7632}`.
    """
    row = info(form)
    pins = [(name, to_bits(value, 64, f"the pin {name}")) for name, value in (pin or {}).items()]
    bound = bind(function, row)
    whole_registers = not row.flags or len(bound.passed) > len(row.operands)
    result_width = row.result_width if whole_registers else row.width
    settled = {*bound.names, *(pin or {})}
    if bound.doubt and row.takes_dest and "dest" not in settled:
        raise _unsettled("dest", bound, row)
    flags_in_doubt = bound.doubt and row.flags and "flags" not in settled

    def widths(passed: list[bool]) -> list[int]:
        return [(64 if whole_registers else row.width) * each for each in passed]

    def call(*arguments: Any) -> tuple[int, int | None]:
        result = bound.call(*arguments)
        value, flags = result if isinstance(result, tuple) else (result, None)
        value = to_bits(value, result_width, "the result")
        if flags is None:
            return value, None
        if flags_in_doubt:
            raise _unsettled("flags", bound, row)
        return value, to_bits(flags, 64, "the flags")

    condition = None
    if where is not None:
        accepts = bind(where, row)
        condition = (
            lambda *arguments: (int(bool(accepts.call(*arguments))), None),
            widths([True] * len(accepts.passed)),
        )
    options = (profile, to_bits(seed, 64, "seed"), to_count(count), exhaustive, pins)
    checked = (call, widths(bound.passed))
    return Report(*_native.check(form, checked, condition, whole_registers, *options))


def _unsettled(name: str, bound: Binding, row: Form) -> Exception:
    return _native.InputError(
        f"{row.name} takes {name}, and it is unclear whether the function's {bound.doubt} is meant "
        f"for it; name a parameter {name} (a decorator needs functools.wraps), or pass "
        f'pin={{"{name}": 0}}'
    )
