"""Pasted lines, diagrams, solvers, vectors and descriptions, from Python."""

import io
import itertools
import json
import re

import bitoracle
import numpy as np
import pytest
from harness import ROOT
from harness import bitoracle as command


def test_a_pasted_line_gives_values_rules_and_the_commands_text():
    line = "bfe.s32 %r1, %r2, 28, 8; r2=0xdeadbeef"
    answer = bitoracle.answer(line)
    assert (answer.form, answer.value, answer.defined) == ("bfe.s32", 0xFFFFFFFD, 0xFFFFFFFF)
    assert [rule.name for rule in answer.rules] == ["past-the-top"]
    assert f"{answer}\n" == command("eval", line).stdout
    assert bitoracle.answer("lzcntw %r9w, %r10w r9=1").value == 15
    assert bitoracle.answer("__byte_perm(0x44332211, 0, 0x0123)").value == 0x11223344


def test_the_example_in_the_docs_holds():
    [code] = re.findall(
        r"^```python\n(.*?)^```", (ROOT / "docs/python.md").read_text(), re.M | re.S
    )
    assert "assert " in code
    exec(code, {})


def test_a_warp_has_a_value_in_each_lane():
    answer = bitoracle.answer("shfl.sync.bfly.b32 %laneid, 1, 31, -1")
    assert list(answer.value) == [lane ^ 1 for lane in range(32)]
    assert list(answer.flags) == [1] * 32


def test_a_claim_is_judged_only_where_it_can_be():
    lines = ["clz.b32 1", "clz.b32 1 -> 31", "clz.b32 1 -> 30", "fns.b32 1, 32, 1 -> 0"]
    assert [bitoracle.answer(line).conforms for line in lines] == [None, True, False, None]
    assert [bool(bitoracle.answer(line)) for line in lines] == [True, True, False, False]


def test_the_profile_in_effect_and_the_rules_of_an_alias_are_named():
    assert bitoracle.answer("rol eax, 3 eax=1", profile="intel-skylake").profile == "portable"
    answer = bitoracle.answer("lzcnt.32 1", profile="x86-no-lzcnt")
    assert answer.value == 0
    assert [rule.name for rule in answer.rules][:2] == ["runs-as-bit-scan", "undefined-flags"]
    assert answer.rules[1].text.startswith("Only ZF")


def test_a_diagram_is_the_commands_and_has_colour_only_if_asked():
    line = "prmt.b32 0x11223344, 0, 0x0123"
    assert bitoracle.explain(line) + "\n" == command("eval", "--explain", line).stdout
    assert "\x1b[" in bitoracle.explain(line, colour=True)


def test_the_solvers_go_both_ways():
    assert bitoracle.solve_prmt("a0 a1 a2 a3").selector == 0x0123
    assert bitoracle.solve_prmt(0x8123).bytes == ("sign(a0)", "a1", "a2", "a3")
    assert bitoracle.solve_prmt(0x8123).cuda is None
    assert bitoracle.solve_lop3("(a & b) | c").table == (0xF0 & 0xCC) | 0xAA
    assert bitoracle.solve_lop3(np.uint8(0xF0 ^ 0xCC)).expression == "a ^ b"


@pytest.mark.parametrize(
    "call",
    [
        lambda: bitoracle.answer("bfe.u32 1"),
        lambda: bitoracle.eval("bfe.u32 1, 2, 3"),
        lambda: bitoracle.explain("clz.b32 1", profile="zen"),
        lambda: bitoracle.solve_prmt("a0 a1"),
        lambda: bitoracle.solve_lop3(256),
        lambda: bitoracle.vectors("bf"),
        lambda: bitoracle.vectors("bfe", count=0),
        lambda: bitoracle.check_vectors(["clz.b32 1"]),
    ],
)
def test_bad_input_raises_at_once(call):
    with pytest.raises(bitoracle.InputError):
        call()


def test_a_wrong_type_is_named():
    with pytest.raises(TypeError, match="a mapping or a line, not NoneType"):
        bitoracle.check_vectors([None])
    with pytest.raises(TypeError, match="each form must be a string, not list"):
        bitoracle.vectors(["popc"])


def answered(function):
    for case in bitoracle.vectors("popc.b32"):
        yield {**case, "value": function(int(case["operands"][0], 16))}


def test_vectors_are_the_commands_and_come_lazily():
    printed = command("gen", "bsr.16", "--json", "--seed", "5", "--profile", "amd-zen3").stdout
    made = bitoracle.vectors("bsr.16", seed=5, profile="amd-zen3")
    assert list(made) == [json.loads(line) for line in printed.splitlines()]
    assert next(bitoracle.vectors("bfe", count=10**12))["of"] == 4 * 10**12
    with pytest.warns(UserWarning, match="leaves out"):
        bitoracle.vectors("bfe.u32", count=3)


def test_right_answers_pass_and_one_wrong_bit_does_not():
    report = bitoracle.check_vectors(answered(lambda x: np.uint8(x.bit_count())))
    assert report and report.bits_compared == 32 * report.cases >= 32 * 4096
    report = bitoracle.check_vectors(answered(lambda x: x.bit_count() ^ (x == 0xDEADBEEF)))
    assert not report and report.mismatches > 0
    assert report.records[0]["case"] == "popc.b32 0xdeadbeef -> 0x19"


def test_nothing_an_echo_and_half_do_not_pass():
    half = itertools.islice(answered(int.bit_count), 2000)
    for answers in ([], bitoracle.vectors("popc.b32"), half):
        report = bitoracle.check_vectors(answers)
        assert not report and report.incomplete and report.mismatches == 0


def test_text_and_files_are_read_as_check_reads_them():
    text = "# profile: nvidia\r\nbfe.u64 0xff, 256, 8 -> 0\r\n\r\nclz.b32 1 -> 31"
    for answers in (text, text.splitlines(), io.StringIO(text), io.BytesIO(text.encode())):
        assert bitoracle.check_vectors(answers).bits_compared == 96
    assert not bitoracle.check_vectors(text, profile="ptx-manual")


def test_a_file_of_ours_that_stops_in_a_number_is_incomplete_and_not_wrong():
    text = "# bitoracle expects 2 cases\nclz.b32 1 -> 31\nclz.b32 2 -> 3"
    for answers in (text, io.StringIO(text)):
        report = bitoracle.check_vectors(answers)
        assert not report and report.incomplete and report.mismatches == 0


def test_an_error_in_the_users_generator_comes_through():
    with pytest.raises(ZeroDivisionError):
        bitoracle.check_vectors(answered(lambda x: 1 // x))


def test_a_form_has_its_rules_flags_and_evidence():
    form = bitoracle.info("bsr.32")
    assert dict(form.flags)["ZF"] == 0x40
    [kept, parity] = next(rule for rule in form.rules if rule.name == "undefined-flags").behaviours
    assert "amd-zen3" in kept.profiles and "intel-skylake" in parity.profiles
    assert {"proved", "sampled"} <= {each.strength for each in form.evidence}
    assert {"portable", "nvidia"} <= set(bitoracle.profiles())


def test_the_expression_of_every_table_gives_it_back():
    for table in range(256):
        assert bitoracle.solve_lop3(bitoracle.solve_lop3(table).expression).table == table
