"""A row of the table: two sides that were timed in turns, and their ratio."""

import timeit
from collections.abc import Callable
from typing import NamedTuple

HEADING = """| Work | ns | Against | ns | Ratio | Goal |
| --- | --- | --- | --- | --- | --- |"""


class Side(NamedTuple):
    name: str
    seconds: float  # for one case, line or element


def best_of(*sides: Callable[[], object], cases: int = 1) -> list[float]:
    """Seconds for each case. The best round counts, since noise can only slow a run down."""
    first = [timeit.timeit(side, number=1) for side in sides]
    calls = [
        max(1, int(0.02 / timeit.timeit(side, number=1))) if took < 0.02 else 1
        for side, took in zip(sides, first, strict=True)
    ]
    rounds = [
        [
            timeit.timeit(side, number=count) / count
            for side, count in zip(sides, calls, strict=True)
        ]
        for _ in range(9 if sum(first) < 0.5 else 3)
    ]
    return [min(times) / cases for times in zip(*rounds, strict=True)]


def as_ratio(times_faster: float) -> str:
    if times_faster >= 1:
        return f"{times_faster:,.1f}× faster"
    return f"{1 / times_faster:,.1f}× slower"


def as_nanoseconds(seconds: float) -> str:
    if seconds >= 1e-3:
        return f"{seconds * 1e3:.1f} million"
    return f"{seconds * 1e9:,.2f}" if seconds < 1e-7 else f"{seconds * 1e9:,.0f}"


def print_row(
    ours: Side, theirs: Side, *, times_faster: float | None = None, seconds: float | None = None
) -> None:
    """The goal is a ratio, or a time."""
    ratio = theirs.seconds / ours.seconds
    goal = ""
    if times_faster is not None:
        wanted = "no slower" if times_faster == 1 else as_ratio(times_faster).replace(".0×", "×")
        goal = f"{wanted}: {'met' if ratio >= times_faster else '**missed**'}"
    if seconds is not None:
        goal = f"{seconds * 1e9:,.0f} ns: {'met' if ours.seconds <= seconds else '**missed**'}"
    cells = [cell for side in (ours, theirs) for cell in (side.name, as_nanoseconds(side.seconds))]
    print("|", " | ".join([*cells, as_ratio(ratio), goal]), "|", flush=True)
