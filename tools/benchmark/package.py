"""The rows for the Python package, against NumPy."""

from collections.abc import Callable
from functools import partial
from typing import Any

import bitoracle
import numpy as np
from numpy.typing import NDArray
from rows import Side, best_of, print_row

RANDOM = np.random.default_rng(1)
CACHED = 1 << 16


def print_pair(
    name: str,
    ours: Callable[[], Any],
    against: str,
    theirs: Callable[[], Any],
    size: int,
    **goal: float,
) -> None:
    if not np.array_equal(ours(), theirs()):
        raise RuntimeError(f"{name} and {against} differ")
    our_time, their_time = best_of(ours, theirs, cases=size)
    print_row(Side(f"Python, {name}", our_time), Side(against, their_time), **goal)


def print_array_rows(size: int, *goals: float | None) -> None:
    x = RANDOM.integers(0, 1 << 32, size, dtype="u4")
    p = RANDOM.integers(0, 25, size, dtype="u4")
    pairs: list[tuple[str, Callable[[], Any], str, Callable[[], Any]]] = [
        (
            "bfe.u32",
            lambda: bitoracle.eval("bfe.u32", x, p, 8).value,
            "(x >> p) & 255",
            lambda: (x >> p) & 255,
        ),
        (
            "popc.b32",
            lambda: bitoracle.eval("popc.b32", x).value,
            "bitwise_count",
            lambda: np.bitwise_count(x),
        ),
        ("bswap.32", lambda: bitoracle.eval("bswap.32", x).value, "byteswap", x.byteswap),
    ]
    for (form, ours, against, theirs), goal in zip(pairs, goals, strict=True):
        wanted = {"times_faster": goal} if goal else {}
        print_pair(
            f"`{form}`, {size:,} elements", ours, f"NumPy's `{against}`", theirs, size, **wanted
        )


def operands_for(form: bitoracle.Form) -> list[NDArray[Any]]:
    """Each is an array of any values, but for a literal that may be refused."""
    shape = (CACHED // form.lanes, form.lanes)
    arrays = [
        RANDOM.integers(0, 1 << each.width, shape, dtype=f"u{each.width // 8}")
        for each in form.operands
    ]
    try:
        bitoracle.eval(form.name, *arrays)
    except bitoracle.InputError:
        return [each % 15 + 1 if each.itemsize == 1 else each for each in arrays]
    return arrays


def print_slowest_rows() -> None:
    times = {
        form.name: best_of(partial(bitoracle.eval, form.name, *operands_for(form)), cases=CACHED)[0]
        for form in bitoracle.forms()
        if form.operands
    }
    ranked = sorted(times, key=times.__getitem__)
    median = Side("the median form", times[ranked[len(ranked) // 2]])
    print_row(
        Side(f"Python, the slowest form, `{ranked[-1]}`", times[ranked[-1]]), median, seconds=4e-9
    )
    for name, goal in (("pext.64", 4e-9), ("shfl.sync.idx.b32", 4e-9), ("fns.b32", 1e-9)):
        print_row(Side(f"Python, `{name}`", times[name]), median, seconds=goal)


def print_rows() -> None:
    # Once glibc has freed a large block it keeps smaller ones, and neither side pays for new pages.
    np.ones(1 << 24, "u1")
    word = np.uint32(0xDEADBEEF)
    print_pair(
        "one `eval` on integers",
        lambda: bitoracle.eval("bfe.u32", 0xDEADBEEF, 8, 8).value,
        "the same with NumPy's functions",
        lambda: np.bitwise_and(np.right_shift(word, 8), 255),
        1,
        seconds=5e-7,
    )
    print_array_rows(1000, 1, None, None)
    print_array_rows(CACHED, 1, 2, 1)
    print_array_rows(1 << 24, 2, None, None)
    print_slowest_rows()
