"""Real spellings in `eval`. Each is held against the case line that it must mean."""

import json
import os
import pty
import subprocess

import pytest
from harness import COMMAND, assert_refused, bitoracle, json_lines

LANES = "{" + " ".join(str(3 * lane) for lane in range(32)) + "}"

MEANINGS = {
    "ptx": [
        ("bfe.u32 %r1, %r2, 8, 8; r2=0xdeadbeef", "bfe.u32 0xdeadbeef, 8, 8"),
        ("\tbfe.u32 \t%r1, %r2, 0123, 8U; %r2=-1 // note", "bfe.u32 0xffffffff, 83, 8"),
        ("bfi.b32 d,a,b,8,4; // len=4 bits a=1 b=2", "bfi.b32 1, 2, 8, 4"),
        ("clz.b32 d, /* x=1 */ a a = 7 # was a=8", "clz.b32 7"),
        ("$L__BB0_2: @!%p1 popc.b64 %r1, %rd1; p1=0, rd1=7", "popc.b64 7"),
        ("{ szext.wrap.s32 %r2, %r2, WARP_SZ - 1; } r2=5", "szext.wrap.s32 5, 31"),
        ("lop3.b32 d, a, b, c, (0xF0 & 0xCC) | 0xAA; a=1 b=2 c=3", "lop3.b32 1, 2, 3, 0xea"),
        ("lop3.b32 d, 1, 2, 3, ~(0xf0 & 0xcc);", "lop3.b32 1, 2, 3, 0x3f"),
        ("shl.b32 d, 2 >= 1, 1 == 1 ? 4 : 5;", "shl.b32 1, 4"),
        ("popc.b32 %r1, %lanemask_lt;", "popc.b32 %lanemask_lt"),
        (
            f"shfl.sync.up.b32 %r1|%p1, %r2, %r3, 0, -1; r2={LANES} r3=%laneid",
            f"shfl.sync.up.b32 {LANES}, %laneid, 0, -1",
        ),
    ],
    "intel": [
        ("bsr eax, ebx rbx=0x100", "bsr.32 0x100"),
        ("BSR EAX, EBX ; the top bit EBX=0FFh", "bsr.32 0xff"),
        ("bsr eax, ebx; rbx=1; eflags=0x246 ; note", "bsr.32 1 flags=0x246"),
        ("bsr rax, rbx ebx=5", "bsr.64 5"),
        (
            "lzcnt ax, ax rax=0x1122334455660100",
            "lzcnt.16 0x1122334455660100 dest=0x1122334455660100",
        ),
        ("popcnt ax, bx bh=1 bl=2", "popcnt.16 0x102"),
        ("rol ecx, cl rcx=0x1204", "rol.32 0x1204, 4"),
        ("ror r8w, 0Ch r8=0x1234", "ror.16 0x1234, 12"),
        ("shld rax, rdx, 9 rax=1 rdx=2", "shld.64 1, 2, 9"),
        ("andn eax, ebx, DWORD PTR [rdi+rsi*8] rbx=1 mem=3", "andn.32 1, 3"),
        ("bextr rax, [rdi], rcx mem=-1 rcx=0x804", "bextr.64 -1, 0x804"),
        ("bt word ptr [rdi], 19 mem=8", "bt.16 8, 19 encoding=mem+imm"),
    ],
    "att": [
        ("lzcntw %r9w, %r10w r9=1 %r10=-1", "lzcnt.16 1 dest=-1"),
        ("roll %eax rax=1", "rol.32 1, 1"),
        ("shrdq %rdx, %rax rax=1 rdx=2 cl=3", "shrd.64 1, 2, 3"),
        ("btl $3, %eax rax=8", "bt.32 8, 3"),
        ("pdep -0x8(%rbp,%rax,4), %rsi, %rax rsi=1 mem=2", "pdep.64 1, 2"),
        ("rep bsfl %edi, %eax rdi=0", "tzcnt.32 0"),
        ("rep; bsr %edi, %eax rdi=0", "lzcnt.32 0"),
    ],
    "listings": [
        (" 132:\t0f c8                \tbswap  %eax rax=1", "bswap.32 1"),
        (" 302:\tf3 0f bc 05 00 00 00 \ttzcnt  0x0(%rip),%eax  # 30a <f+0xa> mem=4", "tzcnt.32 4"),
        ("=> 0x555555555131 <main+8>:\tbsr    eax,edi $rdi=2", "bsr.32 2"),
        ("   0x01 <__a<int>::operator->()+4>:\t0f bd c7\tbsr %edi,%eax rdi=2", "bsr.32 2"),
        ("0000000000000004 <f+0x4> cs cs bsr %ecx,%eax rcx=2", "bsr.32 2"),
    ],
    "cuda": [
        ("__byte_perm(0x44332211, 0, 0x0123)", "cuda.byte_perm 0x44332211, 0, 0x123"),
        ("int n = __fns(m, 31, -2); // second m=0xf0", "fns.b32 0xf0, 31, -2"),
        ("__ffs(1 << 31)", "cuda.ffs 0x80000000"),
        ("__ffsll(1ull << 40)", "cuda.ffsll 0x10000000000"),
        ("__clz(0)", "clz.b32 0"),
        ("__clzll(x >> 4) x=0x100", "clz.b64 0x10"),
        ("__popc(0xffff'0000u)", "popc.b32 0xffff0000"),
        ("__popcll(~0u)", "popc.b64 0xffffffff"),
        ("__popcll(~0)", "popc.b64 0xffffffffffffffff"),
        ("__brev((unsigned char)0x1ff)", "brev.b32 0xff"),
        ("__brevll(1)", "brev.b64 1"),
        ("__funnelshift_rc(1, 2, 40)", "shf.r.clamp.b32 1, 2, 40"),
        ("cuda::bit_fns(0xf0u, 1)", "cuda.bit_fns.u32 0xf0, 1"),
        ("::cuda::bit_fns(0xf0ull, 1)", "cuda.bit_fns.u64 0xf0, 1"),
        ("cuda::bit_fns(uint8_t{0xf0}, 1)", "cuda.bit_fns.u8 0xf0, 1"),
        ("cuda::bit_fns<std::uint16_t>(0xf0, 1)", "cuda.bit_fns.u16 0xf0, 1"),
    ],
}


def answers(lines, *options):
    result = bitoracle("eval", "--json", *options, "-", input="\n".join(lines))
    assert result.returncode == 0, result.stderr
    return json_lines(result)


@pytest.mark.parametrize("language", MEANINGS)
def test_a_spelling_means_its_case_line(language):
    pasted, plain = zip(*MEANINGS[language], strict=True)
    for line, answer, expected in zip(pasted, answers(pasted), answers(plain), strict=True):
        answer.pop("destination", None)
        if "encoding" not in expected:
            answer.pop("encoding", None)
        assert answer == expected, line


def test_operands_are_echoed_as_they_were_read():
    text = bitoracle("eval", "prmt.b32 %r1, %r2, 0, 0123; r2=0x44332211").stdout
    assert "%r2 = 0x44332211\n" in text
    assert "0123 = 0x53 (0123 is octal)\n" in text
    assert "writes  %r1\n" in text


def test_a_false_guard_keeps_the_destination():
    line = "@%p1 brev.b32 %r1, %r2; r2=1"
    kept, blank, run = answers([f"{line} p1=0 r1=7", f"{line} p1=0", f"{line} p1=1 r1=7"])
    assert (kept["value"], kept["executed"], blank["value"]) == ("0x7", False, "0x0")
    assert run["value"] == "0x80000000"
    # The first line can be pasted back, so it must not claim the kept value as a result.
    assert bitoracle("eval", f"{line} p1=0").stdout.startswith("brev.b32 0x1\n")


def test_intel_does_not_fill_in_the_flags_of_an_immediate():
    profile = "intel-skylake"
    for line in ("rol eax, {} rax=1 cl=3", "shld eax, ebx, {} rax=1 rbx=2 cl=3"):
        by_cl, by_immediate = answers([line.format("cl"), line.format(3)], "--profile", profile)
        [portable] = answers([line.format(3)])
        assert by_cl["flags_defined"] == "0x8d5"
        assert by_immediate["flags_defined"] == portable["flags_defined"] != "0x8d5"


@pytest.mark.parametrize(
    ("line", "operand"),
    [("bt eax, 5 eax=1", "an immediate"), ("bsr eax, [rbx] mem=4", "a memory operand")],
)
def test_an_unmeasured_encoding_names_portable_and_says_why(line, operand):
    profile = "intel-skylake"
    [answer] = answers([line], "--profile", profile)
    assert profile in answer.pop("profile_note")
    assert [answer] == answers([line])
    text = bitoracle("eval", "--explain", "--profile", profile, line).stdout
    why = f"{profile} was not measured with {operand}\n"
    assert f" profile portable, because {why}" in text
    assert f"   {profile:<15}as portable" in text
    assert "not portable" not in text


def test_check_judges_an_immediate_by_the_profile_that_eval_applied():
    [answer] = answers(["rol eax, 5 eax=1"], "--profile", "intel-skylake")
    # OF is undefined after a rotate by 5, so either value conforms.
    for overflow in (0, 0x800):
        claim = {**answer, "flags": hex(overflow), "flags_defined": "0x801"}
        assert bitoracle("check", "-", input=json.dumps(claim)).returncode == 0


def test_lzcnt_of_memory_still_runs_as_bsr_without_the_feature():
    line = "lzcnt eax, [rbx] mem=0x100"
    [answer] = answers([line], "--profile", "x86-no-lzcnt")
    assert (answer["profile"], answer["value"]) == ("x86-no-lzcnt", "0x8")
    text = bitoracle("eval", "--explain", "--profile", "x86-no-lzcnt", line).stdout
    assert " profile x86-no-lzcnt\n" in text
    assert "x86-no-lzcnt   0x0000000000000008" in text
    assert "this CPU runs bsr" in text


def test_a_claim_after_a_pasted_line_is_judged():
    assert bitoracle("eval", "bsr eax, ebx rbx=0x100 -> 8").returncode == 0
    assert bitoracle("eval", "bsr eax, ebx rbx=0x100 -> 9").returncode == 1


def test_a_memory_operand_survives_as_an_argument_of_its_own():
    [answer] = json_lines(bitoracle("eval", "--json", "bsr", "rax,", "[rbx]", "rbx=1", "mem=4"))
    assert answer["value"] == "0x2"


def test_check_reads_only_case_lines():
    assert_refused(bitoracle("check", "-", input="bsr eax, ebx rbx=1 -> 0"), "unknown form")


@pytest.mark.parametrize(
    ("line", "parts"),
    [
        ("bfe.u32 %r1, %r2, 8, 8;", ["'%r2' is read", "r2=0x"]),
        ("@%p1 clz.b32 d, 1;", ["'%p1' is read"]),
        ("@p clz.b32 d, 1; p=2", ["0 or 1"]),
        ("bfe.u32 %r1, 8, 8;", ["takes 4 operands (d, a, pos, len)"]),
        ("clz.b32 %r1;", ["takes 2 operands (d, a)"]),
        ("  11:\t78 56 34 12 ", ["bytes but no instruction"]),
        ("sad.s32 %r1, %r2, 1, 2; r2=1", ["'sad.s32'"]),
        ("clz.b32 d, a; a=1 a=2", ["twice"]),
        ("clz.b32 d, a; a=0x100000000", ["does not fit"]),
        ("clz.b32 d, 1 << 32;", ["does not fit"]),
        ("clz.b32 d|p, 1;", ["no predicate"]),
        ("lop3.b32 d, 1, 2, 3, t; t=1", ["must be a constant"]),
        ("clz.b32 d, 1 / 0;", ["divides by 0"]),
        ("clz.b32 d, " + "(" * 65 + "1" + ")" * 65, ["limit of 64"]),
        ("bsr eax, ebx", ["'ebx' is read", "rbx=0x"]),
        ("bswap eax", ["'eax' is read"]),
        ("bsr eax, ebx bx=1", ["only a part"]),
        ("bsr eax, ebx rbx=1 bl=2", ["contradicts"]),
        ("bsr eax, ebx ebx=0x100000000", ["does not fit"]),
        ("bsr eax, ebx rbx=1 rxb=2", ["'rxb'"]),
        ("bsr eax, rbx rbx=1", ["'rbx' has 64 bits"]),
        ("bsrw %ebx, %eax rbx=1", ["32 bits"]),
        ("bsrl ebx, eax rbx=1", ["AT&T"]),
        ("bsr eax, 5", ["needs a register"]),
        ("bsr eax, [rbx] rbx=1", ["mem=0x"]),
        ("lock btsl $3, %eax eax=1", ["memory destination"]),
        ("bt [rax], ecx mem=1 rcx=32", ["mem+4="]),
        ("rol eax, bl rax=1 rbx=1", ["cl or an immediate"]),
        ("rol eax, 256 rax=1", ["does not fit"]),
        ("bsr al, bl rbx=1", ["'bsr.8'"]),
        ("mulx %rsi, %rdi, %rax rdi=1", ["'mulx' is not in the table"]),
        ("__sad(1, 2, 3)", ["'__sad'"]),
        ("__popc(x)", ["'x' is read"]),
        ("__popc(1, 2)", ["takes 1 operand"]),
        ("bsr 0x100", ["did you mean bsr.16"]),
        ("bfe.u32 deadbeef, 8, 8", ["hex needs 0x"]),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_line_is_refused_with_its_cause(line, parts):
    assert_refused(bitoracle("eval", line), *parts)


def test_nesting_up_to_the_limit_is_read():
    assert answers(["popc.b32 d, " + "(" * 64 + "7" + ")" * 64])[0]["value"] == "0x3"


def test_a_terminal_survives_a_bad_line():
    ours, theirs = pty.openpty()
    os.write(ours, b"bsr eax, ebx\n// a comment\nbsr eax, ebx rbx=4\n\x04")
    result = bitoracle("eval", "--json", "-", stdin=theirs)
    os.close(ours)
    os.close(theirs)
    assert_refused(result, "<stdin>:1", "'ebx'")
    assert [answer["value"] for answer in json_lines(result)] == ["0x2"]


def test_a_pipe_gets_each_answer_before_the_next_question():
    words = [COMMAND, "eval", "--json", "-"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for line, value in ((b"bsr eax, ebx rbx=8\n", b'"0x3"'), (b"__popc(3)\n", b'"0x2"')):
            process.stdin.write(line)
            process.stdin.flush()
            assert b'"value":' + value in process.stdout.readline()
    assert process.returncode == 0
