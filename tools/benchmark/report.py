"""Runs the benchmark and prints its ratios as a Markdown table. Usage: report.py BIN_FOLDER"""

import sys
import tempfile
from pathlib import Path

import commands
import library
import package
from rows import HEADING


def main() -> None:
    programs = Path(sys.argv[1])
    print(HEADING)
    paths = library.print_rows(programs / "bitoracle_benchmark")
    package.print_rows()
    with tempfile.TemporaryDirectory() as folder:
        commands.print_rows(programs / "bitoracle", Path(folder))
    for path in {"avx512", "avx2"} - set(paths):
        print(f"\nSkipped: this CPU cannot run the batch path {path}.")


if __name__ == "__main__":
    main()
