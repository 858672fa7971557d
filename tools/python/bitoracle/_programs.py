"""Short programs: evaluated, traced bit by bit, and proved equal."""

import json
import os
import sysconfig
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from shutil import which
from typing import Any, SupportsIndex

from . import _native
from ._forms import require_text
from ._native import to_bits


@dataclass(frozen=True)
class _Shown:
    """`str` of it is what the command prints."""

    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text.rstrip("\n")


@dataclass(frozen=True)
class Evaluation(_Shown):
    """Undefined bits read 0."""

    value: int
    defined: int
    width: int
    steps: tuple[tuple[str, int], ...]  # the last intermediate values, by name
    causes: tuple[str, ...]  # of the undefined bits


@dataclass(frozen=True)
class BitMap(_Shown):
    bits: tuple[str, ...]  # from bit 0 up: "0", "1", "x[12]", "~x[12]", "?" or "*"
    undecided: int  # a mask of the bits that are "*" for want of time


@dataclass(frozen=True)
class Proof(_Shown):
    """It is true only if the verdict is "equal"."""

    verdict: str  # "equal", "differ" or "unknown"
    method: str
    inputs: dict[str, int]  # of the counterexample
    reason: str  # why it is unknown
    notes: tuple[str, ...]
    query: str = field(repr=False)  # in SMT-LIB 2, if it was asked for

    def __bool__(self) -> bool:
        return self.verdict == "equal"


@dataclass(frozen=True)
class Port(_Shown):
    """It is true only if the instruction is proved equal. Otherwise it is the nearest, if any."""

    verdict: str
    form: str | None
    operands: tuple[str | int, ...]  # names of inputs, and constants
    assembly: str | None
    intrinsic: str | None
    inputs: dict[str, int]  # on which they part

    def __bool__(self) -> bool:
        return self.verdict == "equal"


class Program:
    """A form, a C expression, lines of assembly, or FILE:FUNCTION, compiled once."""

    def __init__(self, text: str, *, cflags: Sequence[str] = ()) -> None:
        self._native = _native.Program(require_text(text, "the program"), _words(cflags))

    def eval(
        self,
        values: Mapping[str, SupportsIndex] | None = None,
        /,
        *,
        profile: str = "portable",
        **more: SupportsIndex,
    ) -> Evaluation:
        """Takes values by name. The mapping is for names that are no keywords, such as "tid.x"."""
        named = [
            (name, to_bits(value, 64, name)) for name, value in {**(values or {}), **more}.items()
        ]
        as_json, text = self._native.evaluate(named, profile)
        found = json.loads(as_json)
        steps = tuple((step["name"], int(step["value"], 16)) for step in found["steps"])
        value, defined = int(found["value"], 16), int(found["defined"], 16)
        return Evaluation(text, value, defined, found["width"], steps, tuple(found["causes"]))

    def bits(self, *, profile: str = "portable") -> BitMap:
        as_json, text = self._native.bits(profile, _z3())
        found = json.loads(as_json)
        return BitMap(text, tuple(found["bits"]), int(found.get("undecided", "0"), 16))


def bits(program: str | Program, *, profile: str = "portable") -> BitMap:
    """Where each bit of the result comes from."""
    return _program(program).bits(profile=profile)


def prove(
    spec: str | Program,
    candidate: str | Program,
    *,
    assume: str | Sequence[str] | None = None,
    profile: str = "portable",
    timeout: float = 60,
    method: str | None = None,
    solver: str | Sequence[str] | None = None,
    smt: bool = False,
) -> Proof:
    """Wherever `spec` is defined, is `candidate` defined and the same?"""
    as_json, text, query = _native.prove(
        _program(spec)._native,
        _program(candidate)._native,
        _words(() if assume is None else assume),
        profile,
        _milliseconds(timeout),
        method or ("solver" if solver else None),
        _words(solver or _z3()),
        smt,
    )
    found: dict[str, Any] = json.loads(as_json)
    inputs = {name: int(value, 16) for name, value in found.get("inputs", {}).items()}
    reason, notes = found.get("reason", ""), tuple(found["notes"])
    return Proof(text, found["verdict"], found["method"], inputs, reason, notes, query)


def solve_for(
    family: str,
    program: str | Program,
    *,
    assume: str | Sequence[str] | None = None,
    profile: str = "portable",
    timeout: float = 60,
) -> Port:
    """One instruction of the family that equals the program."""
    as_json, text = _native.solve_for(
        family,
        _program(program)._native,
        _words(() if assume is None else assume),
        profile,
        _milliseconds(timeout),
        _z3(),
    )
    found: dict[str, Any] = json.loads(as_json)
    port = found.get("nearest", found)
    return Port(
        text,
        found["verdict"],
        port["form"],
        tuple(int(one, 16) if one.startswith("0x") else one for one in port.get("operands", ())),
        port.get("assembly"),
        port.get("intrinsic"),
        {name: int(value, 16) for name, value in found.get("inputs", {}).items()},
    )


def _milliseconds(seconds: float) -> int:
    return round(max(0, min(seconds, 1e9)) * 1000)


def _program(program: str | Program) -> Program:
    return program if isinstance(program, Program) else Program(program)


def _words(words: str | Sequence[str]) -> list[str]:
    return [words] if isinstance(words, str) else [os.fspath(word) for word in words]


def _z3() -> str:
    """z3-solver puts it among the environment's scripts, which need not be on PATH."""
    return which("z3", path=sysconfig.get_path("scripts")) or "z3"
