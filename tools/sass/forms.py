"""The table's SASS forms on the card, on the cases of `bitoracle gen`."""

import json
import subprocess
from array import array
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import opcodes
from card import CELL_WORDS, WARP, Card, disassemble

RESULT, PREDICATES = 4, 7  # R8 and R11, in a cell
KEPT_LINES, KEPT_WARPS = 48, 12

Operands = list[list[int]]  # for each operand, one number or one for each lane


def words_by_form() -> dict[str, list[int]]:
    """A form has one word, or one for each look-up table."""
    words = [word for opcode in opcodes.TABLE for word in opcode.words()]
    named = defaultdict(list)
    for text, word in zip(disassemble(words), words, strict=True):
        named["sass." + text.split()[0].lower()].append(word)
    return named


def operands_of(line: str) -> Operands:
    texts = line.replace("%laneid", " ".join(map(hex, range(WARP)))).split(" ", 1)[1].split(", ")
    return [[int(number, 16) for number in text.strip("{}").split()] for text in texts]


def run_cases(card: Card, word: int, cases: list[Operands], lanes: int) -> Iterator[str]:
    cells = array("I", bytes(4 * CELL_WORDS * (len(cases) * lanes + WARP - 1)))
    del cells[len(cells) - len(cells) % (CELL_WORDS * WARP) :]
    first_slot = 1 if len(cases[0]) == 1 else 0  # a lone source is in the second field
    for slot in range(min(len(cases[0]), 3)):
        column = [n for case in cases for n in case[slot] * (lanes // len(case[slot]))]
        cells[first_slot + slot : len(column) * CELL_WORDS : CELL_WORDS] = array("I", column)
    card.run([word, opcodes.PREDICATES_TO_R11], cells)
    values, predicates = cells[RESULT::CELL_WORDS], cells[PREDICATES::CELL_WORDS]
    for at in range(0, len(cases) * lanes, lanes):
        if lanes == 1:
            yield hex(values[at])
        else:
            bits = sum((predicates[at + lane] >> 3 & 1) << lane for lane in range(lanes))
            yield f"{{{' '.join(map(hex, values[at : at + lanes]))}}} predicate={bits:#x}"


def answer(card: Card, words: list[int], questions: list[str], lanes: int) -> list[str]:
    by_word: dict[int, dict[int, Operands]] = defaultdict(dict)
    for at, question in enumerate(questions):
        case = operands_of(question)
        by_word[words[case[3][0] if len(words) > 1 else 0]][at] = case
    lines = list(questions)
    for word, cases in by_word.items():
        for at, result in zip(cases, run_cases(card, word, [*cases.values()], lanes), strict=True):
            lines[at] += f" -> {result}"
    return lines


def record(card: Card, command: Path, seed: int, count: int) -> Iterator[str]:
    """For each form, its totals, a spread of its cases, and its mismatches."""
    for form, words in words_by_form().items():
        lanes, kept = (WARP, KEPT_WARPS) if "shfl" in form else (1, KEPT_LINES)
        asked = ["--count", str(count if lanes == 1 else count // 8), "--seed", str(seed)]
        made = subprocess.check_output([command, "gen", form, *asked], text=True)
        questions = [line.split(" ->")[0] for line in made.splitlines() if line[0] != "#"]
        lines = answer(card, words, questions, lanes)
        checked = subprocess.run(
            [command, "check", "--json", "-"],
            input="\n".join(lines) + "\n",
            stdout=subprocess.PIPE,
            text=True,
        )
        reports = [json.loads(line) for line in checked.stdout.splitlines()]
        totals = reports[-1]
        yield (
            f"# checked: {form} method=sampled seed={seed} cases={totals['cases']} "
            f"bits={totals['bits_compared']} mismatches={totals['mismatches']}"
        )
        yield from lines[: kept * 32 : 64]
        yield from lines[:: 2 * len(lines) // kept + 1][1:]
        yield from (f"{one['case']}  # mismatch" for one in reports if one["type"] == "fault")
