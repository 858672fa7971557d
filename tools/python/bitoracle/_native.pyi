from collections.abc import Callable, Sequence
from typing import Any

from numpy.typing import NDArray

class InputError(ValueError): ...

version: str

def names() -> list[str]: ...
def describe(
    name: str, /
) -> tuple[str, str, str, list[tuple[str, int, str]], int, int, int, bool]: ...
def require_operand_count(name: str, given: int, /) -> None: ...
def evaluate_one(name: str, profile: str, slots: Sequence[int], /) -> tuple[int, int, int, int]: ...
def evaluate_many(
    name: str, profile: str, slots: list[int | NDArray[Any]], results: Sequence[NDArray[Any]], /
) -> None: ...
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
