"""Machine words for sm_90, with fixed registers.

Sources are R4, R5 and R6, and the result is R8. P0, P1 and P2 are read, and P3 and P4 written.
Predicates travel as the low bits of R11. The places of the fields are those that Mesa's NAK
compiler uses; nvdisasm says what each word is.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

REGISTERS = 8 << 16 | 4 << 24 | 5 << 32 | 6 << 64
UNIFORM = 1 << 91
RZ = 255
NO_C = (RZ - 6) << 64


def flag(bit: int) -> tuple[int, ...]:
    return (0, 1 << bit)


def field(low_bit: int, *values: int) -> tuple[int, ...]:
    return tuple(value << low_bit for value in values)


# A predicate's field has its number, 7 for PT, and then a bit that negates it. Where a
# field is idle, its first value is the one that ptxas writes.
READS_P0 = field(87, 15, 0, 8, 7)
READS_P1 = field(77, 15, 1, 9)
READS_P2 = field(68, 7, 2, 10)
WRITES_P3 = field(81, 3, 7)
WRITES_P4 = field(84, 4, 7)
# Not PT and then P4, which nvdisasm prints as it does P4 and then PT.
CARRIES_OUT = field(81, 3 | 4 << 3, 3 | 7 << 3, 7 | 7 << 3)
LUT = field(72, *range(256))
SIGNED, WRAPS, EXTENDED, NEGATES_B = flag(73), flag(75), flag(74), flag(63)
# nvdisasm lists .RELU on unsigned types too, which a card refuses.
MIN_MAX_TYPES = field(72, 0, 1, 2, 3, 0x11, 0x13)
NEGATES_A_OR_B = (0, 1 << 72, 1 << 63)


@dataclass(frozen=True)
class Opcode:
    bits: int
    choices: tuple[tuple[int, ...], ...] = ()
    uniform_twin: int = 0

    def words(self) -> Iterator[int]:
        return (self.bits + sum(chosen) for chosen in product(*self.choices))


def on_registers(code: int, *choices: tuple[int, ...], uniform_twin: int = 0) -> Opcode:
    return Opcode(code | REGISTERS, choices, uniform_twin)


# Each word of these is one form of the table.
TABLE = [
    on_registers(0x216, field(72, *range(7)), uniform_twin=0x296),  # PRMT
    on_registers(0x212, LUT, field(81, 7), field(87, 15), uniform_twin=0x292),  # LOP3
    on_registers(0x219, field(73, *range(16)), flag(80), uniform_twin=0x299),  # SHF
    on_registers(0x21B, WRAPS, uniform_twin=0x29B),  # BMSK
    on_registers(0x21A, SIGNED, WRAPS, uniform_twin=0x29A),  # SGXT
    on_registers(0x300, SIGNED, flag(74), field(81, 7), uniform_twin=0x2BD),  # FLO
    on_registers(0x309, uniform_twin=0x2BF),  # POPC
    on_registers(0x301, uniform_twin=0x2BE),  # BREV
    on_registers(0x389, field(58, *range(4)), field(81, 3)),  # SHFL
]

# What programs add to those: negated sources, predicates, and the glue.
LINES = [
    on_registers(0x212, LUT, flag(80), field(81, 3), READS_P0),  # LOP3
    on_registers(0x300, SIGNED, flag(74), NEGATES_B, WRITES_P3),  # FLO
    on_registers(0x309, NEGATES_B),  # POPC
    on_registers(  # IADD3
        0x210, EXTENDED, NEGATES_A_OR_B, flag(75), CARRIES_OUT, READS_P0, READS_P1
    ),
    on_registers(  # LEA
        0x211,
        (NO_C, 1 << 80, 1 << 80 | 1 << 73 | NO_C),
        EXTENDED,
        NEGATES_A_OR_B,
        field(75, 0, 1, 5, 16, 31),
        WRITES_P3,
        READS_P0,
    ),
    on_registers(0x224, SIGNED, EXTENDED, flag(75), field(81, 7), READS_P0),  # IMAD
    on_registers(0x225, SIGNED, EXTENDED, flag(75), WRITES_P3, READS_P0),  # IMAD.WIDE
    on_registers(0x227, SIGNED, EXTENDED, flag(75), WRITES_P3, READS_P0),  # IMAD.HI
    on_registers(0x213),  # IABS
    on_registers(0x226, SIGNED, flag(74)),  # IDP
    on_registers(0x238, field(76, 0, 1, 2, 3)),  # I2I
    on_registers(0x214, SIGNED, field(81, 7)),  # VABSDIFF
    on_registers(0x236, NEGATES_B),  # VIADD
    on_registers(0x207, READS_P0),  # SEL
    on_registers(0x248, MIN_MAX_TYPES, field(81, 7), field(84, 7), READS_P0),  # VIMNMX
    on_registers(0x246, MIN_MAX_TYPES, READS_P0),  # VIADDMNMX
    on_registers(0x246, field(72, 0, 1), field(63, 1), READS_P0),  # the same, with -b
    Opcode(  # ISETP
        0x20C | 4 << 24 | 5 << 32,
        (
            flag(72),
            SIGNED,
            field(74, 0, 1, 2),
            field(76, *range(8)),
            field(81, 3),
            WRITES_P4,
            READS_P0,
            READS_P2,
        ),
    ),
    Opcode(  # PLOP3, whose first table is in two parts
        0x81C | 3 << 81 | 4 << 84,
        (
            field(16, 0x08, 0x96, 0xCA),
            field(64, 0, 2, 5),
            field(72, 5, 16, 27),
            READS_P0,
            READS_P1,
            READS_P2,
        ),
    ),
    Opcode(0x803 | 8 << 16 | 4 << 24, (field(32, 1, 2, 5, 7), field(76, 0, 1, 2, 3))),  # P2R
    Opcode(0x804 | 4 << 24, (field(32, 0x08, 0x10, 0x18), field(76, 0, 1, 2, 3))),  # R2P
]

PREDICATES_FROM_R11 = 0x804 | 11 << 24 | 0x7F << 32
PREDICATES_TO_R11 = 0x803 | 11 << 16 | RZ << 24 | 0x7F << 32

# UR4 and UR5 are the kernel's own, so a uniform twin reads UR12 to UR14, and writes UR16.
UNIFORM_REGISTERS = 16 << 16 | 12 << 24 | 13 << 32 | 14 << 64
SOURCES_TO_UNIFORM = [0x2CA | (12 + at) << 16 | (4 + at) << 24 | 7 << 81 for at in range(3)]
RESULT_FROM_UNIFORM = 0xC02 | 8 << 16 | 16 << 32 | 15 << 72 | UNIFORM


def uniform_twin_of(opcode: Opcode, word: int) -> int:
    return word - opcode.bits + (opcode.uniform_twin | UNIFORM_REGISTERS | UNIFORM)
