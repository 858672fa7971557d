"""Runs SASS on an sm_90 card, and holds the results against bitoracle.

Writes sass.cases, for the table's forms, and sass-lines.txt, for whole instructions with their
modifiers and predicates. Needs ptxas and nvdisasm on PATH. The status is 1 after a mismatch.
"""

import argparse
import subprocess
import sys
from itertools import zip_longest
from pathlib import Path

import forms
import lines
from card import Card

KEPT_ONE_IN = 23  # of the whole instructions; each spelling has more results than that


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", type=Path, help="the bitoracle command")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=400_000, help="cases of each form")
    parser.add_argument("--spellings", type=int, default=320, help="of each opcode, at most")
    parser.add_argument("--cases", type=int, default=32, help="of each spelling")
    asked = parser.parse_args()

    card = Card()
    source = f"# source: {card.name}, sm_90, running machine words as nvdisasm names them"
    cases, whole = asked.folder / "sass.cases", asked.folder / "sass-lines.txt"
    recorded = forms.record(card, asked.command, asked.seed, asked.count)
    cases.write_text("\n".join(["# bitoracle cases 1", source, *recorded, ""]))
    results = list(lines.record(card, asked.seed, asked.spellings, asked.cases))
    replay = subprocess.run(
        [asked.command, "eval", "--json", "-"],
        input="\n".join(results) + "\n",
        stdout=subprocess.PIPE,
        text=True,
    )
    answers = zip_longest(results, replay.stdout.splitlines(), fillvalue="")
    wrong = [line for line, answer in answers if '"conforms":true' not in answer]
    spellings = len({line.split(";")[0] for line in results})
    totals = (
        f"# {len(results)} results of {spellings} spellings, {len(wrong)} of which do not conform"
    )
    whole.write_text("\n".join([source, totals, *results[::KEPT_ONE_IN], *wrong[:100], ""]))
    print(totals)
    return subprocess.run([asked.command, "check", cases]).returncode or int(bool(wrong))


if __name__ == "__main__":
    sys.exit(main())
