"""What the random programs share: C's types, their values, and running what gcc compiles."""

import ctypes
from pathlib import Path

from harness import succeed

TYPES = {f"{sign}int{bits}_t": bits for bits in (8, 16, 32, 64) for sign in ("", "u")}
CPU_INFO = Path("/proc/cpuinfo")
HAS_BMI = CPU_INFO.exists() and {"abm", "bmi1", "bmi2"} <= set(CPU_INFO.read_text().split())


def edgy(rng, bits):
    """Uniform values would almost never be equal, a valid count, or on the edge of overflow."""
    sign = 1 << rng.choice([width for width in (8, 16, 32, 64) if width <= bits]) - 1
    near = rng.choice([0, 0, sign, 2 * sign, -sign, 1 << rng.randrange(bits)]) + rng.randint(-1, 1)
    return rng.choice([near, near, rng.randrange(34), rng.getrandbits(bits)]) % (1 << bits)


def load(source, *options):
    library = f"{source}.so"
    compiler = "g++" if source.suffix == ".cpp" else "gcc"
    succeed(compiler, "-O0", "-w", "-shared", "-fPIC", *options, source, "-o", library)
    return ctypes.CDLL(library)


def words(values):
    return (ctypes.c_uint64 * len(values))(*values)
