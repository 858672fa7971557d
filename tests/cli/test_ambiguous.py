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
    "second",
    [
        "bswap eax",
        "sar eax, 16",
        "XOR EAX, EAX",
        "ret",
        "retq",
        "ret 8",
        "cdq",
        "not eax",
        "setc al",
        "push 5",
        "jnz .L3",
        "call puts@PLT",
        "mov total, eax",
        "inc dword ptr [rdi + 4]",
        "rep movsb",
        "next: shr eax, 1",
        "rorx eax, eax, 3",
        "cvtsi2ss xmm0, eax",
        "incl 4(%rax,%rbx)",
        "clz.b32 %r1, %r2",
        "__popc(x)",
    ],
)
def test_a_second_instruction_is_not_taken_for_a_comment(second):
    assert_refused(
        bitoracle("eval", f"bswap eax; {second} eax=0x11223344"), f"'{second}'", "second"
    )


@pytest.mark.parametrize(
    ("line", "dropped"),
    [
        ("bswap eax eax=1; bswap eax", "bswap eax"),
        ("bswap eax; eax=1; ret", "ret"),
        ("bswap eax eax=1 ret", "ret"),
        ("bswap eax eax=1 -> 0x1000000; ret", "ret"),
        ("bswap eax ; swap ; bswap eax ; and back eax=1", "bswap eax"),
        ("bswap eax; ret # done eax=1", "ret"),
        ("bswap %eax; ret eax=1", "ret"),
        ("bswap eax\nbswap eax eax=1", "bswap eax"),
        ("bswap eax ; swap\r\nfrob eax eax=1", "frob eax"),
        ("bswap %eax # swap\nbswap %eax eax=1", "bswap %eax"),
        ("bsr eax, [rbx] inc eax mem=1", "inc eax"),
        ("bt $1, (%rbx) ret mem=1", "ret"),
        ("brev.b32 a, a; // first\nbrev.b32 a, a; a=1", "brev.b32 a, a"),
        ("x = __brev(x); // first\n__brev(x); x=1", "__brev(x)"),
        ("clz.b32 1 # first\nclz.b32 2", "clz.b32 2"),
        ("clz.b32 1 # first\n-> 5", "-> 5"),
    ],
)
def test_no_instruction_is_dropped_wherever_it_stands(line, dropped):
    assert_refused(bitoracle("eval", line), f"'{dropped}", "only one")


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
