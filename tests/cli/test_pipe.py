"""`gen | PROGRAM | check -` passes only if the program answered every case."""

import json
import random
import re

import pytest
from harness import assert_refused, bitoracle, json_lines

SHUFFLE = "shfl.sync.bfly.b32"


def vectors(*words):
    return json_lines(bitoracle("gen", "--json", "--count", "40", *words))


def check(cases, *options, tail=""):
    text = "".join(json.dumps(case) + "\n" for case in cases) + tail
    return bitoracle("check", *options, "-", input=text)


def summary(cases, *options):
    return json_lines(check(cases, "--json", *options), "summary")[0]


def answered(case):
    """blsi and blsr on 64 bits, from the manual."""
    source = int(case["operands"][0], 16)
    isolates = case["form"] == "blsi.64"
    value = source & -source if isolates else source & (source - 1)
    flags = ((source != 0) == isolates) | (value == 0) << 6 | (value >> 63) << 7
    return {**case, "value": hex(value), "flags": hex(flags)}


def without(case, *keys):
    return {key: value for key, value in case.items() if key not in keys}


@pytest.fixture(scope="module")
def asked():
    return vectors("blsi.64", "blsr.64")


@pytest.fixture
def answers(asked):
    return [answered(case) for case in asked]


def test_cases_are_numbered_over_the_whole_run_and_keep_the_answer_apart(asked):
    assert [(case["id"], case["of"]) for case in asked] == [(id, 80) for id in range(1, 81)]
    assert " ".join(asked[0]) == "id of form operands dest flags_in profile seal expected"
    assert list(asked[0]["expected"]) == ["value", "defined", "flags", "flags_defined"]


def test_a_program_that_answers_every_case_passes_in_any_order(answers):
    assert check(answers).returncode == 0
    random.Random(1).shuffle(answers)
    assert check(answers).returncode == 0
    assert check(answers + answers).returncode == 0
    assert check([without(case, "id", "of", "expected") for case in answers]).returncode == 0


def test_a_run_may_be_split_over_files(answers, tmp_path):
    for name, part in (("even", answers[::2]), ("odd", answers[1::2]), ("empty", [])):
        (tmp_path / name).write_text("".join(json.dumps(case) + "\n" for case in part))
    assert bitoracle("check", "even", "odd", cwd=tmp_path).returncode == 0
    assert bitoracle("check", "even", cwd=tmp_path).returncode == 3
    assert bitoracle("check", "even", "odd", "empty", cwd=tmp_path).returncode == 3


def test_an_echo_answers_nothing(asked, answers):
    assert check(asked).returncode == 3
    assert summary(asked)["unanswered"] == 80
    assert check(answers[:-1] + asked[-1:]).returncode == 3
    assert check(vectors(SHUFFLE)).returncode == 3


def test_expected_is_never_read(answers):
    assert check([{**case, "expected": {"value": "junk"}} for case in answers]).returncode == 0


@pytest.mark.parametrize(
    ("kept", "named"),
    [(slice(50), "id 51 to 80"), (slice(40, None), "id 1 to 40"), (slice(0, None, 2), "id 2, 4,")],
)
def test_cases_that_do_not_come_back_are_named(answers, kept, named):
    result = check(answers[kept])
    assert result.returncode == 3
    assert named in result.stderr
    assert summary(answers[kept])["missing"] == 80 - len(answers[kept])


def test_a_crash_in_the_middle_of_a_line_is_incomplete(answers):
    assert check(answers[:50], tail=json.dumps(answers[50])[:70]).returncode == 3


def test_a_mismatch_outranks_what_is_missing(answers):
    assert check([{**answers[0], "value": "0x5"}]).returncode == 1


def test_one_answer_cannot_stand_in_for_another(answers):
    assert_refused(check(answers[:79] + answers[:1]), "<stdin>:80", "case 1 of 80 came twice")
    assert_refused(check([{**answers[0], "id": 81}]), "from 1 to 80")
    assert_refused(check([without(answers[0], "of")]), '"id" and "of"')
    assert_refused(check([without(answers[0], "id")]), '"id" and "of"')


def test_a_program_cannot_answer_an_easier_question(asked):
    wide = next(case for case in asked if len(case["operands"][0]) > 10)
    cut = answered({**wide, "operands": ["0x" + wide["operands"][0][-8:]]})
    assert_refused(check([cut]), "not the case that was asked")
    [case, *_] = vectors("blsi.64", "--profile", "amd-zen3")
    assert_refused(check([without(answered(case), "profile")]), "profile changed")


def test_text_vectors_owe_their_flags_and_the_bits_of_the_profile():
    text = bitoracle("gen", "bt.32", "--count", "5").stdout
    values = re.sub(r"(-> \S+) .*", r"\1", text)
    assert bitoracle("check", "-", input=values).returncode == 3
    assert bitoracle("check", "--no-flags", "-", input=values).returncode == 0
    assert bitoracle("check", "--profile", "amd-zen3", "-", input=text).returncode == 3


def test_unsupported_cases_are_counted_by_form(asked, answers):
    cases = [{**case, "unsupported": "no BMI1"} for case in asked[:40]] + answers[40:]
    result = check(cases)
    assert result.returncode == 3
    assert "blsi.64: 40 of 40 cases are unsupported: 'no BMI1'" in result.stdout
    rows = json_lines(check(cases, "--json"), "form")
    assert [row["unsupported"] for row in rows] == [40, 0]


def test_missing_flags_must_be_excused(answers):
    values = [without(case, "flags") for case in answers]
    assert check(values).returncode == 3
    assert check(answers[1:] + values[:1]).returncode == 3
    assert check(values, "--no-flags").returncode == 0
    assert check([{**case, "flags": "0x8d5"} for case in answers], "--no-flags").returncode == 1


@pytest.mark.parametrize("mask", [{"defined": "0xff"}, {"flags_defined": "0x40"}])
def test_a_program_cannot_mask_out_defined_bits(answers, mask):
    assert check(answers[1:] + [{**answers[0], **mask}]).returncode == 3


def test_another_profile_judges_the_bits_that_it_adds(answers):
    # Zen 3 sets PF by the result, and these answers never set it.
    even = sum((int(case["value"], 16) & 0xFF).bit_count() % 2 == 0 for case in answers)
    assert summary(answers, "--profile", "amd-zen3")["mismatches"] == even > 0


def test_a_warp_is_answered_by_filling_in_its_lanes():
    cases = vectors(SHUFFLE)[:32]
    for id, case in enumerate(cases, 1):
        case.update(id=id, of=32)
        data, delta, groups, _ = case["operands"]
        assert groups == "0x1f"
        for lane, result in enumerate(case["lanes"]):
            result.update(value=data[lane ^ int(delta, 16)], predicate=True)
    assert check(cases).returncode == 0
    del cases[5]["lanes"][9]["predicate"]
    assert (check(cases).returncode, check(cases, "--no-flags").returncode) == (3, 0)
    del cases[5]["lanes"][9]["value"]
    assert check(cases, "--no-flags").returncode == 3
    cases[5]["lanes"][9]["pred"] = True
    assert_refused(check(cases), '"predicate"')


@pytest.mark.parametrize(
    "key", ["eflags", "rflags", "flag", "Flags", "flags_out", "result", "Value", "flagsIn"]
)
@pytest.mark.parametrize("dropped", [(), ("id", "of")])
def test_a_near_miss_of_a_key_is_refused(answers, key, dropped):
    assert_refused(check([{**without(answers[0], *dropped), key: "0x0"}]), f"'{key}'", "did you")


def test_a_writers_own_keys_are_ignored(answers):
    own = {"id": "first", "note": {"value": 1}, "time": 0.5, "valid": True, "line": 7}
    assert check([{**without(answers[0], "of"), **own}]).returncode == 0
    assert check([{**without(answers[0], "of"), "id": 2**64}]).returncode == 0


@pytest.mark.parametrize("more", ['"value": 0', '"value": null', '"v\\u0061lue": 0'])
def test_a_key_that_stands_twice_is_refused(more):
    line = f'{{{more}, "form": "clz.b32", "operands": [1], "value": 31}}'
    assert_refused(bitoracle("check", "-", input=line), "twice")


def test_a_string_of_bare_digits_is_not_taken_for_decimal():
    case = {"form": "clz.b32", "operands": ["80000000"], "value": 0}
    assert_refused(check([case]), "0x80000000", "decimal")
    assert check([{**case, "operands": [80000000], "value": 5}]).returncode == 0


def test_a_text_file_that_lost_cases_or_its_end_is_incomplete():
    text = bitoracle("gen", "blsi", "blsr", "--count", "5").stdout
    lines = text.splitlines(keepends=True)

    def status(text, command="check"):
        return bitoracle(command, "-", input=text).returncode

    assert status(text) == status(text.rstrip()) == status(text + text) == 0
    assert status("".join(line for line in lines if "blsi" not in line)) == 3
    assert status("".join(lines[:9]) + text) == status("".join(lines[:9]), "eval") == 3
    last_case = len(text) - len(lines[-1]) - len(lines[-2])
    assert {status(text[:end]) for end in range(last_case, len(text) - 1, 3)} == {3}


def test_a_file_joined_to_ours_does_not_get_its_profile():
    ours = bitoracle("gen", "bswap.16", "--count", "5", "--profile", "amd-zen3").stdout
    result = bitoracle("check", "-", input=ours + "bswap.16 0x11223344 -> 0x11224433\n")
    assert result.returncode == 0
    assert "6 cases, 0 mismatches, 1 not judged" in result.stdout
