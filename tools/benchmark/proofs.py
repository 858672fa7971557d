"""Times `prove` on the rewrites of tests/programs, beside Z3 on the same queries."""

import json
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import bitoracle

PROGRAMS = Path(__file__).parents[2] / "tests/programs"
Z3_SECONDS = 120


def best_time(work: Callable[[], None]) -> float:
    """Of three runs, unless the first is long enough to drown the noise."""
    times: list[float] = []
    while len(times) < 3 and sum(times) < 1:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def time_both(spec: str, function: str, verdict: str) -> tuple[float, float]:
    candidate = bitoracle.Program(function)
    query = bitoracle.prove(spec, candidate, smt=True).query

    def ours() -> None:
        assert bitoracle.prove(spec, candidate).verdict == verdict

    def z3() -> None:
        command = ["z3", "-in", f"-T:{Z3_SECONDS}"]
        answer = subprocess.run(command, input=query, capture_output=True, text=True).stdout
        assert answer.strip() in ("unsat" if verdict == "equal" else "sat", "timeout")

    return best_time(ours), min(best_time(z3), Z3_SECONDS)


def print_row(name: str, times: list[float]) -> None:
    cells = [f"{'over ' * (seconds >= Z3_SECONDS)}{seconds * 1000:,.1f}" for seconds in times]
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    source = (PROGRAMS / "rewrites.c").read_text()
    print("| Function | Proved, ms | Z3, ms | Its fault refuted, ms | Z3, ms |")
    print("| --- | --- | --- | --- | --- |")
    totals = [0.0] * 4
    for rewrite in json.loads((PROGRAMS / "rewrites.json").read_text()):
        spec, name = rewrite["spec"], rewrite["function"]
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "wrong.c").write_text(source.replace(rewrite["right"], rewrite["wrong"]))
            times = [
                *time_both(spec, f"{PROGRAMS}/rewrites.c:{name}", "equal"),
                *time_both(spec, f"{folder}/wrong.c:{name}", "differ"),
            ]
        print_row(f"`{name}`", times)
        totals = [total + seconds for total, seconds in zip(totals, times, strict=True)]
    print_row("All", totals)
    print(f"\nIn all, {(totals[1] + totals[3]) / (totals[0] + totals[2]):.0f}× faster than Z3.")


if __name__ == "__main__":
    main()
