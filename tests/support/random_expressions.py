"""Random C expressions, and what they give when gcc compiles them.

A tree is a leaf's text, or a tuple of an operator and its operands.
"""

import ctypes
import re
from dataclasses import dataclass

from native_c import HAS_BMI, TYPES, edgy, load, words

UNSIGNED = [name for name in TYPES if name[0] == "u"]
LEVELS = ["||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >>", "+ -", "* / %"]
BINARY = {op: level for level, ops in enumerate(LEVELS, 1) for op in ops.split()}
PREFIX, ATOM = 11, 12
CASTS = [*TYPES, "int", "unsigned", "long", "short", "unsigned char", "unsigned long long"]
BUILTINS = [f"__builtin_bswap{bits}" for bits in (16, 32, 64)] + [
    f"__builtin_{name}{size}"
    for name in ("clz", "ctz", "popcount", "ffs", "parity", "clrsb")
    for size in ("", "l", "ll")
]
CALLS = dict.fromkeys(BUILTINS, 1) | {"std::rotl": 2, "std::rotr": 2}
CALLS |= {f"std::count{end}_{bit}": 1 for end in "lr" for bit in ("zero", "one")}
CALLS |= {f"std::bit_{name}": 1 for name in ("width", "floor", "ceil")}
CALLS |= {"std::popcount": 1, "std::has_single_bit": 1}
if HAS_BMI:
    CALLS |= {"_bswap": 1, "_bswap64": 1, "_rotl": 2, "_rotr": 2}
    CALLS |= {
        f"_{name}_u{bits}": count
        for count, names in enumerate(
            ["lzcnt tzcnt blsi blsr blsmsk mm_popcnt", "pdep pext bzhi andn", "bextr"], 1
        )
        for name in names.split()
        for bits in (32, 64)
    }

CHECKED = {"+": "add", "-": "sub", "*": "mul", "/": "quot", "%": "rem", "<<": "shl", ">>": "shr"}

# g++ folds some undefined operations away before its sanitizer sees them, so each has a wrapper.
ORACLE = r"""
#include <bit>
#include <cstdint>
#include <limits>
#include <type_traits>
#ifdef __BMI2__
#include <x86gprintrin.h>
#endif
static bool undefined;
static bool fails(bool broken) { undefined |= broken; return broken; }
#define OVERFLOWS(name) template <class A, class B> static auto name(A a, B b) { \
  using T = decltype(a + b); T result; \
  fails(__builtin_##name##_overflow(T(a), T(b), &result) && std::is_signed_v<T>); return result; }
#define DIVIDES(name, op) template <class A, class B> static auto name(A a, B b) { \
  using T = decltype(a + b); constexpr T least = std::numeric_limits<T>::min(); \
  return fails(b == 0 || (least < 0 && T(a) == least && T(b) == T(-1))) ? T() : a op b; }
#define SHIFTS(name, op) template <class A, class B> static auto name(A a, B b) { \
  return fails(uint64_t(b) >= 8 * sizeof(+a)) ? +a : a op b; }
OVERFLOWS(add) OVERFLOWS(sub) OVERFLOWS(mul)
DIVIDES(quot, /) DIVIDES(rem, %) SHIFTS(shl, <<) SHIFTS(shr, >>)
template <class T> static T nonzero(T a) { return fails(a == 0) ? 1 : a; }
template <class T> static T has_ceiling(T a) { return fails(a > T(~T()) / 2 + 1) ? 1 : a; }
template <class T> static T as_in_c(T a) { return a; }
static int as_in_c(bool a) { return a; }

struct Answer { uint64_t value, width; };
template <class T> static Answer answer(T a) {
  return {std::make_unsigned_t<decltype(as_in_c(a))>(a), 8 * sizeof(as_in_c(a))};
}
using Function = Answer(const uint64_t*);
extern "C" bool defined_at(Function* checked, const uint64_t* in, Answer* out) {
  undefined = false;
  *out = checked(in);
  return !undefined;
}
extern "C" bool differ_at(Function* spec, Function* candidate, const uint64_t* in) {
  Answer right, seen;
  if (!defined_at(spec, in, &right)) return false;
  return !defined_at(candidate, in, &seen) || seen.value != right.value;
}
// The second input, if there is one, is the upper byte.
extern "C" int differences(Function* spec, Function* candidate) {
  int count = 0, anywhere = 0;
  for (uint64_t bits = 0; bits < 65536; ++bits) {
    const uint64_t in[] = {bits, bits >> 8};
    Answer unused;
    anywhere = anywhere || defined_at(spec, in, &unused);
    count += differ_at(spec, candidate, in);
  }
  return anywhere ? count : -1;
}
"""


def literal(rng):
    value = edgy(rng, rng.choice([8, 8, 32, 32, 64]))
    suffix = rng.choice(["", "", "", "", "u", "U", "l", "LL", "ul", "ull"])
    if value >> 63:  # no signed type holds it, and a decimal never becomes unsigned by itself
        return hex(value) + suffix
    return rng.choice(["{}", "{}", "{:#x}", "{:#x}", "0{:o}", "{:#b}"]).format(value) + suffix


def tree(rng, names, depth):
    def below():
        return tree(rng, names, depth - rng.randint(1, 2))

    if depth <= 0:
        return rng.choice(names) if rng.random() < 0.75 else literal(rng)
    kind = rng.choices(["binary", "prefix", "cast", "choice", "call"], [10, 2, 2, 1, 4])[0]
    if kind == "binary":
        op = rng.choice([*BINARY, *CHECKED, "&", "|", "^"])
        if op in ("<<", ">>"):
            count = str(rng.choice([rng.randrange(32), rng.randrange(32), 31, 32, 63, 64]))
            return op, below(), rng.choice([count, count, ("&", below(), "31"), below()])
        return op, below(), below()
    if kind == "prefix":
        return rng.choice("--~~!+"), below()
    if kind == "cast":
        return f"({rng.choice(CASTS)})", below()
    if kind == "choice":
        return "?", below(), below(), below()
    name = rng.choice(list(CALLS))
    first, *rest = (below() for _ in range(CALLS[name]))
    if name.startswith("std::"):
        first = f"({rng.choice(UNSIGNED)})", first
    call = name, first, *rest
    # bit_width's type depends on the library's age, and has_single_bit gives a bool.
    return ("(int)", call) if name in ("std::bit_width", "std::has_single_bit") else call


def plain(node, least=0):
    """With no more parentheses than it needs, so that precedence is tested too."""
    if isinstance(node, str):
        return node
    op, *of = node
    if op in CALLS:
        level, text = ATOM, f"{op}({', '.join(map(plain, of))})"
    elif op == "?":
        level, text = 0, f"{plain(of[0], 1)} ? {plain(of[1])} : {plain(of[2])}"
    elif len(of) == 1:
        level, text = PREFIX, op + plain(of[0], ATOM if op in "+-" else PREFIX)
    else:
        level = BINARY[op]
        text = f"{plain(of[0], level)} {op} {plain(of[1], level + 1)}"
    return text if level >= least else f"({text})"


def checked(node):
    if isinstance(node, str):
        return node
    op, of = node[0], [checked(each) for each in node[1:]]
    if scan := re.fullmatch("__builtin_c[lt]z(l*)", op):
        return f"{op}(nonzero<unsigned{' long' * len(scan[1])}>({of[0]}))"
    if op == "std::bit_ceil":
        return f"{op}(has_ceiling({of[0]}))"
    if op in CALLS:
        return f"{op}({', '.join(of)})"
    if op == "?":
        return "({} ? {} : {})".format(*of)
    if len(of) == 1:
        return f"sub(0, {of[0]})" if op == "-" else f"({op}{of[0]})"
    return f"{CHECKED[op]}({of[0]}, {of[1]})" if op in CHECKED else f"({of[0]} {op} {of[1]})"


@dataclass
class Expression:
    inputs: dict  # name -> type
    result: tuple
    temporaries: tuple = ()  # of (type, name, tree)

    def _steps(self, write):
        return "".join(f"{kind} {name} = {write(node)}; " for kind, name, node in self.temporaries)

    def __str__(self):
        declared = [f"{kind} {name}; " for name, kind in self.inputs.items() if kind != "uint32_t"]
        text = "".join(declared) + self._steps(plain) + plain(self.result)
        # A lone call would be read as a pasted line.
        return f"({text})" if re.match(r"[\w:]+\(", text) else text

    def source(self, name, write):
        inputs = enumerate(self.inputs.items())
        reads = "".join(f"{kind} {each} = in[{at}]; " for at, (each, kind) in inputs)
        body = f"{reads}{self._steps(write)}return answer({write(self.result)});"
        return f'extern "C" Answer {name}(const uint64_t* in) {{ {body} }}\n'


def expression(rng):
    names, temporaries = ["x", "y", "z"], []
    for name in "tw"[: rng.choice([0, 0, 0, 1, 2])]:
        temporaries.append((rng.choice(CASTS), name, tree(rng, names, 1)))
        names.append(name)
    made = Expression({}, tree(rng, names, rng.randint(1, 4)), tuple(temporaries))
    used = sorted(set(re.findall(r"\b[xyz]\b", str(made))))
    made.inputs = {name: rng.choice([*TYPES, "uint32_t", "int32_t"]) for name in used}
    return made


def rewritten(rng, node):
    """Equal by algebra, though one side may overflow where the other does not."""
    match node:
        case "?", condition, a, b:
            return "?", ("!", condition), b, a
        case "+", a, b:
            return "+", ("|", a, b), ("&", a, b)
        case "-", a, b:
            return "~", ("+", ("~", a), b)
        case "&", a, b:
            return "~", ("|", ("~", a), ("~", b))
        case "|", a, b:
            return "^", ("^", a, b), ("&", a, b)
        case "^", a, b:
            return "-", ("|", a, b), ("&", a, b)
        case "%", a, b:
            return "-", a, ("*", ("/", a, b), b)
        case "<" | ">" as op, a, b:
            return "!", (op + "=", b, a)
        case "&&", a, b:
            return "?", a, ("!=", b, "0"), "0"
        case "*" | "==" | "!=" | "||" as op, a, b:
            return op, b, a
    return rng.choice([("~", ("~", node)), ("-", ("-", node)), ("|", node, node)])


def mutated(rng, node):
    match node:
        case op, a, b if op in BINARY:
            return rng.choice([each for each in BINARY if abs(BINARY[each] - BINARY[op]) < 2]), a, b
    return f"({rng.choice(CASTS)})", node


def somewhere(rng, node, change):
    if isinstance(node, str) or rng.random() < 0.4:
        return change(rng, node)
    at = rng.randrange(1, len(node))
    inner = somewhere(rng, node[at], change)
    if node[0].startswith("std::") and at == 1:  # <bit> takes only unsigned types
        inner = node[at][0], inner
    return *node[:at], inner, *node[at + 1 :]


def twins(rng):
    """A spec and a candidate of one type, over 16 input bits."""
    names = rng.choice(["x", "xy", "xy"])
    inputs = {name: f"{rng.choice(['', 'u'])}int{16 // len(names)}_t" for name in names}
    spec = tree(rng, names, rng.randint(2, 3))
    twin = somewhere(rng, spec, rng.choice([rewritten, mutated]))
    if rng.random() < 0.3:
        # An odd factor permutes the inputs: one of them hits, and no constant says which.
        whole = "x" if names == "x" else ("|", ("(uint8_t)", "x"), ("<<", "y", "8"))
        mixed = "(uint16_t)", ("*", whole, f"{rng.getrandbits(16) | 1}u")
        hit = "==", mixed, str(rng.getrandbits(16))
        wrong_bit = "^", twin, ("<<", hit, str(rng.randrange(8)))
        twin = rng.choice([wrong_bit, ("+", twin, ("/", "0", ("!", hit)))])
    cast = f"({rng.choice(list(TYPES))})"
    return Expression(inputs, (cast, spec)), Expression(inputs, (cast, twin))


class Answer(ctypes.Structure):
    _fields_ = [("value", ctypes.c_uint64), ("width", ctypes.c_uint64)]


class NativeExpressions:
    def __init__(self, folder, expressions):
        self._index = {id(each): at for at, each in enumerate(expressions)}
        source = folder / "expressions.cpp"
        parts = [
            each.source(f"{write.__name__}{at}", write)
            for at, each in enumerate(expressions)
            for write in (plain, checked)
        ]
        source.write_text(ORACLE + "".join(parts))
        bmi = ["-mbmi", "-mbmi2", "-mlzcnt", "-mpopcnt"] if HAS_BMI else []
        self._library = load(source, "-std=c++20", *bmi)
        self._library.defined_at.restype = self._library.differ_at.restype = ctypes.c_bool

    def _function(self, of, kind="checked"):
        return getattr(self._library, f"{kind}{self._index[id(of)]}")

    def eval(self, of, values):
        """The value, its mask of defined bits, and the width."""
        inputs, wrapped = words([values[name] for name in of.inputs]), Answer()
        if not self._library.defined_at(self._function(of), inputs, ctypes.byref(wrapped)):
            return 0, 0, wrapped.width
        as_written = self._function(of, "plain")
        as_written.restype = Answer
        answer = as_written(inputs)
        assert bytes(answer) == bytes(wrapped), f"the wrappers change {of} at {values}"
        return answer.value, (1 << answer.width) - 1, answer.width

    def differ_at(self, spec, candidate, values):
        inputs = words([values.get(name, 0) for name in spec.inputs])
        return self._library.differ_at(self._function(spec), self._function(candidate), inputs)

    def differences(self, spec, candidate):
        """How many of the 65,536 inputs tell twins apart; -1 if the spec is nowhere defined."""
        return self._library.differences(self._function(spec), self._function(candidate))
