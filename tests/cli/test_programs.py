"""`eval` and `bits` on C expressions and on PTX and x86 lines."""

import pytest
from harness import assert_refused, bitoracle, json_lines

ALL = 0xFFFFFFFF


def evaluate(*words):
    result = bitoracle("eval", "--json", *words)
    assert result.returncode == 0, result.stderr
    [found] = json_lines(result)
    return found


def each_line(lines):
    result = bitoracle("eval", "--json", "-", input="\n".join(lines))
    assert result.returncode == 0, result.stderr
    return [(int(one["value"], 16), int(one["defined"], 16)) for one in json_lines(result)]


def bits(*words):
    result = bitoracle("bits", "--json", *words)
    assert result.returncode == 0, result.stderr
    return json_lines(result)[0]["bits"]


def copies(name, first, count):
    return [f"{name}[{first + at}]" for at in range(count)]


# Worked out by hand from the manuals.
WORKED = {
    "(x >> 8) & 0xff x=0xdeadbeef": (0xBE, ALL),
    "uint64_t v; __popcll(v & -v) v=0x500000000": (1, ALL),
    "bfe.u32(x, 8, 8) x=0xdeadbeef": (0xBE, ALL),
    "bfe.u32 len=8 a=0xdeadbeef pos=8": (0xBE, ALL),
    "bfe.s32(x, 8, 8) < 0 x=0xdeadbeef": (1, ALL),
    "__clz(x) - 33 < 0 x=0": (1, ALL),
    "int t = x; t >>= 4; auto u = t; return u; x=0x80000000": (0xF8000000, ALL),
    "x >> 36 x=0x1000000000ull": (1, 2**64 - 1),
    "x & UINT16_MAX | INT_MIN x=0x12345": (0x80002345, ALL),
    "sycl::ctz((unsigned char)4)": (2, 0xFF),
    "clz((short)1)": (15, 0xFFFF),
    "std::countl_zero<uint8_t>(1)": (7, ALL),
    "rotate((uchar)0x81, 9)": (3, 0xFF),
    "bitselect(0xf0, 0x0f, 0x3c)": (0xCC, ALL),
    "std::byteswap((uint16_t)0x1234)": (0x3412, 0xFFFF),
    "__builtin_bitreverse8(1) + __builtin_rotateright16(1, 1)": (0x8080, ALL),
    "_bit_scan_reverse(x) x=0x100": (8, ALL),
    "_bit_scan_forward(x) x=0": (0, 0),
    "bsr.32(x, 5) x=0": (5, ALL),
    "10 % x x=7": (3, ALL),
    "0x100000001 % x x=16": (1, 2**64 - 1),
    "lea eax, [edi - 0x80000000] edi=1": (0x80000001, ALL),
    "bt.32(x, 35) x=8": (1, 1),
    "bswap eax; sar eax, 16 eax=0x400000": (0, ALL),
    "sete al; and eax, 1 flags=0x40": (1, ALL),
    "imul eax, edi, 16843009 edi=2": (0x02020202, ALL),
    "lea eax, -1[rdi+rdi*4] edi=2": (9, ALL),
    "cmp edi, esi edi=1 esi=2 result=CF": (1, 1),
    "bfe.u32 t, a, 0, 8; setp.gt.u32 p, t, 1; a=0x100": (0, 1),
    "setp.eq.u32 p, a, 0; @p mov.u32 d, 1; a=1 d=9": (9, ALL),
    "setp.lt.and.s32 p|q, a, 0, !c; selp.b32 d, 5, 6, q; a=1 c=0": (5, ALL),
    "setp.ne.u32 p, a, 0; mov.u32 d, 1; @p bra L; mov.u32 d, 2; L: not.b32 d, d; a=1": (
        ALL - 1,
        ALL,
    ),
    "mov.b64 {lo, hi}, w; mov.b64 d, {hi, lo}; w=0x100000002": (0x200000001, 2**64 - 1),
    "cvt.sat.u8.s32 d, a; a=-5": (0, 0xFF),
    "cvt.sat.s8.u32 d, a; a=200": (0x7F, 0xFF),
    "cvt.sat.s16.s32 d, a; a=-40000": (0x8000, 0xFFFF),
    "cvt.s8.u32 t, a; add.s32 d, t, 0; a=0x180": (0xFFFFFF80, ALL),
    "dp4a.s32.u32 d, 0xff02, 0x0305, 100;": (107, ALL),
    "dp2a.hi.u32.s32 d, 0x10002, 0xff030000, 100;": (105, ALL),
    "min(x, 32) + sizeof(x << 32) * sizeof(uint16_t) x=-1": (40, 2**64 - 1),
    "abs(-5) + ffs(8) + ntohs(0x100) + __umulhi(x, x) x=0x20000": (14, ALL),
    'asm("not.b32 %0, %1;" : "=r"(d) : "r"(UINT32_MAX));': (0, ALL),
    "cnot.b32 d, a; a=0": (1, ALL),
    "div.u32 d, 1, a; a=0": (0, 0),
    "mov.u32 t, %lanemask_lt; popc.b32 d, t; laneid=5": (5, ALL),
    "mov.b32 t, 1; { .reg .b32 t; mov.b32 t, 2; } add.u32 d, t, 0;": (1, ALL),
    'asm("add.u32 %0, %0, %1;" : "+r"(d) : "n"(K + 1)); d=1 K=2': (4, ALL),
}


def test_worked_programs():
    assert dict(zip(WORKED, each_line(WORKED), strict=True)) == WORKED


UNDEFINED = {
    "bswap.16(x) & 0xff x=1": (0, 0xFFFFFF00),
    "bswap.16(x) | 0xff00 x=1": (0xFF00, 0xFFFFFF00),
    "(bswap.16(x) << 8) + 1 x=1": (1, 0xFF0000FF),
    "bswap.16(x) ^ bswap.16(x) x=1": (0, 0xFFFF0000),
    ".local .b8 t[8]; st.local.u32 [t+1], 5; mov.u32 d, 1;": (0, 0),
    "(x << 32) & 0 x=1": (0, 0),
    "x ? __builtin_clz(x) : 32 x=0": (32, ALL),
    "bsr eax, edi; mov eax, 0; setc al edi=1": (0, 0xFE),
    "bsr eax, edi; mov eax, 0; setz al edi=1": (0, 0xFF),
    "fns.b32 t, 1, 32, 1; shr.u32 d, t, 28;": (0, 0xFFFFFFF0),
    "fns.b32 t, 1, 32, 1; setp.eq.u32 p, t, 0; mov.u32 d, 1; @p mov.u32 d, 2;": (0, 0),
}


def test_an_undefined_bit_spreads_to_all_that_depends_on_it_and_no_further():
    assert dict(zip(UNDEFINED, each_line(UNDEFINED), strict=True)) == UNDEFINED


def test_an_undefined_result_names_its_cause_and_no_idle_one():
    found = evaluate("shl eax, 3; bswap bx; and eax, ebx", "eax=1", "ebx=1")
    assert [cause.partition(":")[0] for cause in found["causes"]] == ["'bswap bx'"]


def test_a_profile_fills_in_what_its_chip_does():
    assert (
        evaluate("--profile=amd-zen3", "bswap ax; not eax", "eax=0x11223344")["value"]
        == "0xeeddffff"
    )


def test_values_count_after_a_comment_and_a_claim_is_judged():
    assert evaluate("not.b32 t, a; // flip\nnot.b32 d, t; // a=1", "a=7")["value"] == "0x7"
    assert bitoracle("eval", "x + 1 x=1 -> 2").returncode == 0
    assert bitoracle("eval", "x + 1 x=1 -> 3").returncode == 1
    assert bitoracle("eval", "x << 32 x=1 -> 3").returncode == 3


def test_bits_traces_copies_inverses_constants_and_the_rest():
    assert bits("(uint8_t)(~x >> 30 | y + 1 << 2 & 12 | 16 | (uint32_t)bswap.16(x) & 32)") == [
        *["~x[30]", "~x[31]", "~y[0]", "*", "1", "?", "0", "0"]
    ]


def test_bits_sees_through_arithmetic_and_is_not_fooled_by_one_input():
    assert bits("x + y - y") == copies("x", 0, 32)
    assert bits("x ^ (x == 0x12345678)") == ["*", *copies("x", 1, 31)]
    assert bits("x + ((x ^ x >> 7) == 0x12345678 ? 1u / (x - x) : 0)") == ["?"] * 32


def test_bits_reads_an_asm_statement_as_it_stands_in_source():
    statement = r"""asm volatile("lop3.b32 %0, %1, %2, %3, %4;\n"
        : "=r"(h[0])  // the low half
        : "r"(q >> 8), "n"(MASK), "n"(0x100), "n"((0xf0 & 0xcc) | 0xaa));"""
    assert bits(statement, "MASK=0xf") == [*copies("q", 8, 4), *"00001", *"0" * 23]


def test_a_variable_before_floating_point_can_be_asked_about():
    program = """asm("and.b32 %0, %1, 15;" : "=r"(h[0]) : "r"(q));
        asm("sub.f16x2 %0, %1, %2;" : "=r"(f) : "r"(h[0]), "r"(0x64006400));"""
    assert_refused(bitoracle("bits", program), "'sub.f16x2' is not modelled", "result=h_0")
    assert bits(program, "result=h_0") == [*copies("q", 0, 4), *"0" * 28]
    assert_refused(bitoracle("bits", program, "result=f"), "'sub.f16x2' is not modelled")


def test_a_block_that_stands_out_of_line_in_a_loop_does_not_count_as_a_round():
    program = """mov.u32 n, 0;
        LOOP: and.b32 t, a, 1; setp.ne.u32 p, t, 0; @p bra ODD;
        NEXT: shr.u32 a, a, 1; setp.ne.u32 p, a, 0; @p bra LOOP; bra END;
        ODD: add.u32 n, n, 1; bra NEXT;
        END: mov.u32 d, n;"""
    assert bitoracle("prove", "popc.b32", program).returncode == 0


def test_the_wrapper_that_info_shows_is_the_form():
    forms = json_lines(bitoracle("info", "--json", "bfi.b64", "shr.s16", "clz.b64", "prmt.b32"))
    for form in forms:
        assert bitoracle("prove", form["form"], form["asm"]).returncode == 0


def test_info_and_check_know_functions_by_name():
    [described] = json_lines(bitoracle("info", "--json", "__byte_perm"))
    assert described["form"] == "cuda.byte_perm"
    assert len(json_lines(bitoracle("info", "--json", "std::countl_zero"))) == 4
    lines = "__builtin_clz 0 -> 5\n_lzcnt_u32 0 -> 32\nstd::rotl.u8 0x81, 1 -> 3\n"
    assert "1 not judged" in bitoracle("check", "-", input=lines).stdout
    assert bitoracle("check", "-", input=lines).returncode == 0
    assert bitoracle("check", "-", input=lines + "__builtin_clz 1 -> 30").returncode == 1
    assert_refused(bitoracle("verify", "__builtin_clz"), "no back end")


@pytest.mark.parametrize(
    ("program", "said"),
    [
        ("x + sqrt(x)", "'sqrt' is not modelled"),
        ("countl_zero(x)", "did you mean std::countl_zero"),
        ("std::popcount((int)x)", "unsigned"),
        ("float f; f", "'float' is not modelled"),
        ("x + 1; x + 2", "not the last statement"),
        ("x + 1 y=z", "'y' is no input"),
        ("int t = x; t t=1", "set by the program"),
        ("add.u32 t, a, 1;\nfma.rn.f32 d, t, t, t;", "line 2, 'fma.rn.f32 d, t, t, t'"),
        ("add.u32 t, a, 1; add.f32 f, t, t; not.b32 d, f; result=d", "'add.f32'"),
        ("add.sat.s32 d, a, b;", "'add.sat.s32'"),
        ("add.u64 t, a, 1; not.b32 d, t;", "'t' has 64 bits"),
        ("not.b32 d, a; st.global.u32 [p], a;", "a store outside"),
        ("not.b32 d, a; shfl.sync.idx.b32 d, d, 0, 31, -1;", "across a warp"),
        ('asm("not.b32 %1, %0;" : "=r"(d) : "r"(a));', "only an input"),
        ('uint64_t a; asm("not.b32 %0, %1;" : "=r"(d) : "r"(a));', "constraint is for 32 bits"),
        ("mov eax, edi\njnz .L1", "line 2, 'jnz .L1'"),
        ("mov eax, [rdi]; not eax", "memory operand"),
        ("mov eax, edi\n.byte 0xf7, 0xd0", "'.byte'"),
        ("mov eax, edi; ret; not eax", "after ret"),
        ("mov eax, edi; mov ecx, 1; ret", "result=eax"),
        ("and rax, 0xffffffff", "does not fit"),
        ("lea rax, [rip + 8]", "not modelled"),
        ("(" * 65 + "x" + ")" * 65, "limit of 64"),
        ("x" + " + x" * 17000, "limit of 64 KiB"),
        ("|".join(f"v{n}" for n in range(200)), "limit of 128 inputs"),
        ("L: add.u32 a, a, 1; setp.ne.u32 p, a, 0; @p bra L;", "limit of 1024 rounds"),
    ],
    ids=lambda value: value[:40],
)
def test_what_is_not_modelled_is_refused_by_name(program, said):
    assert_refused(bitoracle("bits", program), said)


@pytest.mark.parametrize(
    ("program", "missing"),
    [
        ("x + y x=1", "y"),
        ("mov eax, edi; add eax, esi edi=1", "esi"),
        ("setp.eq.u32 p, a, 0; @p mov.u32 d, 1; a=1", "d"),
    ],
)
def test_an_input_that_matters_needs_a_value(program, missing):
    assert_refused(bitoracle("eval", program), f"'{missing}' is read but has no value")
