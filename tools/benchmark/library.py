"""The rows for C++ and C, from benchmark.cpp."""

import json
import subprocess
from pathlib import Path

from rows import Side, print_row


def measure(*command: str | Path, only: str, repetitions: int) -> dict[str, float]:
    """Seconds for each case, in the best repetition."""
    options = [
        f"--benchmark_filter={only}",
        f"--benchmark_repetitions={repetitions}",
        "--benchmark_min_time=0.1",
        "--benchmark_enable_random_interleaving=true",
        "--benchmark_format=json",
    ]
    times: dict[str, float] = {}
    for run in json.loads(subprocess.check_output([*command, *options]))["benchmarks"]:
        if run["run_type"] == "iteration":
            name = run["run_name"].split("/iterations")[0]
            times[name] = min(times.get(name, 1), 1 / run["items_per_second"])
    return times


def print_rows(program: Path) -> list[str]:
    """Gives the batch paths that ran."""
    times = measure(program, only=".", repetitions=5)
    emulated = measure("qemu-x86_64", program, only="^native/", repetitions=3)
    paths = sorted(
        (name.split("/")[0] for name in times if name.endswith("/flags/bsr.32")),
        key=lambda path: times[f"{path}/flags/bsr.32"],
    )
    for form in ("lzcnt.32", "bsr.32"):
        native = Side("the native instruction, flags set and captured", times[f"native/{form}"])
        ours = [
            Side(f"`{form}` with flags, {path}", times[f"{path}/flags/{form}"]) for path in paths
        ]
        for path, side in zip(paths, ours, strict=True):
            print_row(side, native, times_faster=12 if path == "avx512" else None)
        print_row(
            Side(f"`{form}` with flags, {paths[0]}, 8,192 cases", times[f"cached/{form}"]),
            Side("the native instruction on those", times[f"cached_native/{form}"]),
        )
        print_row(ours[0], Side("that loop under QEMU user mode", emulated[f"native/{form}"]))
        print_row(ours[0], Side("Unicorn, one call per case", times[f"unicorn/{form}"]))
    for against, group in (
        ("the bit-by-bit model", "slow"),
        ("`memcpy`, same bytes moved", "memcpy"),
    ):
        for form in sorted(name.split("/")[1] for name in times if name.startswith(f"{group}/")):
            print_row(
                Side(f"`{form}`", times[f"batch/{form}"]), Side(against, times[f"{group}/{form}"])
            )
    slow = Side("the bit-by-bit model", times["slow/bfe.u32"])
    print_row(Side("`bfe.u32`, one case by name in C++", times["one/bfe.u32"]), slow)
    print_row(Side("the same in C", times["one_in_c/bfe.u32"]), slow)
    print_row(
        Side("all 2³² of `lzcnt.32` against the CPU", times["checked_sweep"]),
        Side("the bare loop with flags", times["bare_sweep"]),
        times_faster=1 / 3,
    )
    return paths
