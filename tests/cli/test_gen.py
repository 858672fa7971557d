import hashlib
import json

import pytest
from harness import assert_refused, bitoracle, json_lines


def test_check_reads_back_every_form_under_the_profile_that_it_was_made_for():
    words = ["gen", "--count", "20", "--profile", "amd-zen3"]
    answers = [{**case, **case["expected"]} for case in json_lines(bitoracle(*words, "--json"))]
    results = [
        bitoracle("check", "--json", "-", input=text)
        for text in (bitoracle(*words).stdout, "\n".join(map(json.dumps, answers)))
    ]
    assert [result.returncode for result in results] == [0, 0]
    assert results[0].stdout == results[1].stdout
    rows = json_lines(results[0], "form")
    assert len(rows) == len(bitoracle("list").stdout.splitlines())
    assert {(row["cases"], row["bits_undefined"]) for row in rows} == {(20, 0)}


def operands_of(form, *options):
    lines = bitoracle("gen", form, *options).stdout.splitlines()
    return [
        [int(word.rstrip(","), 16) for word in line.split(" ->")[0].split()[1:] if "=" not in word]
        for line in lines
        if not line.startswith("#")
    ]


def test_the_constants_that_people_use_come_first():
    assert [c for _, _, c in operands_of("prmt.b32", "--count", "2")] == [0x5410, 0x7632]
    assert operands_of("bfe.s32", "--count", "1")[0][1:] == [8, 8]
    masks = {mask for _, mask in operands_of("pext.64", "--count", "10")}
    assert {0x5555555555555555, 0x0101010101010101} < masks


def test_default_vectors_have_every_field_with_both_signs():
    signs = {
        (pos, length, a >> (pos + length - 1) & 1)
        for a, pos, length in operands_of("bfe.s32")
        if length > 0 and pos + length <= 32
    }
    assert len(signs) == 2 * 528


def test_default_vectors_reach_every_entry_of_a_table_of_bytes():
    assert {a >> 56 for [a] in operands_of("clz.b64") if a & (2**56 - 1) == 0} == set(range(256))


def test_a_small_count_says_what_it_left_out():
    result = bitoracle("gen", "prmt.b32", "--count", "3")
    assert result.returncode == 0
    assert "65,533 of the 65,536 in-range values of c" in result.stderr
    assert bitoracle("gen", "clz.b32").stderr == ""
    assert bitoracle("gen", "clz.b32", "--count", "9000").stderr == ""


def test_a_program_can_put_in_its_own_results():
    cases = json_lines(bitoracle("gen", "lzcnt.64", "--json"))

    def status_with(lzcnt):
        lines = [
            json.dumps({**case, "value": lzcnt(int(case["operands"][0], 16))}) for case in cases
        ]
        return bitoracle("check", "--no-flags", "-", input="\n".join(lines)).returncode

    assert status_with(lambda x: 64 - x.bit_length()) == 0
    assert status_with(lambda x: 64 - (x | 1).bit_length()) == 1


def test_null_means_absent_and_padding_does_not_matter():
    case = {"form": " CLZ.B32", "operands": ["1 "], "value": 31, "profile": None, "flags": None}
    assert bitoracle("check", "-", input=json.dumps(case)).returncode == 0


def test_a_wrong_predicate_in_json_is_caught():
    [case] = json_lines(bitoracle("eval", "--json", "shfl.sync.up.b32 %laneid, 1, 0, -1"))
    case["lanes"][0]["predicate"] = True
    assert "the predicate" in bitoracle("check", "-", input=json.dumps(case)).stdout


def test_a_seed_gives_the_same_bytes_with_every_compiler_and_cpu():
    # This pins stability, not truth: other tests hold the values against hardware.
    forms = ["bfi.b64", "fns", "prmt.b32", "shfl.sync.idx.b32", "shld.16", "bextr.32", "pdep.64"]
    vectors = bitoracle("gen", *forms, "--seed", "42", "--count", "500").stdout
    assert hashlib.sha256(vectors.encode()).hexdigest()[:16] == "2e497526b9c4c9b5"
    assert (
        vectors.splitlines()[3:]
        != bitoracle("gen", *forms, "--count", "500").stdout.splitlines()[3:]
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"form": "clz.b32", ', "valid JSON"),
        ('[{"form": "clz.b32", "operands": [1], "value": 31}]', "no list around them"),
        ('{"operands": [1], "value": 31}', 'no "form"'),
        ('{"form": "clz.b32", "operands": [1]}', 'no "value"'),
        ('{"form": "clz.b32", "operands": [1, 2], "value": 31}', "takes 1 operand"),
        ('{"form": "clz.b64", "operands": [1.8e19], "value": 0}', "hex string or an integer"),
        ('{"form": "clz.b32", "operands": ["1 -> 31 #"], "value": 0}', "not a number"),
        ('{"form": "clz.b32", "operands": [4294967296], "value": 0}', "does not fit"),
        ('{"form": "clz.b32", "operands": [1], "dest": 5, "value": 31}', "takes no dest"),
        ('{"form": "%laneid", "operands": [], "lanes": [{"value": 0}]}', "32 entries"),
        ('{"form": "clz.b32", "operands": [' + "[" * 9999 + "]" * 9999 + "]}", "limit of 256"),
    ],
    ids=range(11),
)
def test_a_bad_json_line_gets_one_message(line, message):
    assert_refused(bitoracle("check", "-", input=line), "<stdin>:1", message)
