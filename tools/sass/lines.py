"""Whole instructions on the card, written as lines for `bitoracle eval -`."""

import random
import re
from array import array
from collections.abc import Iterator

import opcodes
from card import CELL_WORDS, FIRST_REGISTER, WARP, Card, disassemble

EDGES = [0, 0, 1, 2, 31, 32, 33, 63, 64, 0xFFFF, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFE, 0xFFFFFFFF]
UNIFORM_NAMES = {"UR12": 4, "UR13": 5, "UR14": 6, "UR16": 8}


def random_cell(draw: random.Random) -> list[int]:
    cell: list[int] = []
    for _ in range(CELL_WORDS):
        kinds = [draw.choice(EDGES), draw.getrandbits(32), draw.getrandbits(7), *cell[-1:]]
        cell.append(draw.choice(kinds))
    return [*cell[:-1], draw.getrandbits(7)]


def value_of(name: str, cell: "array[int]") -> int:
    if name.startswith("P"):
        return cell[-1] >> int(name[1]) & 1
    return cell[(UNIFORM_NAMES.get(name) or int(name[1:])) - FIRST_REGISTER]


def names_in(text: str) -> tuple[list[str], list[str]]:
    """What the instruction reads, and what it writes."""
    names = set(re.findall(r"\b(?:U?R\d+|P\d)\b", text))
    if text.startswith(("IMAD.WIDE", "IMAD.HI")):
        names |= {"R7", "R9"} if "WIDE" in text else {"R7"}
    if text.startswith(("P2R", "R2P")):
        mask = int(text.split()[-1], 16)
        names |= {f"P{at}" for at in range(7) if mask >> at & 1}
    written = names & {"R8", "R9", "UR16", "P3", "P4"}
    return sorted(names - written), sorted(written)


def record(card: Card, seed: int, words_each: int, cases_each: int) -> Iterator[str]:
    draw = random.Random(seed)

    def some(words: list[int]) -> list[tuple[str, int]]:
        # Of the words that read the same, the first is kept.
        named = dict(reversed(list(zip(disassemble(words), words, strict=True))))
        valid = [(text, word) for text, word in named.items() if not re.search(r"INVALID|\?", text)]
        return sorted(draw.sample(valid, min(words_each, len(valid))))

    def run(text: str, code: list[int], threads_each: int) -> Iterator[str]:
        cases = [random_cell(draw) for _ in range(cases_each)]
        padded = cases + cases[:1] * (-cases_each % WARP)
        cells = array("I", [word for cell in padded for word in cell * threads_each])
        card.run(code, cells)
        reads, writes = names_in(text)
        for at, case in enumerate(cases):
            after = cells[at * threads_each * CELL_WORDS :][:CELL_WORDS]
            given = " ".join(f"{name}={value_of(name, array('I', case)):#x}" for name in reads)
            for name in writes:
                yield f"{text} ; {given} result={name} -> {value_of(name, after):#x}"

    for opcode in opcodes.LINES:
        for text, word in some(list(opcode.words())):
            yield from run(text, [opcodes.PREDICATES_FROM_R11, word, opcodes.PREDICATES_TO_R11], 1)
    for opcode in (one for one in opcodes.TABLE if one.uniform_twin):
        for text, word in some([opcodes.uniform_twin_of(opcode, one) for one in opcode.words()]):
            code = [*opcodes.SOURCES_TO_UNIFORM, word, opcodes.RESULT_FROM_UNIFORM]
            yield from run(text, code, WARP)
