"""Text that could be read in two ways, or in part. It is refused, and its neighbours are not."""

import pytest
from harness import assert_refused, bitoracle, json_lines


def answer(line, *options):
    result = bitoracle("eval", "--json", *options, line)
    assert result.returncode == 0, result.stderr
    [only] = json_lines(result)
    return only


@pytest.mark.parametrize(
    ("line", "readings"),
    [
        ("clz.b32 00000010", "0x10 for hex, 10 for decimal or 0x8 for octal"),
        ("clz.b32 00000089", "0x89 for hex or 89 for decimal"),
        ("clz.b64 0000000080000000", "0x80000000 for hex or +80000000 for decimal"),
        ("clz.b64 80000000`00000000", "0x8000000000000000 for hex"),
        ("clz.b32 1 -> 00000031", "0x31 for hex, 31 for decimal or 0x19 for octal"),
        ("bsr.32 1 flags=00000246", "0x246 for hex"),
        ("bsr eax, ebx ebx=1 eflags=00000246", "0x246 for hex, 246 for decimal or 0xa6 for octal"),
        ("bsr eax, ebx ebx=80000000", "0x80000000 for hex or +80000000 for decimal"),
        ("bsr rax, rbx rbx=00000001`00000000", "0x100000000 for hex"),
        ("bsr rax, rbx ; note rbx=00000000`00000010", "0x10 for hex"),
        ("bsr rax, rbx rbx=00007ff6`00000000", "hex needs 0x in front, and no backtick"),
        ("bsr eax, [rbx] mem=00000100", "0x100 for hex"),
        ("bsr ax, bx bx=0100", "0x100 for hex, 100 for decimal or 0x40 for octal"),
        ("rol eax, 010 eax=1", "0x10 for hex, 10 for decimal or 0x8 for octal"),
        ("rol eax, -010 eax=1", "-0x10 for hex, -10 for decimal or -0x8 for octal"),
        ("clz.b32 %r1, %r2; r2=00000010", "0x10 for hex"),
        ("clz.b32 %r1, %r2; r2=80000000", "0x80000000 for hex"),
        ("clz.b32 %r1, %r2; r2={" + "00000010 " * 32 + "}", "0x10 for hex"),
    ],
    ids=lambda value: value[:40],
)
def test_bare_hex_is_refused_with_its_readings(line, readings):
    assert_refused(bitoracle("eval", line), readings)


def test_bare_hex_is_refused_by_check_and_solve():
    assert_refused(bitoracle("check", "-", input="clz.b32 00000010 -> 28"), "0x10 for hex")
    assert_refused(bitoracle("solve", "lop3", "00000110"), "0x110 for hex")
    assert_refused(bitoracle("solve", "prmt", "00003210"), "0x3210 for hex")


@pytest.mark.parametrize(
    ("line", "last_operand"),
    [
        ("clz.b32 00000007", 7),
        ("clz.b32 00000009", 9),
        ("clz.b32 00000000", 0),
        ("clz.b32 0123", 0o123),
        ("clz.b32 0b101010", 42),
        ("clz.b32 80000000", 80_000_000),
        ("clz.b64 1000000000000000", 10**15),
        ("clz.b32 %r1, 00000010;", 8),
        ("clz.b32 %r1, 80000000;", 80_000_000),
        ("clz.b32 %r1, %r2; r2=0123", 0o123),
        ("__clz(00000010)", 8),
        ("rol $010, %eax eax=1", 8),
        ("rol eax, 010h eax=1", 16),
        ("rol eax, 09 eax=1", 9),
        ("bsr eax, ebx ebx=+80000000", 80_000_000),
        ("bsr eax, ebx ebx=80000000h", 0x80000000),
        ("bsr eax, ebx ebx=1000", 1000),
        ("bsr rax, rbx rbx=00000000`00000001", 1),
    ],
)
def test_a_number_with_one_reading_keeps_it(line, last_operand):
    assert answer(line)["operands"][-1] == hex(last_operand)


def test_an_option_takes_eight_decimal_digits():
    def cases(seed):
        return json_lines(bitoracle("gen", "--json", "--count", 999, "--seed", seed, "pext.64"))

    assert cases("10000000") == cases(hex(10_000_000)) != cases("0x10000000")


@pytest.mark.parametrize(
    ("second", "value"),
    [
        ("bswap eax", 0x11223344),
        ("sar eax, 16", 0x4433),
        ("XOR EAX, EAX", 0),
        ("cdq", 0),
        ("not eax", 0xBBCCDDEE),
        ("next: shr eax, 1", 0x22199108),
        ("rorx eax, eax, 4", 0x14433221),
    ],
)
@pytest.mark.parametrize("between", ["; ", "\n", " ; swap\r\n", " # swap\n"])
def test_a_second_instruction_is_run(between, second, value):
    assert answer(f"bswap eax{between}{second} eax=0x11223344")["value"] == hex(value)


@pytest.mark.parametrize(
    "second",
    [
        "push 5",
        "jnz .L3",
        "call puts@PLT",
        "mov total, eax",
        "inc dword ptr [rdi + 4]",
        "rep movsb",
        "cvtsi2ss xmm0, eax",
        "incl 4(%rax,%rbx)",
        "clz.b32 %r1, %r2",
        "__popc(x)",
    ],
)
def test_a_second_instruction_that_is_not_modelled_is_not_taken_for_a_comment(second):
    assert_refused(bitoracle("eval", f"bswap eax; {second} eax=0x11223344"), f"'{second}'")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("bswap eax eax=1; bswap eax", "must follow the last instruction"),
        ("bswap eax; eax=1; ret", "must follow the last instruction"),
        ("bswap eax eax=1 ret", "must follow the last instruction"),
        ("bswap eax eax=1 -> 0x1000000; ret", "must follow the last instruction"),
        ("bswap eax ; swap it ; bswap eax ; and back eax=1", "'bswap eax' stands in a comment"),
        ("bswap eax ; not eax\nbswap eax eax=1", "'not eax' stands in a comment"),
        ("bswap eax ; swap\r\nfrob eax eax=1", "line 2, 'frob eax'"),
        ("not eax; bswap eax; bsawp eax eax=1", "'bsawp eax' does not read as"),
        ("bsr eax, [rbx] inc eax mem=1", "'inc eax"),
        ("bt $1, (%rbx) ret mem=1", "'ret"),
        ("x >>= 1, n = __popc(x) x=1", "'x >>= 1"),
        ("clz.b32 1 # first\nclz.b32 2", "'clz.b32 2"),
        ("clz.b32 1 # first\n-> 5", "'-> 5"),
    ],
)
def test_no_instruction_is_dropped_wherever_it_stands(line, said):
    assert_refused(bitoracle("eval", line), said)


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("brev.b32 a, a; // first\nbrev.b32 a, a; a=1", 1),
        ("x = __brev(x); // first\n__brev(x); x=1", 1),
        ("x == __popc(y) x=2 y=7", 0),
        ("x <= __popc(y) x=2 y=7", 1),
        ("__popc(x) + __popc(y) x=1 y=7", 4),
    ],
)
def test_a_call_or_a_form_is_not_read_without_what_surrounds_it(line, value):
    assert answer(line)["value"] == hex(value)


@pytest.mark.parametrize(
    "comment",
    [
        "; the top bit",
        "; result in eax",
        "; clobbers eax",
        "; uses eax, ebx",
        "; and then the low byte",
        "; not zero",
        "; now eax, reversed",
        "; test",
        "; bit 5",
        "; bswap reverses eax",
        "; first eax, then the rest",
        "; call this twice",
        "; see table [3], (or not",
        "; big endian; as on the wire",
        ";;",
        "# bswap eax",
        "// swap; ret",
        "; swap\n",
        "# swap\r\n",
    ],
)
def test_prose_stays_a_comment(comment):
    assert answer(f"bswap eax {comment} eax=0x11223344")["value"] == "0x44332211"


def test_one_instruction_may_span_lines():
    assert answer("int n =\n __funnelshift_r(0x10,\n 0, 4);\n")["value"] == "0x1"
    assert answer("clz.b32 1 # one\n# two\n")["value"] == "0x1f"


@pytest.mark.parametrize(
    ("argument", "token"),
    [
        ("--x", "--"),
        ("++x", "++"),
        ("x--", "--"),
        ("x--1", "--"),
        ("x+++x", "++"),
        ("0xe+x", "0xe+"),
    ],
)
def test_one_token_of_cpp_is_not_read_as_two(argument, token):
    assert_refused(bitoracle("eval", f"__popc({argument}) x=8"), f"in C++, '{token}'")


@pytest.mark.parametrize(
    ("line", "operand"),
    [
        ("__popc(- -x) x=8", 8),
        ("__popc(x - -1) x=8", 9),
        ("__popc(x+-1) x=8", 7),
        ("__popc(0xe + x) x=8", 22),
        ("__popc(e+1) e=8", 9),
    ],
)
def test_signs_that_cpp_keeps_apart_are_read(line, operand):
    assert answer(line)["operands"] == [hex(operand)]


@pytest.mark.parametrize(
    ("line", "asked"),
    [
        ("__popc(~x >> 4) x=1", "'x'; give it as x=(int)1, x=1u, x=(long long)1 or x=1ull"),
        ("__popc(x >> 4) x=0x80000000", "'x'"),
        ("__popc(x >> 4) x=-1", "'x'"),
        ("__popcll(~x) x=1", "'x'"),
        ("__popcll(x << 40) x=1", "'x'"),
        ("__popcll(x * x) x=0x10000", "'x'"),
        ("__popcll(x >> 4) x=0x8000000000000000", "as x=(long long)0x8000000000000000 or"),
        ("__popc(x - 2 < 0) x=1", "'x'"),
        ("__popc(n | ~x >> n) n=4 x=1", "'x'"),
        ("__funnelshift_l(x, x >> 4, 0) x=0x80000000", "'x'"),
        ("cuda::bit_fns(x, 20) x=0xf0", "x=(uint8_t)0xf0"),
        ("__popc(x) x=80000000", "0x80000000 for hex"),
        ("__popc(x) x=(int)00000010", "0x10 for hex"),
        ("__popc(x) x=(float)1", "an integer type"),
        ("__popc(x << 64) x=1", "shift count"),
    ],
)
def test_a_type_that_changes_the_answer_is_asked_for(line, asked):
    assert_refused(bitoracle("eval", line), asked)


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("__popc(~x >> 4) x=1u", 28),
        ("__popc(~x >> 4) x=(int)1", 32),
        ("__popc(~x >> 4); // note x=(unsigned int) 1", 28),
        ("__popc(~(unsigned)x >> n) x=1 n=4", 28),
        ("__popcll(~x) x=1ll", 63),
        ("__popcll(~x >> 4) x=1ull", 60),
        ("__popcll(x) x=(int)0x80000000", 33),
        ("__popcll(x) x=0xffffffff", 32),
        ("__popcll(x) x=-0x80000000", 33),
        ("__popcll(x | 1) x=0xffffffffffffffff", 64),
        ("__popc(~x) x=1", 31),
        ("__popc(x << 4) x=0xf000000f", 4),
        ("__ffs(~x >> 4) x=1", 1),
        ("__popcll(-x + x) x=1", 0),
        ("cuda::bit_fns(x, 1) x=0xf0", 5),
    ],
)
def test_a_type_is_not_asked_for_when_given_or_without_effect(line, value):
    assert answer(line)["value"] == hex(value)


def test_many_variables_are_settled_or_refused_in_bounded_time():
    names = [f"v{n}" for n in range(2000)]
    values = " ".join(f"{name}={1 << n % 20}" for n, name in enumerate(names))
    assert answer(f"__popc({'|'.join(names)}) {values}")["value"] == hex(20)
    assert_refused(bitoracle("eval", f"__popc(~({'|'.join(names)}) >> 4) {values}"), "v0=1u")
