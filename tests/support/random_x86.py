"""Random straight lines of x86, and what they give on this CPU."""

import re

from harness import succeed
from native_c import HAS_BMI, edgy, load, words

FLAGS = 0x8D5
CF, AF, OF = 0x1, 0x10, 0x800

# Each register's parts, by kind of operand. H8 is the second byte.
KINDS = ["R64", "R32", "R16", "R8", "H8"]
NAMES = [(f"r{x}x", f"e{x}x", f"{x}x", f"{x}l", f"{x}h") for x in "acdb"]
NAMES += [(f"r{x}", f"e{x}", x, f"{x}l") for x in ("bp", "si", "di")]
NAMES += [(f"r{n}", f"r{n}d", f"r{n}w", f"r{n}b") for n in range(8, 16)]
PARTS = {names[0]: dict(zip(KINDS, names, strict=False)) for names in NAMES}
WHOLE = {name: names[0] for names in NAMES for name in names}
STATE = [*PARTS, "flags"]

WIDE, LONG = KINDS[:3], KINDS[:2]
IMMEDIATE = {"R64": "S32", "R32": "I32", "R16": "I16", "R8": "I8", "H8": "I8"}
CONDITIONS = ["pe", "po"] + [
    negation + name
    for name in ("o", "s", "p", "c", "z", "e", "a", "ae", "b", "be", "g", "ge", "l", "le")
    for negation in ("", "n")
]
ADDRESSES = ["R", "R + R", "R DISP", "R + R*SCALE", "R*SCALE DISP", "R + R*SCALE DISP"]
EXTENSIONS = ["cbw", "cwde", "cdqe", "cwd", "cdq", "cqo"]


def shapes(mnemonics, kinds, *operands):
    """R stands for a register of each kind in turn, and IMM for an immediate that fits it."""
    return {
        mnemonic: [
            f"{mnemonic} " + re.sub(r"\bR\b", kind, each).replace("IMM", IMMEDIATE[kind])
            for kind in kinds
            for each in operands
        ]
        for mnemonic in mnemonics.split()
    }


GLUE = (
    shapes("mov and or xor add adc sub sbb test cmp", KINDS, "R, R", "R, IMM")
    | shapes("not neg inc dec", KINDS, "R")
    | shapes("xchg", KINDS, "R, R")
    | shapes("imul", WIDE, "R, R", "R, R, IMM", "R, R, S8")
    | shapes("movabs", ["R64"], "R, I64")
    | shapes("movsxd", ["R64"], "R, R32")
    | shapes("lea", LONG, *(f"{kind}, [{each}]" for kind in WIDE for each in ADDRESSES))
    | {name: [name] for name in [*EXTENSIONS, "stc", "clc", "cmc"]}
    | {"cmov": [f"cmov{code} {kind}, {kind}" for code in CONDITIONS for kind in WIDE]}
    | {"set": [f"set{code} {kind}" for code in CONDITIONS for kind in ("R8", "H8")]}
)
for name in ("movzx", "movsx"):
    GLUE[name] = [f"{name} {kind}, R8" for kind in WIDE] + [f"{name} {kind}, R16" for kind in LONG]
    GLUE[name] += [f"{name} R16, H8", f"{name} R32, H8"]

TABLE = (
    shapes("shl shr sar rol ror rcl rcr", KINDS, "R, cl", "R, 1", "R, COUNT")
    | shapes("shld shrd", WIDE, "R, R, cl", "R, R, COUNT")
    | shapes("bt bts btr btc", WIDE, "R, R", "R, COUNT")
    | shapes("bsf bsr", WIDE, "R, R")
    | shapes("bswap", LONG, "R")
)
if HAS_BMI:
    TABLE |= shapes("lzcnt tzcnt popcnt", WIDE, "R, R") | shapes("rorx", LONG, "R, R, COUNT")
    TABLE |= shapes("blsi blsr blsmsk", LONG, "R, R")
    TABLE |= shapes("andn bextr bzhi pdep pext shlx shrx sarx", LONG, "R, R, R")


def defined_flags(glue):
    """After one glue instruction, by the manual's "Flags Affected"."""
    logic = dict.fromkeys(["and", "or", "xor", "test"], FLAGS & ~AF)
    return (logic | {"imul": CF | OF}).get(glue.split()[0], FLAGS)


def few_registers(rng):
    """Few, so that one instruction reads what another wrote. Some instructions imply these two."""
    return ["rax", "rcx", rng.choice(["rdx", "rbx"]), *rng.sample(list(PARTS)[4:], 2)]


def instruction(rng, shape, registers):
    def operand(match):
        kind = match[0]
        if kind in KINDS:
            kind = "H8" if kind == "R8" and rng.random() < 0.2 else kind
            return rng.choice([PARTS[each][kind] for each in registers if kind in PARTS[each]])
        if kind == "SCALE":
            return rng.choice("1248")
        if kind == "COUNT":
            return str(rng.choice([rng.randrange(18), rng.randrange(66), edgy(rng, 8)]))
        bits = rng.choice([8, 32]) if kind == "DISP" else int(kind[1:])
        value = edgy(rng, bits)
        if kind[0] != "I" or rng.random() < 0.5:
            value -= value >> bits - 1 << bits
        if kind == "DISP":
            return f"{'-' if value < 0 else '+'} {abs(value):#x}"
        return rng.choice([str, hex])(value)

    while True:
        line = re.sub(r"\b[A-Z]\w+", operand, shape)
        needs_rex = re.search(r" (r\w+|sil|dil|bpl)\b", line)
        # ah to dh cannot be encoded beside a REX prefix, and this exchange is assembled as nop.
        if not (needs_rex and re.search(r"\b[a-d]h\b", line)) and line != "xchg rax, rax":
            return line


def sequence(rng):
    registers = few_registers(rng)
    groups = [*GLUE.values(), *TABLE.values(), *[GLUE["cmov"], GLUE["set"]] * 4]
    return [
        instruction(rng, rng.choice(rng.choice(groups)), registers)
        for _ in range(rng.randint(2, 8))
    ]


def touched(lines):
    """The whole registers that the lines name or imply, and the flags."""
    found = re.findall(r"\w+", " ".join(lines))
    implied = ["rax", "rdx"] if set(found) & set(EXTENSIONS) else []
    return [*sorted({WHOLE[word] for word in found if word in WHOLE}.union(implied)), "flags"]


def state(rng, names):
    """Edge cases of one width, often equal, under upper bits that should be ignored or kept."""
    bits = rng.choice([8, 16, 32, 64])
    common = edgy(rng, bits)
    values = {
        name: rng.getrandbits(64) >> bits << bits | rng.choice([common, edgy(rng, bits)])
        for name in names
    }
    return values | {"flags": rng.getrandbits(12) & FLAGS}


def trampoline():
    """run(state, code) calls the code with every register but rsp, and the flags, from state."""
    slot = {name: f"qword ptr [rdi + {8 * at}]" for at, name in enumerate(STATE)}
    others = [name for name in PARTS if name != "rdi"]
    saved = ["rbx", "rbp", "r12", "r13", "r14", "r15"]
    return [
        ".globl run; run:",
        *(f"push {name}" for name in [*saved, "rdi", "rsi"]),
        f"push {slot['flags']}; popfq",
        *(f"mov {name}, {slot[name]}" for name in [*others, "rdi"]),
        "call [rsp]; xchg rdi, [rsp + 8]",
        *(f"mov {slot[name]}, {name}" for name in others),
        f"pushfq; pop {slot['flags']}; pop rax; pop {slot['rdi']}",
        *(f"pop {name}" for name in reversed(saved)),
        "ret",
    ]


class NativeSequences:
    def __init__(self, folder, sequences):
        self._source = folder / "sequences.s"
        lines = [".intel_syntax noprefix", ".text", *trampoline()]
        for at, each in enumerate(sequences):
            lines += [f".globl s{at}; s{at}:", *each, "ret"]
        self._source.write_text("\n".join(lines) + "\n")
        self._library = load(self._source, "-Wa,--noexecstack")

    def run(self, at, before):
        values = words([before.get(name, 0) for name in STATE])
        self._library.run(values, getattr(self._library, f"s{at}"))
        return dict(zip(STATE, values, strict=True)) | {"flags": values[-1] & FLAGS}

    def disassembled(self):
        """The same sequences as objdump prints them, in AT&T syntax."""
        options = ["-d", "--no-show-raw-insn", "--no-addresses"]
        listing = succeed("objdump", *options, f"{self._source}.so")
        bodies = re.findall(r"^<s\d+>:\n(.*?)\tret", listing, re.DOTALL | re.MULTILINE)
        return [[line.strip() for line in body.splitlines()] for body in bodies]
