"""The rows for the command. Each time is that of a whole process."""

import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from rows import Side, best_of, print_row

MIX = ["bfe.u32", "prmt.b32", "bsr.32", "shld.64"]
ECHO = "import json, sys\nfor case in map(json.loads, sys.stdin): print(json.dumps(case))"
Words = list[str | Path]


def process(words: Words, given: Path | None = None, status: int = 0) -> Callable[[], None]:
    def run() -> None:
        with open(given or "/dev/null", "rb") as source:
            ended = subprocess.run(
                words, stdin=source, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
        if ended.returncode != status:
            raise RuntimeError(f"{words} ended with status {ended.returncode}")

    return run


def save(words: Words, path: Path) -> Path:
    with path.open("wb") as file:
        subprocess.run(words, stdout=file, stderr=subprocess.DEVNULL, check=True)
    return path


def count_lines(path: Path) -> int:
    with path.open("rb") as file:
        return sum(1 for _ in file)


def rewritten(vectors: Path, is_answered: bool) -> Path:
    """As `test` sends them, or as a Python program that is right writes them back."""
    path = vectors.with_suffix(".answered" if is_answered else ".asked")
    with vectors.open() as lines, path.open("w") as file:
        for case in map(json.loads, lines):
            if is_answered:
                print(json.dumps(case | case["expected"] | {"defined": None}), file=file)
            else:
                del case["expected"]
                print(json.dumps(case, separators=(",", ":")), file=file)
    return path


def print_against_wc(name: str, work: Callable[[], None], lines: Path, **goal: float) -> None:
    ours, theirs = best_of(work, process(["wc", "-w", lines]), cases=count_lines(lines))
    print_row(Side(name, ours), Side("`wc -w` on those lines", theirs), **goal)


def print_text_rows(command: Path, folder: Path) -> None:
    for name, choice in (
        ("`check` on text, 10 million lines", [*MIX, "--count", "2500000"]),
        ("`check` on text, all forms", ["--count", "3000"]),
    ):
        text = save([command, "gen", *choice], folder / "text")
        print_against_wc(name, process([command, "check", text]), text, times_faster=2)
    generate: Words = [command, "gen", *MIX, "--count", "250000"]
    text = save(generate, folder / "text")
    print_against_wc("`gen`", process(generate), text)
    answer = process([command, "eval", "--json", "-"], text)
    print_against_wc("`eval --json -`", answer, text, seconds=1e-6)
    print_against_wc("`eval -`", process([command, "eval", "-"], text), text)


def print_json_rows(command: Path, folder: Path, choice: list[str], option: str) -> None:
    generate: Words = [command, "gen", option, *choice]
    vectors = save(generate, folder / "vectors")
    print_against_wc(f"`gen {option}`", process(generate), vectors, times_faster=1)
    answers = rewritten(vectors, is_answered=True)
    print_against_wc(
        "`check` on the answers", process([command, "check", answers]), answers, times_faster=1
    )
    # cat answers nothing, so the status is 3.
    words = [*choice, option] if option == "--machine-code" else choice
    ours, theirs = best_of(
        process([command, "test", *words, "--", "cat"], status=3),
        process([sys.executable, "-E", "-c", ECHO], rewritten(vectors, is_answered=False)),
        cases=count_lines(vectors),
    )
    print_row(
        Side("`test` on those, through `cat`", ours),
        Side("a Python adapter that does nothing", theirs),
        times_faster=1,
    )


def print_start_rows(command: Path) -> None:
    for words in (
        ["eval", "bfe.u32 0xdeadbeef, 8, 8"],
        ["bits", "x << 8"],
        ["prove", "x & -x", "blsi eax, edi edi=x"],
        ["solve", "for", "amd", "__byte_perm(a, b, 0x6420)"],
    ):
        ours, theirs = best_of(process([command, *words]), process([sys.executable, "-Sc", ""]))
        print_row(
            Side(f"one `{words[0]}`, from start to end", ours), Side("starting Python", theirs)
        )


def print_rows(command: Path, folder: Path) -> None:
    print_text_rows(command, folder)
    print_json_rows(command, folder, [*MIX, "--count", "250000"], "--json")
    print_json_rows(command, folder, [], "--machine-code")
    print_start_rows(command)
