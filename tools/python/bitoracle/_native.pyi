from collections.abc import Callable, Sequence
from typing import Any, SupportsIndex

class InputError(ValueError): ...

version: str

def names() -> list[str]: ...
def describe(name: str, /) -> str: ...
def profiles() -> dict[str, str]: ...
def answer(
    line: str, profile: str, /
) -> tuple[
    str, str, list[tuple[int, int, int, int]], list[tuple[str, str]], bool | None, str, bool
]: ...
def explain(line: str, profile: str, colour: bool, /) -> str: ...
def solve_prmt(wanted: str, /) -> str: ...
def solve_lop3(wanted: str, /) -> str: ...

class Program:
    def __init__(self, text: str, flags: Sequence[str], /) -> None: ...
    def evaluate(self, values: Sequence[tuple[str, int]], profile: str, /) -> list[str]: ...
    def bits(self, profile: str, solver: str, /) -> list[str]: ...

def is_program(text: str, /) -> bool: ...
def solve_for(
    family: str,
    program: Program,
    assumptions: Sequence[str],
    profile: str,
    milliseconds: int,
    solver: str,
    /,
) -> list[str]: ...
def prove(
    spec: Program,
    candidate: Program,
    assumptions: Sequence[str],
    profile: str,
    milliseconds: int,
    method: str | None,
    solver: Sequence[str],
    keeps_query: bool,
    /,
) -> list[str]: ...

class VectorOptions:
    def __init__(
        self, profile: str, seed: int, count: int | None, machine_code: bool, /
    ) -> None: ...

class VectorWriter:
    def __init__(self, forms: Sequence[str], options: VectorOptions, /) -> None: ...
    def next_lines(self) -> str: ...

def left_out_by_count(forms: Sequence[str], options: VectorOptions, /) -> list[str]: ...
def check_vectors(
    more: Callable[[], bytes],
    profile: str | None,
    no_flags: bool,
    baseline: str | None,
    write_baseline: str | None,
    /,
) -> tuple[bool, str, str, str]: ...
def check_emulator(
    function: Callable[
        [bytes, dict[str, Any]], tuple[dict[str, int], dict[int, bytes]] | tuple[bool, str]
    ],
    forms: Sequence[str],
    options: VectorOptions,
    no_flags: bool,
    baseline: str | None,
    write_baseline: str | None,
    /,
) -> tuple[bool, str, str, str]: ...
def to_bits(number: SupportsIndex, width: int, what: str, /) -> int: ...
def use_result_type(result: type, /) -> None: ...
def evaluate(
    name: str, operands: tuple[Any, ...], profile: str, named: dict[str, Any], /
) -> Any: ...
def check(
    name: str,
    function: tuple[Callable[..., tuple[int, int | None]], list[int]],
    where: tuple[Callable[..., tuple[int, None]], list[int]] | None,
    whole_registers: bool,
    profile: str,
    seed: int,
    count: int | None,
    exhaustive: bool,
    pins: list[tuple[str, int]],
    /,
) -> tuple[bool, int, int, int, str | None, str, int]: ...
