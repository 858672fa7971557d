import itertools
import re

import pytest
from harness import assert_refused, bitoracle, json_lines

INPUTS = {"a": 0xF0, "b": 0xCC, "c": 0xAA}


def solve(*words):
    [answer] = json_lines(bitoracle("solve", "--json", *words))
    return answer


def test_bytes_give_a_selector_and_lines_to_paste():
    selector, ptx, cuda = bitoracle("solve", "prmt", "a3", "a2", "b1", "b0").stdout.splitlines()
    assert selector == "0x3254"
    for line in (ptx, cuda):
        [answer] = json_lines(bitoracle("eval", "--json", line, "a=0xa3a2a1a0 b=0xb3b2b1b0"))
        assert answer["value"] == "0xa3a2b1b0"


def test_a_sign_is_beyond_byte_perm():
    wanted = "sign(a3), sign(B0), a0, b3"
    assert "__byte_perm cannot" in bitoracle("solve", "prmt", wanted).stdout
    solution = solve("prmt", wanted)
    assert solution["cuda"] is None
    [answer] = json_lines(bitoracle("eval", "--json", solution["ptx"], "a=0x80000011 b=0x2200007f"))
    assert answer["value"] == "0xff001122"


@pytest.mark.parametrize("selector", ["0x123", "0x4567", "0x89ab", "0xcdef"])
def test_a_selector_gives_the_bytes_that_give_it(selector):
    assert solve("prmt", *solve("prmt", selector)["bytes"])["selector"] == selector


def test_answers_come_first():
    assert bitoracle("solve", "prmt", "0x3254").stdout.startswith("a3 a2 b1 b0\n")
    assert bitoracle("solve", "lop3", "(a & b) | c").stdout.startswith("0xea\n")
    assert bitoracle("solve", "lop3", "0x3c").stdout.startswith("a ^ b\n")


@pytest.mark.parametrize(
    ("expression", "table"),
    [
        ("a | b & c", "0xf8"),
        ("a ^ b | c", "0xbe"),
        ("!a && ~B", "0x3"),
        ("a ? b : c", "0xca"),
        ("a == b", "0xc3"),
        ("a ^ 1", "0xf"),
        ("0xf0 & 0xcc & ~0xaa", "0x40"),
    ],
)
def test_operators_work_bit_by_bit_with_the_precedence_of_c(expression, table):
    assert solve("lop3", expression)["table"] == table


def fewest_operators():
    """Relaxes all pairs until nothing improves, which is not how the command searches."""
    cost = dict.fromkeys([0, *INPUTS.values()], 0)
    while True:
        before = dict(cost)
        for x, y in itertools.combinations_with_replacement(before, 2):
            both = before[x] + before[y] + 1
            for table, size in (
                (x & y, both),
                (x | y, both),
                (x ^ y, both),
                (x ^ 255, before[x] + 1),
            ):
                cost[table] = min(cost.get(table, size), size)
        if cost == before:
            return cost


def test_every_table_has_a_shortest_expression_that_gives_it_back():
    # The truth table of --explain names the expression, so one process finds all 256.
    lines = "".join(f"lop3.b32 0, 0, 0, {table}\n" for table in range(256))
    drawn = bitoracle("eval", "--explain", "-", input=lines).stdout
    expressions = re.findall(r"^ table +0x\w\w is (.*)$", drawn, re.M)
    assert len(expressions) == 256
    fewest = fewest_operators()
    for table, expression in enumerate(expressions):
        assert eval(expression, {}, INPUTS) & 0xFF == table
        assert len(re.findall("[~&|^]", expression)) == fewest[table]
    for table in range(0, 256, 15):
        assert bitoracle("solve", "lop3", expressions[table]).stdout.endswith(f" {table:#04x};\n")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["prmt", "a3", "a2", "b1"], "4 bytes, not 3"),
        (["prmt", "a4", "a2", "b1", "b0"], "'a4'"),
        (["prmt", "sign(a3 a2 b1 b0"], "sign(BYTE)"),
        (["prmt", "0x100000000"], "does not fit"),
        (["lop3", "256"], "does not fit"),
        (["lop3", "a & d"], "'d'"),
        (["lop3", "a + b"], "'+'"),
        (["lop3", "a & 2"], "0 or 1"),
        (["lop3", "(a & b"], "')'"),
        (["lop3", "~" * 100 + "a"], "limit of 64"),
        (["lop3"], "WANTED"),
        (["bfe", "1"], "prmt,lop3"),
    ],
)
def test_a_bad_question_is_refused(words, message):
    assert_refused(bitoracle("solve", *words), message)


def test_a_selector_without_0x_is_told_how_it_was_read():
    assert "0123 was read as octal" in bitoracle("solve", "prmt", "0123").stdout
    assert "3210 was read as decimal" in bitoracle("solve", "prmt", "3210").stdout
