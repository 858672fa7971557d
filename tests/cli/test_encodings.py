"""Encodings in case lines, pasted lines and JSON. Right values come from the manual and a CPU."""

import json

import pytest
from harness import assert_refused, bitoracle, form_names, json_lines


def answer(line, *words):
    result = bitoracle("eval", "--json", *words, line)
    assert result.returncode == 0, result.stderr
    return json_lines(result)[0]


# Mistakes that real projects made.
@pytest.mark.parametrize(
    ("line", "value", "flags", "among"),
    [
        ("sar al, 1 al=0x84", 0xC2, 0, 0x801),
        ("shl eax, cl rax=0xdead00000005 cl=32", 5, 0, 0x8D5),
        ("rcr ax, cl ax=3 cl=33", 1, 1, 1),
        ("rcl al, cl al=0x81 cl=9 flags=1", 0x81, 1, 1),
        ("rcl al, cl al=0x81 cl=9 flags=0", 0x81, 0, 1),
        ("rol byte ptr [rax], 11 mem=0x40", 2, 0, 1),
        ("bt dword ptr [rsi], ecx ecx=35 mem=0x40 mem+4=8", 8, 1, 1),
        ("bswap eax eax=0x400000", 0x4000, 0, 0x8D5),
        ("sar eax, 16 eax=0x4000", 0, 0x40, 0x40),
        ("00000015  andn ecx, r8d, r10d r8d=0xc r10d=0x3c", 0x30, 0, 0x8C1),
        ("bts dword ptr [rsi], ebx ebx=32 mem+4=0", 1, 0, 1),
        ("shl ah, cl ah=1 cl=1", 0x200, 0, 0x4),
        ("rcl al, cl al=0x40 cl=33", 0x80, 0x800, 0x801),
        ("lzcnt eax, eax eax=0", 32, 1, 1),
        ("rcl eax, cl eax=0x40000000 cl=1", 0x80000000, 0x800, 0x801),
        ("rcl rax, cl rax=0 cl=0 flags=1", 0, 1, 1),
        ("rol eax, cl eax=0x80000000 cl=33", 1, 0x801, 0x801),
        ("shld ax, bx, cl ax=1 bx=0 cl=16", 0, 1, 1),
        ("ror ax, cl ax=0x8000 cl=16", 0x8000, 1, 1),
    ],
)
def test_each_reported_case_has_its_right_value(line, value, flags, among):
    found = answer(line)
    assert int(found["value"], 16) == value
    assert int(found["flags_defined"], 16) & among == among
    assert int(found["flags"], 16) & among == flags


@pytest.mark.parametrize(
    ("line", "encoding", "value", "destination"),
    [
        ("sal eax, cl eax=1 cl=4", None, "0x10", "rax"),
        ("sall $4, %eax eax=1", "imm", "0x10", "rax"),
        ("shr %r9b r9=0x1234", "one", "0x121a", "r9"),
        ("shl ch, cl rcx=0x110203", "high", "0x111003", "rcx"),
        ("shl cl, cl rcx=0x1103", None, "0x1118", "rcx"),
        ("sarw 8(%rsp) mem=0x8000", "mem+one", "0xc000", "mem"),
        ("lock btsq %rax, (%rdi) rax=-1 mem-8=0", "mem", "0x8000000000000000", "mem-8"),
        ("shr    DWORD PTR ds:0x601040,1 mem=2", "mem+one", "0x1", "mem"),
        ("btr word ptr [rdi], 17 mem=3", "mem+imm", "0x1", "mem"),
        ("btc word ptr [rdi], ax ; flip it rax=0x10011 mem+2=3", "mem", "0x1", "mem+2"),
        ("rorx eax, [rdi], 8 mem=0x11223344", "mem+imm", "0x44112233", "rax"),
        ("sarx rax, rbx, rcx rbx=-8 rcx=66", None, "0xfffffffffffffffe", "rax"),
        ("movbe ax, [rdi] mem=0x1122 rax=-1", None, "0xffffffffffff2211", "rax"),
        ("movbe [rdi], eax rax=0x9911223344", "store", "0x44332211", "mem"),
    ],
)
def test_a_pasted_line_names_its_encoding_and_reads_back(line, encoding, value, destination):
    found = answer(line)
    assert (found.get("encoding"), found["value"], found["destination"]) == (
        encoding,
        value,
        destination,
    )
    headline = bitoracle("eval", "--explain", line).stdout.splitlines()[0]
    case = bitoracle("eval", line).stdout.splitlines()[0]
    assert case.startswith(headline)
    assert answer(case)["value"] == value
    assert bitoracle("check", "-", input=f"{case}\n{json.dumps(found)}\n").returncode == 0


@pytest.mark.parametrize(
    ("profile", "line", "in_effect"),
    [
        ("intel-skylake", "rol.32 1, 5", "intel-skylake"),
        ("intel-skylake", "rol.8 1, 5 encoding=high", "intel-skylake"),
        ("intel-skylake", "rol.32 1, 5 encoding=imm", "portable"),
        ("intel-skylake", "rol.32 1, 5 encoding=mem", "portable"),
        ("amd-zen5", "rol.32 1, 5 encoding=mem+imm", "amd-zen5"),
        ("amd-zen5", "bsr.32 1 encoding=mem", "amd-zen5"),
        ("amd-zen3", "bsr.32 1 encoding=MEM", "amd-zen3"),
    ],
)
def test_a_chip_speaks_only_for_the_encodings_that_it_was_measured_with(profile, line, in_effect):
    found = answer(line, "--profile", profile)
    assert (found["profile"], found["flags_defined"] == "0x8d5") == (
        in_effect,
        in_effect == profile,
    )
    claims = "".join(f"{line} -> {found['value']} flags={of}/0x800\n" for of in (0, 0x800))
    assert bitoracle("check", "--profile", profile, "-", input=claims).returncode == (
        in_effect == profile
    )


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("shl.32 1, 2 encoding=one", "the count of shl.32 is 1, not 0x2"),
        ("shl.32 1, 256 encoding=imm", "one byte"),
        ("shl.32 1, 1 encoding=high", "choose reg, imm, one, mem, mem+imm or mem+one"),
        ("clz.b32 1 encoding=reg", "has no encoding 'reg'"),
        ("shl.8 1, 1 encoding=mem -> 0x100", "8 bits"),
        ("bt dword ptr [rsi], ecx ecx=-1 mem=0", "give their value as mem-4="),
        ("rorx eax, ebx, cl ebx=1 cl=1", "needs an immediate"),
        ("movbe eax, ebx ebx=1", "one register and one memory operand"),
        ("movbe [rax], dword ptr [rbx] mem=1", "one register and one memory operand"),
        ("lock shl dword ptr [rax], 1 mem=1", "lock is valid only"),
    ],
)
def test_what_cannot_be_encoded_is_refused(line, words):
    assert_refused(bitoracle("eval", line), words)


def test_sal_is_another_name_for_shl():
    assert answer("SAL.8 1, 1") == answer("shl.8 1, 1")
    assert form_names("sal") == form_names("shl.8", "shl.16", "shl.32", "sal.64")


def test_the_carry_is_drawn_where_it_enters():
    text = bitoracle("eval", "--explain", "rcl ah, 3 ah=0x81 flags=1").stdout
    assert " result  00001110\n         ^^^^^c==\n" in text
    assert "c the incoming carry" in text


# bts dword ptr [rsi], ebx
BEFORE = {
    "rbx": "0x20",
    "rsi": "0x10000ff8",
    "rflags": "0x41",
    "memory": {"0x10000ff8": "0011223344556677"},
}
AFTER = {**BEFORE, "rflags": "0x40", "memory": {"0x10000ff8": "0011223345556677"}}


def check_whole(after, **keys):
    case = {"id": 1, "of": 1, "form": "bts.32", "bytes": "0fab1e", "before": BEFORE, "after": after}
    return bitoracle("check", "--json", "-", input=json.dumps({**case, **keys}) + "\n")


@pytest.mark.parametrize(
    ("changes", "status", "faults"),
    [
        ({}, 0, []),
        (
            {"rbx": 32, "rip": 3, "memory": {"0x10000FF8": "00 11 22 33", "268439548": "45556677"}},
            0,
            [],
        ),
        ({"rflags": "0x41"}, 1, ["CF"]),
        ({"rbx": "0x0"}, 1, ["other-register"]),
        ({"memory": {"0x10000ff8": "0111223344556677"}}, 1, ["value", "other-memory"]),
        ({"rsi": None}, 3, []),
        ({"rflags": None}, 3, []),
        ({"memory": {"0x10000ffc": "45556677"}}, 3, []),
    ],
)
def test_a_whole_instruction_is_judged_from_its_bytes_and_states(changes, status, faults):
    result = check_whole({**AFTER, **changes})
    assert (result.returncode, [each["what"] for each in json_lines(result, "fault")]) == (
        status,
        faults,
    )


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"bytes": "0fab1e90"}, "are no instruction"),
        ({"bytes": "0fab1"}, "two hex digits"),
        ({"bytes": "0fb31e"}, "are btr.32"),
        ({"before": {**BEFORE, "rsi": None}}, "has no rsi"),
        ({"before": {**BEFORE, "rbx": "0x40"}}, "no byte at 0x10001000"),
        ({"seal": "0x1"}, "not the case that was asked"),
    ],
)
def test_a_whole_instruction_that_cannot_be_judged_is_refused(keys, words):
    assert_refused(check_whole(AFTER, **keys), words)


def test_a_copy_of_the_expected_answer_is_never_read():
    asked = bitoracle("gen", "--machine-code", "shl", "--count", "50").stdout
    assert {case["form"] for case in map(json.loads, asked.splitlines())} == {
        f"shl.{n}" for n in (8, 16, 32, 64)
    }
    assert bitoracle("check", "-", input=asked).returncode == 3
