"""Functions in files, through clang and nvcc, and listings as real tools print them."""

import json
import re
import subprocess

import bitoracle
import pytest
from harness import ROOT, assert_refused, needs, on_x86, succeed
from harness import bitoracle as command

PROGRAMS = ROOT / "tests/programs"
REWRITES = json.loads((PROGRAMS / "rewrites.json").read_text())

pytestmark = needs("clang")

NEEDS_CASTS = pytest.mark.skipif(
    not subprocess.getoutput("clang -dumpversion").startswith("14."),
    reason="from version 15 on, clang's output has no casts of pointers",
)


def function(folder, source, name="f.c"):
    (folder / name).write_text(f"#include <stdint.h>\n{source}\n")
    return f"{folder / name}:f"


@pytest.mark.parametrize("rewrite", REWRITES, ids=lambda rewrite: rewrite["function"])
def test_a_rewrite_is_proved_and_one_wrong_token_is_refuted(rewrite, tmp_path):
    source = (PROGRAMS / "rewrites.c").read_text()
    assert bitoracle.prove(rewrite["spec"], f"{PROGRAMS}/rewrites.c:{rewrite['function']}")
    assert source.count(rewrite["right"]) == 1
    (tmp_path / "wrong.c").write_text(source.replace(rewrite["right"], rewrite["wrong"]))
    wrong = bitoracle.prove(rewrite["spec"], f"{tmp_path}/wrong.c:{rewrite['function']}")
    assert wrong.verdict == "differ"


@pytest.mark.parametrize(
    ("spec", "source"),
    [
        ("popc.b64", "inline int f(uint64_t x) { int n = 0; for (; x; x &= x-1) ++n; return n; }"),
        ("popc.b32", "static int f(uint32_t x) { return x ? (x & 1) + f(x >> 1) : 0; }"),
        ("x & 3 ^ 3", "static int t[] = {3, 2, 1, 0}; int f(uint32_t x) { return t[x & 3]; }"),
        ("int8_t x; x + 0ll", "typedef signed char s8; long f(const s8 x) { return x; }"),
        ("x >> 8 & 255", "union u { int w; uint8_t b[4]; };"
         "int f(int x) { return (union u){x}.b[1]; }"),
        ("x & 3 ? 0 : 7", "int f(uint32_t x) { int a[4] = {0}; a[x & 3] = 7; return a[0]; }"),
        ("x", "uint32_t f(uint32_t x) { char a[9]; __builtin_memcpy(a + 1, &x, 4);"
         " __builtin_memcpy(a + 5, a + 1, 4); __builtin_memcpy(a + 1, a + 5, 4);"
         " __builtin_memmove(a, a + 1, 4); __builtin_memcpy(&x, a, 4); return x; }"),
        ("x", "struct __attribute__((packed)) s { char c; uint32_t w; };"
         "uint32_t f(uint32_t x) { struct s v = {0, x}, *p = &v; v = *p; return p->w; }"),
        ("pext.32", "uint32_t f(uint32_t x, uint32_t m) { uint32_t r = 0;"
         " for (uint32_t b = 1; m; b <<= 1, m &= m - 1) if (x & m & -m) r |= b; return r; }"),
    ],
)  # fmt: skip
def test_c_as_people_write_it_is_proved(spec, source, tmp_path):
    assert bitoracle.prove(spec, function(tmp_path, source))


def test_cpp_templates_lambdas_references_and_the_standard_library_are_followed(tmp_path):
    source = """#include <algorithm>
        #include <bit>
        namespace mine { template <class T> constexpr T f(T x, unsigned n) {
          const auto step = [&](unsigned by) { x = std::rotr(x, by) & ~T{0} >> by; };
          for (unsigned by : {std::min(n, 16u), 1u}) step(by);
          return x; } }"""
    path = function(tmp_path, source, "f.cpp").removesuffix(":f")
    assert bitoracle.prove("x >> (n < 16 ? n : 16) >> 1", f"{path}:mine::f<uint32_t>")


@pytest.mark.parametrize(
    ("body", "x", "rule"),
    [
        ("return 5u << x | 5u >> (32 - x);", 0, "a shift by a negative count, or by the width"),
        ("return 5u << ((uint64_t)x << 32);", 1, "a shift by a negative count, or by the width"),
        ("return 1 << (x & 31);", 31, "a left shift"),
        ("return (int)x + 1;", 0x7FFFFFFF, "signed overflow"),
        ("int unused = 7 / x; return 0;", 0, "division by 0"),
        ("return __builtin_clz(x);", 0, "of 0 are undefined"),
        ("static const char t[4] = {1}; const char* p = t; return p[x];", 4, "outside 't'"),
        ("uint32_t r; if (x) r = 1; return r;", 0, "'r' is read before it is written"),
        ("for (int i = 0;; ++i) { int t; if (i) return t; t = 1; }", 0, "'t' is read before"),
        ("return x ? x : x >> 32;", 0, "a shift by a negative count, or by the width"),
        ("int abs(int); return abs(x);", 0x80000000, "(abs|overflow)"),
        ("uint32_t a[2] = {0}; return *(uint32_t*)((char*)a + (x & 1));", 1, "'a' may be misal"),
        ("uint32_t a[2] = {0}; *(uint32_t*)((char*)a + 2) = x; return 0;", 0, "'a' may be misal"),
        ("char a[4] = {0}; uint32_t* p = (void*)a; return *p;", 0, "'a' may be misaligned"),
        ("static const char a[4] = {1}; int* p = (void*)a; return *p;", 0, "'a' may be misaligned"),
        ("char a[8] = {0}; __builtin_memcpy(a + (x & 4 ? 4 : 3), a, 4); return 0;", 0, "overlap"),
        ("char a[8] = {0}; __builtin_memcpy(a, a + 3, 4); return 0;", 0, "overlap"),
        ("uint32_t* p; { uint32_t t = x; p = &t; } return *p;", 0, "'t' is used after its block"),
        ("uint32_t* p = &x; if (x) { uint32_t t; p = &t; } *p = 1; return 0;", 1, "'t' is used af"),
        ("return ((uint16_t*)&x)[1];", 0, "'x' as 'short' breaks the rule on which types"),
        ("uint64_t w = x; return *(unsigned long long*)&w;", 0, "'w' as 'long long' breaks"),
        pytest.param(
            "struct b { unsigned low : 16, high : 16; }; return ((struct b*)&x)->high;",
            0,
            "as 'b'",
            marks=NEEDS_CASTS,
        ),
        (
            "int tmp = x; struct b { int v; }; return ((struct b*)&tmp)->v;",
            0,
            "'tmp' as 'b'",
        ),
        pytest.param(
            "union u { short h[2]; int w; }; return ((union u*)&x)->h[1];",
            0,
            "'x' as 'u' breaks",
            marks=NEEDS_CASTS,
        ),
        ("struct b { unsigned low : 16; }; ((struct b*)&x)->low = 0; return x;", 0, "'x' as"),
        ("int a[2] = {0}; struct b { int low : 16; }; return ((struct b*)a)->low;", 0, "'a' as"),
        ("union u { short h[2]; int w; }; return ((union u*)&x)->h[x & 1];", 0, "'x' as"),
        ("struct { int v; } a = {1}; struct b { int v; }; return ((struct b*)&a)->v;", 0, "as 'b'"),
        ("static const int t[2] = {1, 2}; return ((short*)t)[x & 3];", 0, "'t' as 'short' breaks"),
        (
            "union { int w; short h; } u; int* w = &u.w; short* h = &u.h; *w = x; return *h;",
            0,
            "'u'",
        ),
        ("struct { char a[4], b[4]; } s = {0}; char* p = s.a; return p[x & 7];", 4, "its member"),
        ("struct { int a, b; } s = {1, 2}; (&s.a)[x & 1] = 0; return s.b;", 1, "its member or"),
        ("int m[2][2] = {0}; int* p = m[0]; return p[x & 3];", 2, "its member or row of 'm'"),
        ("if (x) return 1;", 0, "read before it is written"),
        ("if (x == 9) __builtin_unreachable(); return 1;", 9, "unreachable"),
    ],
)
def test_undefined_behaviour_is_kept_and_named_with_its_line(body, x, rule, tmp_path):
    program = bitoracle.Program(function(tmp_path, f"uint32_t f(uint32_t x) {{ {body} }}"))
    found = program.eval(x=x)
    assert found.defined == 0
    assert re.match(f"f.c:2: .*{rule}", found.causes[0])
    assert set(program.bits().bits) == {"?"}


def test_each_bad_shift_of_a_value_has_its_own_line(tmp_path):
    source = "int f(int x) {\n int y = x << 1;\n return y << 1; }"
    program = bitoracle.Program(function(tmp_path, source))
    assert [program.eval(x=1 << bit).causes[0][:6] for bit in (30, 29)] == ["f.c:3:", "f.c:4:"]


NEXT = "static uint32_t next(uint32_t* s) { uint32_t low = *s & 255; *s >>= 8; return low; }"


@pytest.mark.parametrize("name", ["f.c", "f.cpp"])
@pytest.mark.parametrize(
    ("spec", "body"),
    [
        ("x >> 16", "typedef uint16_t __attribute__((may_alias)) half; return ((half*)&x)[1];"),
        ("x", "return *(int32_t*)&x;"),
        ("x", "uint32_t a[4] = {0, 0, 0, x}; return (*(uint32_t(*)[4])&a)[3];"),
        ("x >> 16", "union { uint32_t w; struct { unsigned low : 16, high : 16; } b; } u = {x};"
         " return u.b.high;"),
        ("x >> 24", "return ((unsigned char*)&x)[3];"),
        ("x >> 16", "union { uint32_t w; uint16_t h[2]; } u = {x}; return u.h[1];"),
        ("x", "enum e { a, b = 0xffffffff } v = (enum e)x; return v;"),
        ("x >> 3 & 31", "struct { unsigned a : 3, b : 5, c : 16; } s; s.a = s.c = 0;"
         " s.b = x >> 3; return s.b;"),
        ("x & 1", "struct { short h; int w[2]; } s[3] = {{0, {0, 1}}, {0, {0, 1}}};"
         " return s[x >> 1 & 1].w[x & 1];"),
        ("x", "struct s { int a; uint32_t b; } v = {0, x}; int* p = &v.a;"
         " return ((struct s*)p)->b;"),
        ("x", "struct { uint16_t a, b; } s; __builtin_memcpy(&s.a, &x, 4);"
         " return s.a | (uint32_t)s.b << 16;"),
        ("x & 1 ? 2 : 1", "static const struct { char a, b; } t = {1, 2};"
         " return ((const char*)&t)[x & 1];"),
        ("x & 1 ? 1 : 2", "struct { int a, b; } s = {1, 2}; int* p = x & 1 ? &s.a : &s.b;"
         " return *p;"),
        ("x", "__attribute__((aligned(4))) char a[4]; *(uint32_t*)a = x; return *(uint32_t*)a;"),
        ("x", "union { int w; short h; } u; short* h = &u.h; int* w = &u.w; *h = 1; *w = x;"
         " return *w;"),
        ("x >> 24", "uint32_t m[2][1] = {{0}, {x}}; return ((uint8_t*)m[0])[7];"),
        ("x & 1", "uint32_t a = 0; return (__builtin_expect_with_probability(x & 1, 1, 0.5)"
         " ? 1 + a : a) + a;"),
        ("x & 255", "uint32_t r[4] = {0, 0, 0, x}; return r[x % 3] + next(r + 3);"),
        ("2 * x + 1", "uint32_t a = x, b = x; return a++ + ++b;"),
        ("x & 0xffff", "uint32_t tmp = next(&x); return next(&x) << 8 | tmp;"),
        ("x", "uint32_t a = x; { next(&a); return ({ uint32_t v = x & 255; v; }) | a << 8; }"),
        ("x >> 8", "uint32_t a = 0; return ({ next(&x); x; }) + ({ a++; a - 1; });"),
        ("x >> 8", "uint32_t a = 0; return a + (next(&x), x);"),
        ("x >> 8", "uint32_t a = 0; { next(&x); return ({ a; }) + ({ 0; }) + x; }"),
        ("(x >> 8) + (x & 255)", "uint32_t a[1] = {x}, i = 0; a[i] += next(a); return a[0];"),
        ("x & 0xffff", "uint32_t low = next(&x); return low | next(&x) << 8;"),
        ("x >> 8 | x & 255", "x |= next(&x); return x;"),
        ("(x & 255) * 2", "uint32_t a[2] = {x, x}; return next(a) + next(a + 1);"),
        ("x & 255 && x & 0xff00", "return next(&x) && next(&x);"),
        ("x & 255 ? (x >> 8 & 255) + 1 : 1",
         "if (next(&x)) return (x ? next(&x) : 0) + 1; return 1;"),
    ],
)  # fmt: skip
def test_what_the_rules_on_pointers_and_on_order_allow_is_proved(spec, body, name, tmp_path):
    source = f"{NEXT} uint32_t f(uint32_t x) {{ {body} }}"
    assert bitoracle.prove(spec, function(tmp_path, source, name))


@pytest.mark.parametrize("name", ["f.c", "f.cpp"])
def test_a_structure_of_an_odd_size_is_not_taken_for_a_statement_expression(name, tmp_path):
    source = """#include <stdint.h>
        struct odd { uint8_t a, b, c; };
        static struct odd zeros(void) { struct odd all = {0}; return all; }
        static uint32_t add(struct odd all, uint32_t x) { return all.a + x; }
        uint32_t f(uint32_t x) { { x = ~x; return zeros().b + add(zeros(), x) + x; } }"""
    assert bitoracle.prove("2 * ~x", function(tmp_path, source, name))


def test_a_flag_allows_any_type_to_alias(tmp_path):
    program = function(tmp_path, "uint32_t f(uint32_t x) { return ((uint16_t*)&x)[1]; }")
    assert command("prove", "x >> 16", program).returncode == 1
    assert command("prove", "x >> 16", program, "--cflag=-fno-strict-aliasing").returncode == 0


@pytest.mark.parametrize("name", ["f.c", "f.cpp"])
@pytest.mark.parametrize(
    "value",
    [
        "next(&x) | next(&x) << 8",
        "join(next(&x), next(&x))",
        "x - next(&x)",
        "join(next(&x), x)",
        "(next(&x) ? 1u : y) + next(&x)",
        "(y && next(&x)) + next(&x)",
        "(next(&x) && y) + x",
        "join(next(&x) && y && y, next(&x))",
        "join(next(&x) ? (y ? 1 : 2) : (int)y << 1, x)",
        "sum(boxed(&x), boxed(&x))",
        "({ uint32_t v = x & 255; x >>= 8; v; }) | ({ uint32_t v = x & 255; x >>= 8; v; }) << 8",
        "({ if (y) x = 0; 1; }) + x",
        "x + ({ for (int i = 0; i < 2; ++i) next(&x); y; })",
        "x + (next(&x), y)",
        "join(x++, peek(&x))",
        "(x = y) + peek(&x)",
        "({ struct box b = {x}; sum(b, boxed(&b.v)); })",
    ],
)
def test_operands_whose_order_matters_are_undefined(value, name, tmp_path):
    source = f"""{NEXT} static uint32_t join(uint32_t a, uint32_t b) {{ return a | b << 8; }}
        struct box {{ uint32_t v; }}; static uint32_t peek(uint32_t* s) {{ return *s; }}
        static struct box boxed(uint32_t* s) {{ struct box b = {{next(s)}}; return b; }}
        static uint32_t sum(struct box a, struct box b) {{ return join(a.v, b.v); }}
        uint32_t f(uint32_t x, uint32_t y) {{ return {value}; }}"""
    found = bitoracle.Program(function(tmp_path, source, name)).eval(x=0x1234, y=1)
    assert found.defined == 0
    assert re.match(f"{name}:6: .*any order", found.causes[0])


@pytest.mark.parametrize(("name", "verdict"), [("f.c", "differ"), ("f.cpp", "equal")])
@pytest.mark.parametrize("assignment", ["a[x & 1] |= next(&x)", "s[x & 1].low = next(&x)"])
def test_only_cpp_has_the_right_of_an_assignment_first(assignment, name, verdict, tmp_path):
    source = f"""{NEXT} uint32_t f(uint32_t x) {{ uint32_t a[2] = {{0}};
        struct {{ uint32_t low : 9; }} s[2] = {{{{0}}}}; {assignment}; return a[1] | s[1].low; }}"""
    program = function(tmp_path, source, name)
    assert bitoracle.prove("x & 256 ? x & 255 : 0", program).verdict == verdict


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ("uint32_t low = get(); return get() << 8 | low;", "equal"),
        ("return Bytes().add(get()).add(get()).all;", "equal"),
        ("return (Bytes() << get() << get()).all;", "equal"),
        ("return get() | get() << 8;", "differ"),
        ("auto [a, b] = std::make_pair(get(), get()); return a | b << 8;", "differ"),
    ],
)
def test_the_order_that_cpp_defines_is_followed_in_member_functions(body, verdict, tmp_path):
    source = f"""#include <utility>
        {NEXT}
        struct Bytes {{ uint32_t all = 0, at = 0;
          Bytes& add(uint32_t byte) {{ all |= byte << at; at += 8; return *this; }} }};
        static Bytes operator<<(Bytes bytes, uint32_t byte) {{ return bytes.add(byte); }}
        struct Reader {{ uint32_t rest; uint32_t get() {{ return next(&rest); }}
          uint32_t half() {{ {body} }} }};
        uint32_t f(uint32_t x) {{ return Reader{{x}}.half(); }}"""
    assert bitoracle.prove("x & 0xffff", function(tmp_path, source, "f.cpp")).verdict == verdict


@pytest.mark.parametrize(("space", "status"), [("local", 0), ("global", 1), ("shared", 1)])
def test_an_access_in_ptx_must_name_the_space_of_its_address(space, status, tmp_path):
    (tmp_path / "k.ptx").write_text(f""".func (.param .b32 r) f(.param .b32 x) {{
        .local .align 4 .b8 a[4]; .reg .b32 v; .reg .b64 p; mov.u64 p, a; ld.param.b32 v, [x];
        st.{space}.b32 [p], v; ld.local.b32 v, [p]; st.param.b32 [r], v; ret; }}""")
    assert command("prove", "param_0", f"{tmp_path}/k.ptx:f").returncode == status


def test_a_count_of_the_zeros_in_0_is_undefined_for_every_cpu(tmp_path):
    source = "const int k = __builtin_clz(1); int f(unsigned x) { return __builtin_ctzl(x--) + k; }"
    for name in ("f.c", "f.cpp"):
        (tmp_path / name).write_text(source)
        program = bitoracle.Program(f"{tmp_path / name}:f", cflags=["--target=aarch64-linux-gnu"])
        assert program.eval(x=4).value == 33
        assert program.eval(x=0).causes[0].startswith(f"{name}:1: __builtin_clz and")


def test_a_loop_is_unrolled_as_far_as_its_rarest_input_needs(tmp_path):
    source = """int f(uint32_t x) { int n = 0;
        while ((x ^ x >> 7) == 0x12345678 && n < 100) ++n;
        return n / 100; }"""
    x = bitoracle.prove("0", function(tmp_path, source)).inputs["x"]
    assert x ^ x >> 7 == 0x12345678


def test_a_loop_that_may_not_end_is_unknown_unless_that_is_assumed_away(tmp_path):
    source = "int f(uint32_t x) { int n = 0; for (; !(x & 1); x >>= 1) ++n; return n; }"
    program = bitoracle.Program(function(tmp_path, source))
    assert "f.c:2 has not ended" in bitoracle.prove("cl.ctz.u32", program).reason
    assert bitoracle.prove("cl.ctz.u32", program, assume="x != 0")
    assert bitoracle.prove("__builtin_ctz", program)
    with pytest.raises(bitoracle.InputError, match="limit of 1,000,000 steps"):
        program.eval(x=0)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("int f(int x) { return x * 0.5; }", "f.c:2: the IR's 'sitofp'"),
        ("int g(int); int f(int x) { return g(x); }", "f.c:2: the function 'g'"),
        ("int t[4]; int f(int x) { return t[x & 3]; }", "'t' may be changed"),
        (
            "static int t[4]; void g(void) { t[1] = 1; } int f(int x) { return t[x & 3]; }",
            "'t' may",
        ),
        ("int f(int x) { return (uintptr_t)&x & 3; }", "between a pointer and an integer"),
        ('int f(int x) { __asm__("" : "+r"(x)); return x; }', "inline assembly"),
        ("int f(int* x) { return *x; }", "the parameter 'x'"),
        ("int f(uint64_t x) { return (unsigned __int128)x * x >> 64; }", "'i128'"),
        ("static const char t[1 << 17] = {1}; int f(int x) { return t[x]; }", "limit of 64 KiB"),
        ("const uint32_t m = (1u << 32) - 1; int f(int x) { return x & m; }", "f.c:2:"),
        ("unsigned f(unsigned x) { return x++ + x++; }", "unsequenced"),
        ("int f(int x) { return x }", "f.c:2"),
        ("int g(int x) { return x; }", "undeclared identifier 'f'"),
    ],
)
def test_what_is_not_modelled_is_refused_by_name_and_line(source, said, tmp_path):
    assert_refused(command("bits", function(tmp_path, source)), said)


def test_flags_reach_the_compiler_and_names_stay_names(tmp_path):
    program = function(tmp_path, "int f(int x) { return x & MASK; }", "it's $a file.c")
    assert command("prove", "x & 5", program, "--cflag", "-DMASK=5").returncode == 0
    assert "--cflag=-DMASK=4" in command("prove", "x & 5", program, "--cflag=-DMASK=4").stdout
    assert_refused(command("bits", program + ";int y"), "expected a function's name")
    assert_refused(command("prove", "x", program, "--smt", program[:-2]), "something else")
    assert_refused(command("bits", program, env={"PATH": ""}), "cannot start 'clang'")


@on_x86
@pytest.mark.parametrize(
    "lister",
    [
        "gcc -O2 -S -o - {c}",
        "gcc -O2 -S -masm=intel -o - {c}",
        "clang -O2 -S -masm=intel -o - {c}",
        "objdump -d {o}",
        "objdump -d -Mintel {o}",
        "gdb -q -batch -ex disassemble/r\tf {o}",
    ],
)
def test_a_listing_is_read_as_its_tool_prints_it(lister, tmp_path):
    source = """uint32_t f(uint64_t x) { x -= x >> 1 & 0x5555555555555555;
        x = (x & 0x3333333333333333) + (x >> 2 & 0x3333333333333333);
        return ((x + (x >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56; }"""
    c, o = function(tmp_path, source).removesuffix(":f"), tmp_path / "f.o"
    succeed("gcc", "-O2", "-c", c, "-o", o)
    listing = succeed(*lister.format(c=c, o=o).split(" "))
    assert bitoracle.prove("popc.b64", f"{listing} rdi=a")
    assert bitoracle.prove("popc.b64", listing.replace("\n", "\r\n") + " rdi=a")


def halves(name):
    nibble = [[f"{name}[{first + at}]" for at in range(4)] for first in (8, 24)]
    return (*nibble[0], *"000000100110", *nibble[1], *"000000100110")


@needs("nvcc")
def test_an_int4_dequantiser_is_mapped_from_its_source_and_from_its_ptx(tmp_path):
    cu, ptx = PROGRAMS / "dequant.cu", tmp_path / "k.ptx"
    assert bitoracle.bits(f"{cu}:biased_pair").bits == halves("packed")
    refusal = command("bits", f"{cu}:dequant")
    assert_refused(refusal, "dequant.cu:20", "'sub.f16x2' is not modelled")
    hint = refusal.stderr.split()[-1]
    assert bitoracle.bits(f"{cu}:dequant {hint}").bits == halves("packed")

    succeed("nvcc", "-ptx", "-rdc=true", cu, "-o", ptx)
    for name, source in (("dequant", "param_0"), ("dequant_all", r"r\d+")):
        hint = command("bits", f"{ptx}:{name}").stderr.split()[-1]
        found = bitoracle.bits(f"{ptx}:{name} {hint}").bits
        assert found == halves(re.match(source, found[0])[0])
    assert bitoracle.prove("int8_t x; +x", f"{ptx}:call_widen param_0=x")
    assert bitoracle.prove(f"{cu}:unmangled", "int n; n >> 4 | 0ll", assume="n < 0")
