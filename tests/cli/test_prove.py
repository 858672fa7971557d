"""`prove` on programs that need no compiler."""

import shlex
import sys

import pytest
from harness import assert_refused, bitoracle, json_lines, needs, succeed

# Only a solver or a long sweep can settle these.
HARD = ["x * y", "x * (y - 1) + x"]
FACTORS = ["0", "x > 1 && y > 1 && (uint64_t)x * y == 0x7fffffffull * 0x7fffffed"]


def prove(*words):
    result = bitoracle("prove", "--json", *words)
    [found] = json_lines(result) or [pytest.fail(result.stderr)]
    assert result.returncode == {"equal": 0, "differ": 1, "unknown": 3}[found["verdict"]]
    return found


def inputs_of(found):
    return {name: int(value, 16) for name, value in found["inputs"].items()}


@pytest.mark.parametrize(
    "words",
    [
        ["-x & x", "blsi eax, edi edi=x"],
        ["__clz(x)", "31 - bsr(x)", "--assume", "x != 0"],
        ["__builtin_clz(x)", "bsr eax, edi; xor eax, 31 edi=x"],
        ["lea eax, [rdi + 1]", "mov eax, edi; inc eax"],
        ["lzcnt.32", "clz.b32"],
        ["shl eax, cl", "eax << ecx", "--assume", "ecx < 32"],
        ["edi | 256", "push rbp; mov rbp, rsp; mov eax, edi; or ah, 1; pop rbp; ret"],
        ["edi & 15", "a.out`f:\n 0x10 <+0>: movl %edi, %eax\n"
         " 0x12 <+2>: andl $15, %eax ; imm = 0xF"],
        ["~ecx", "x$ = 8\nunsigned int f(unsigned int) PROC ; f\n"
         " not ecx\n mov eax, ecx\n ret 0\nf ENDP"],
        ["~edi", "unsigned int f<8>(unsigned int):\n mov eax, edi\n not eax\n ret"],
        ["rol.8", "cl.rotate.u8"],
        ["prmt.b32 c=0x7632", "a >> 16 | b & 0xffff0000"],
        ["x == 0", "bsr eax, edi; setz al edi=x"],
        ["(uint64_t)(int)x", "(int)x"],
        ["uint8_t x; std::countl_zero(x)", "__clz(x) - 24"],
        ["popc.b32", "mov.u32 n, 0; L: setp.eq.u32 p, a, 0; @p bra E; sub.u32 t, a, 1;"
         "and.b32 a, a, t; add.u32 n, n, 1; bra L; E:"],
        ["x / 10", "(uint64_t)x * 0xcccd >> 19", "--assume", "x < 65536"],
        ["x & 0xffff0000", "bswap ax; not eax; not eax eax=x", "--profile", "amd-zen3"],
    ],
    ids=lambda words: words[1][:30],
)  # fmt: skip
def test_equal_programs_are_proved(words):
    assert prove(*words)["verdict"] == "equal"


@pytest.mark.parametrize(
    ("spec", "candidate", "inputs"),
    [
        ("__byte_perm(a, b, 0x7632)", "((int)a >> 16) | (b & 0xffff0000)", {"a": 1 << 31, "b": 0}),
        ("x", "x + (x * 0x9e3779b1 == 0x9e3779b1 * 0x1234567)", {"x": 0x1234567}),
        ("x", "x + (y == 0xdeadbeef)", {"x": 0, "y": 0xDEADBEEF}),
        ("uint64_t x; x", "x", {"x": 1 << 32}),
        ("x", "(int)x + 0ll", {"x": 1 << 31}),
        ("x", "(uint8_t)x", {"x": 0x100}),
        ("clz.b64", "clz.b32", {"a": 0}),
        ("mov eax, edi", "mov rax, rdi", {"rdi": 1 << 32}),
        ("x >> 1", "shr rdi, 1; mov eax, edi edi=x", {"x": 0, "rdi": 1 << 32}),
        ("0", "setc al", {"flags": 1}),
        ("x", "-x  // the same at x=0", {"x": 1}),
        ("a", "a & b  // the same if b=a", {"a": 1, "b": 0}),
        ("movzx eax, dil", "edi", {"edi": 0x100}),
        (".reg .b32 x, d; cvt.u32.u8 d, x;", "x", {"x": 0x100}),
        ("~x & 255", "mov %edi,%eax\nxor $0xff,%al\nret edi=x", {"x": 0x100}),
        ("eax", "nop\nneg eax ; eax=0", {"eax": 1}),
        ("bsr.32", "31 - __clz(source | 1)", {"source": 0, "dest": 1}),
    ],
)
def test_a_difference_is_shrunk(spec, candidate, inputs):
    assert inputs_of(prove(spec, candidate)) == inputs


@pytest.mark.parametrize(
    ("words", "named"),
    [
        (["__clz(x)", "31 - bsr(x)"], "bsr.32"),
        (["__clz(x)", "__builtin_clz(x)"], "__builtin_clz(x) is undefined if x == 0"),
        (["bfe.u32", "a >> pos & (1u << len) - 1", "--assume=pos < 32 && len <= 32"], "a shift"),
        (["x + 1", "(int)x + 1"], "signed overflow"),
        (["0", "bsr eax, edi; setc al"], "Only ZF is defined"),
        (["0", "bswap.16(x) ^ bswap.16(y)"], "bswap.16"),
    ],
)
def test_a_candidate_that_leans_on_an_undefined_bit_differs_and_is_told_why(words, named):
    assert named in " ".join(prove(*words)["candidate"]["causes"])


@pytest.mark.parametrize(
    "words",
    [
        ["__popc(~x >> 4)", "not.b32 t, x; // it's flipped\r\n shr.s32 t, t, 4; popc.b32 d, t;"],
        ["-x", "neg rdi; shr rdi, 1 edi=x", "--profile=amd-zen3"],
        ["bfe.u32 pos=4", "int8_t a; a >> 4"],
    ],
)
def test_the_commands_of_a_counterexample_give_its_values(words):
    found = prove(*words)
    lines = bitoracle("prove", *words).stdout
    for side in ("spec", "candidate"):
        shown = shlex.shlex(lines.partition(f" {side.upper()}: bitoracle ")[2], posix=True)
        shown.whitespace_split, shown.commenters = True, ""
        command = [shown.get_token() for _ in range(len(found[side]["eval"]) + 1)]
        [again] = json_lines(bitoracle(*command, "--json"))
        assert again["value"] == found[side]["value"]


def test_the_report_says_what_was_paired_fitted_and_left_out():
    text = " ".join(bitoracle("prove", "cuda.bit_fns.u8", "cuda.bit_fns.u64").stdout.split())
    assert text.startswith("equal for all inputs where SPEC is defined (proved)")
    for part in ["by position", "8 bits in SPEC and 64", "widened with zeros", "rank=0x8"]:
        assert part in text
    assert "with c=0x7632" in bitoracle("prove", "prmt.b32 c=0x7632", "prmt.b32").stdout
    assert "such as x=a" in bitoracle("prove", "clz.b32", "__clz(x)").stdout


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["x", "x + 1", "--assume", "x * x == 2"], "no input satisfies"),
        (["x << 32", "x"], "SPEC is defined for no input"),
        (["__builtin_clz(x)", "x", "--assume", "x == 0"], "no input that satisfies"),
        (["(uint16_t)bswap.16(x)", "0ull"], "SPEC is defined for no input"),
        ([*FACTORS, "--timeout", "0.3", "--method", "diagrams"], "in 0.3 s"),
        ([*FACTORS, "--method", "sweep"], "too many inputs"),
        (["0", "L: setp.eq.u32 p, a, 77; @p bra L; mov.u32 d, 0;"], "1024 rounds at a=0x4d"),
    ],
)
def test_what_is_not_decided_or_is_about_nothing_is_unknown(words, reason):
    assert reason in prove(*words)["reason"]


def test_an_assumption_that_is_undefined_excuses_nothing():
    assert inputs_of(prove("n", "n & 31", "--assume", "1u << n")) == {"n": 32}


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("import time; time.sleep(60)", "in 0.5 s"),
        ("print('unknown')", "answered 'unknown'"),
        ("print('(error \"line 3\")\\nunsat')", "answered '(error"),
        ("print('sat\\n((x0 #x1) (x1 #x1))')", "does not hold"),
        ("import os; print('unsat', flush=True); os.abort()", "failed"),
    ],
)
def test_a_solver_that_hangs_fails_or_lies_proves_nothing(script, reason, tmp_path):
    (tmp_path / "solver.py").write_text(script)
    solver = f"{sys.executable} -ES {tmp_path / 'solver.py'}"
    timeout = "0.5" if "sleep" in script else "60"
    assert reason in prove(*FACTORS, "--solver", solver, "--timeout", timeout)["reason"]


def test_a_missing_solver_is_named():
    assert "needs a solver" in prove(*HARD, "--solver", "no-such-solver")["reason"]


@needs("z3")
def test_the_solver_decides_what_nothing_else_can_and_its_query_is_saved(tmp_path):
    query = tmp_path / "query.smt2"
    found = prove(*HARD, "--smt", query)
    assert (found["verdict"], found["method"]) == ("equal", "solver")
    assert succeed("z3", query) == "unsat\n"
    assert prove("x", "x | 1", "--smt", query)["method"] == "edges"
    assert succeed("z3", query) == "sat\n"


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["x", "x +"], "CANDIDATE: expected"),
        (["x", "x", "--assume", "y < 3"], "'y' is no input"),
        (["x", "x", "--timeout", "0"], "timeout"),
        (["x == 0", "test edi, edi; sete al; ret edi=x"], "result=al or result=eax"),
        (["x >> 8", "#if 1\nr = x >> 4;\n#else\nr = x >> 8;\n#endif\nr"], "preprocessor"),
        (["y & 255", "x &= 255; x=y"], "may be an assignment"),
        (["x", "mov eax, edi; shr eax 1 edi=x"], "'shr eax 1' does not read as"),
        (["eax", ".intel_syntax\nmov %eax, %edi"], "after .intel_syntax"),
        (["0", "mov.u32 a, %clock; sub.u32 d, a, %clock;"], "changes as it is read"),
        (["x x=1", "x x=2"], "different values"),
        (["ld.global.u32 r, [p];", "ld.global.u32 r, [p + 4];"], "addresses are not compared"),
        (["x", "x", "--smt", "no/such/folder/query"], "cannot write"),
    ],
)
def test_a_bad_question_is_refused(words, said):
    assert_refused(bitoracle("prove", *words), said)
