"""Random C functions. They have no undefined behaviour, so an optimiser must keep their meaning."""

import ctypes
import re

from native_c import TYPES, edgy

PARAMETERS = {"a": 32, "b": 32, "c": 64}
PRELUDE = """#include <stdint.h>
#ifdef __CUDACC__
#define ENTRY extern "C" __device__
#define HELPER static __device__ __forceinline__
#define TABLE static __device__ const
#define UNROLL _Pragma("unroll")
#define high32 __umulhi
#else
#define ENTRY
#define HELPER static
#define TABLE static const
#define UNROLL
static uint32_t high32(uint32_t a, uint32_t b) { return (uint64_t)a * b >> 32; }
#endif
"""

# U and S are the unsigned and the signed type of N bits, T is either, and K is a small constant.
DIVISIONS = [f"(U)$b + 1 > 1 ? (T)$a {op} (T)$b : (T)$a" for op in "/%"]  # neither by 0 nor by -1
OPERATIONS = [
    *(f"(U)$a {op} (U)$b" for op in "+-*&|^"),
    *(f"(T)$a {op} (T)$b" for op in ("<", "<=", ">", ">=", "==", "!=")),
    *(f"(T)$a {op} (T)$b ? (T)$a : (T)$b" for op in "<>"),
    *DIVISIONS,
    *(f"(T)$a {op} K" for op in ("/", "%", ">>")),
    *("(U)$a << K", "(U)$a << ($b & (N - 1))", "(T)$a >> ($b & (N - 1))"),
    *("~(U)$a", "-(U)$a", "!$a", "$a && $b", "$a || $b", "$a & 1 ? $b : ~$a"),
    *["(S)$a < 0 ? -(U)$a : (U)$a"] * 3,  # nvcc makes abs of only a few of them
    "(int64_t)(int32_t)$a * (int32_t)$b",
    "(uint64_t)(uint32_t)$a * (uint32_t)$b",
    "high32($a, $b)",
]


class FunctionWriter:
    def __init__(self, rng, name, for_ptx, divides):
        self.operations = [one for one in OPERATIONS if divides or one not in DIVISIONS]
        self.rng, self.name, self.for_ptx = rng, name, for_ptx
        self.variables, self.has_helper = ["a", "b"], False

    def value(self, depth):
        rng = self.rng
        if depth <= 0:
            return rng.choice(self.variables) if rng.random() < 0.85 else f"{edgy(rng, 32):#x}u"
        a, b = self.value(depth - 1), self.value(depth - 2)
        bits = rng.choice([32, 32, 64])
        others = [f"({rng.choice(list(TYPES))})$a"] * 5 + [f"{self.name}_table[$a & 7]"] * 2
        others += [f"{self.name}_helper($a, $b)"] * 2 * self.has_helper
        parts = {"$a": a, "$b": b, "N": bits, "K": rng.randint(3, 31)}
        parts |= {"U": f"uint{bits}_t", "S": f"int{bits}_t"}
        parts["T"] = parts[rng.choice("US")]
        template = rng.choice(self.operations + others)
        return "(" + re.sub(r"\$[ab]|[NKUST]", lambda key: str(parts[key[0]]), template) + ")"

    def block(self, depth):
        return "{ " + " ".join(self.statement(depth) for _ in range(self.rng.randint(1, 2))) + " }"

    def statement(self, depth):
        rng, target = self.rng, self.rng.choice(self.variables)
        test = f"{self.value(1)} & {rng.choice([1, 2, 3])}"
        kinds = ["if", "return", "for", "switch"] + ["while", "array"] * (not self.for_ptx)
        i, value = f"i{depth}", self.value(2)
        match rng.choice([*kinds, "set", "set"]) if depth else "set":
            case "if":
                return f"if ({test}) {self.block(depth - 1)} else {self.block(depth - 1)}"
            case "return":
                return f"if (({self.value(1)} & 15) == 5) return {value};"
            case "for":
                head = f"UNROLL for (uint32_t {i} = 0; {i} < {rng.randint(1, 4)}; ++{i})"
                leave = f"if (({test}) == {i} + 1) {rng.choice(['break', 'continue'])};"
                return f"{head} {{ {leave} {target} ^= {i}; {self.block(depth - 1)} }}"
            case "switch":
                first, second, other = (self.block(0) for _ in range(3))
                cases = f"case 0: {first} case 2: {second} break; case 5: break; default: {other}"
                return f"switch ({self.value(1)} & 7) {{ {cases} }}"
            case "while":
                body = f"{{ {self.block(0)} {i} &= {i} - 1; }}"
                loop = rng.choice([f"while ({i}) {body}", f"do {body} while ({i});"])
                return f"{{ uint32_t {i} = {value} & 0x8421; {loop} }}"
            case "array":
                array = f"{rng.choice(list(TYPES))} kept[4] = {{a, b, 7, {self.value(1)}}};"
                return f"{{ {array} kept[{test}] = {value}; {target} ^= kept[b & 3]; }}"
        return f"{target} {rng.choice(['=', '^=', '^='])} {value};"

    def source(self):
        rng, name, types = self.rng, self.name, list(TYPES)
        kind = rng.choice(types)
        entries = ", ".join(f"({kind}){edgy(rng, TYPES[kind]):#x}" for _ in range(8))
        returns, first, second = rng.choices(types, k=3)
        lines = [
            f"TABLE {kind} {name}_table[8] = {{{entries}}};",
            f"HELPER {returns} {name}_helper({first} a, {second} b) {{",
            f"  {self.statement(1)} return {self.value(2)};\n}}",
            f"ENTRY uint64_t {name}(uint32_t a, uint32_t b, uint64_t c) {{",
        ]
        self.variables, self.has_helper = list(PARAMETERS), True
        for local in "pq":
            lines.append(f"  {rng.choice(types)} {local} = {self.value(2)};")
            self.variables.append(local)
        lines += [f"  {self.statement(2)}" for _ in range(3)]
        # Every variable reaches the result, so that no wrong step is lost.
        return "\n".join([*lines, "  return (((c * 3 + a) * 5 + b) * 7 + p) * 9 + q;\n}\n"])


def functions(rng, count, for_ptx=False, divides=True):
    """A file with f0, f1 and so on. For PTX, every loop unrolls and nothing is in local memory."""
    writers = (FunctionWriter(rng, f"f{at}", for_ptx, divides) for at in range(count))
    return PRELUDE + "".join(writer.source() for writer in writers)


def call(library, name, values):
    function = getattr(library, name)
    function.argtypes = [ctypes.c_uint32, ctypes.c_uint32, ctypes.c_uint64]
    function.restype = ctypes.c_uint64
    return function(*values)
