"""Random programs, against gcc's and the CPU's own run of them.

BITORACLE_SEED picks other programs, and BITORACLE_SCALE multiplies their number.
"""

import os
import random
import re
from collections import Counter

import bitoracle
import harness
import native_c
import pytest
import random_expressions
import random_functions
import random_x86
from harness import json_lines, needs, on_x86, succeed

SEED = int(os.environ.get("BITORACLE_SEED", "1"))
SCALE = float(os.environ.get("BITORACLE_SCALE", "1"))
ALL_64 = (1 << 64) - 1

pytestmark = [needs("gcc"), needs("g++")]
each_syntax = pytest.mark.parametrize(
    "syntax", ["intel", pytest.param("att", marks=needs("objdump"))]
)


def scaled(count):
    return max(1, round(count * SCALE))


@pytest.fixture
def rng():
    print(f"BITORACLE_SEED={SEED} BITORACLE_SCALE={SCALE}")
    return random.Random(SEED)


def test_an_expression_has_the_value_type_and_undefined_cases_that_cpp_gives_it(rng, tmp_path):
    expressions = [random_expressions.expression(rng) for _ in range(scaled(800))]
    native = random_expressions.NativeExpressions(tmp_path, expressions)
    seen = Counter()
    for each in expressions:
        program = bitoracle.Program(str(each))
        for _ in range(16):
            values = {
                name: native_c.edgy(rng, native_c.TYPES[kind]) for name, kind in each.inputs.items()
            }
            result, right = program.eval(**values), native.eval(each, values)
            assert (result.value, result.defined, result.width) == right, f"{each} at {values}"
            seen["defined" if result.defined else "undefined"] += 1
    assert seen["defined"] > scaled(8000) and seen["undefined"] > scaled(1000), seen


def assert_functions_match(rng, source, compiled, count, parameters, ending=""):
    library = native_c.load(source)
    distinct = set()
    for name in (f"f{at}" for at in range(count)):
        program = bitoracle.Program(f"{compiled}:{name}{ending}")
        for _ in range(60):
            values = [native_c.edgy(rng, bits) for bits in random_functions.PARAMETERS.values()]
            result = program.eval(**dict(zip(parameters, values, strict=True)))
            right = random_functions.call(library, name, values), ALL_64, 64
            where = f"{compiled}:{name} at {values}"
            assert (result.value, result.defined, result.width) == right, where
            distinct.add((name, result.value))
    assert len(distinct) > 30 * count


@needs("clang")
def test_a_c_function_gives_what_gcc_makes_of_it(rng, tmp_path):
    # Each Program compiles its whole file, so a larger scale has more files and not longer ones.
    for at in range(scaled(4)):
        source = tmp_path / f"functions{at}.c"
        source.write_text(random_functions.functions(rng, 8))
        assert_functions_match(rng, source, source, 8, random_functions.PARAMETERS)


@needs("nvcc")
def test_a_function_in_ptx_gives_what_gcc_makes_of_its_source(rng, tmp_path):
    opcodes = set()
    for at in range(scaled(1)):
        source, ptx = tmp_path / f"functions{at}.c", tmp_path / f"functions{at}.ptx"
        source.write_text(random_functions.functions(rng, 60, for_ptx=True))
        succeed("nvcc", "-x", "cu", "-ptx", "-rdc=true", "-w", source, "-o", ptx)
        opcodes |= set(re.findall(r"^\s+(?:@\S+ )?([a-z][\w.]+)\s", ptx.read_text(), re.MULTILINE))
        assert_functions_match(rng, source, ptx, 60, ["param_0", "param_1", "param_2"])
    wanted = ["mul.hi", "mul.wide", "div", "rem", "min", "max", "abs", "setp", "selp", "bra"]
    wanted += [rf"cvt\.\w+\.[su]{bits}" for bits in (8, 16, 32, 64)]
    assert [each for each in wanted if not any(re.match(each, op) for op in opcodes)] == []


@needs("nvcc")
@pytest.mark.parametrize("target", ["sm_86", "sm_120"])
def test_a_function_in_sass_gives_what_gcc_makes_of_its_source(rng, tmp_path, target):
    count = 30
    for at in range(scaled(1)):
        source, ptx, cubin, listing = (
            tmp_path / f"f{at}.{end}" for end in ("c", "ptx", "cubin", "sass")
        )
        source.write_text(random_functions.functions(rng, count, for_ptx=True, divides=False))
        succeed("nvcc", "-x", "cu", "-ptx", "-rdc=true", "-w", source, "-o", ptx)
        # ptxas 13.0 gets some of them wrong.
        succeed(harness.NVIDIA / "mended/ptxas", "-c", "-arch", target, ptx, "-o", cubin)
        listing.write_text(succeed("nvdisasm", cubin))
        assert_functions_match(rng, source, listing, count, ["R4", "R5", "R6.64"], " result=R4.64")


def x86_masks(rng, folder, sequences, syntax, states):
    """Holds each defined bit to the CPU's, and gives (lines, result's name, mask) for each."""
    native = random_x86.NativeSequences(folder, sequences)
    texts = native.disassembled() if syntax == "att" else sequences
    cases = []
    for at, (lines, text) in enumerate(zip(sequences, texts, strict=True)):
        names = random_x86.touched(lines)
        for _ in range(states):
            before = random_x86.state(rng, names)
            after = native.run(at, before)
            given = " ".join(f"{name}={value:#x}" for name, value in before.items())
            cases += [
                (f"{'; '.join(text)} {given} result={name}", lines, name, after[name])
                for name in names
            ]
    result = harness.bitoracle("eval", "--json", "-", input="".join(f"{c[0]}\n" for c in cases))
    assert result.returncode == 0, result.stderr[:2000]
    masks = []
    for (asked, lines, name, right), answer in zip(cases, json_lines(result), strict=True):
        value, defined = int(answer["value"], 16), int(answer["defined"], 16)
        assert value == right & defined, f"{asked}: the CPU gives {right:#x}, not {answer}"
        masks.append((lines, name, defined & random_x86.FLAGS if name == "flags" else defined))
    return masks


@on_x86
@each_syntax
def test_glue_gives_the_cpus_bits_and_defines_all_that_the_manual_does(rng, tmp_path, syntax):
    shapes = [shape for group in random_x86.GLUE.values() for shape in group]
    singles = [
        [random_x86.instruction(rng, shape, random_x86.few_registers(rng))]
        for shape in shapes * scaled(2)
    ]
    masks = x86_masks(rng, tmp_path, singles, syntax, states=8)
    for (line,), name, mask in masks:
        assert mask == (random_x86.defined_flags(line) if name == "flags" else ALL_64), (line, name)
    assert len(masks) > 16 * len(singles) > 5000


@on_x86
@each_syntax
def test_a_sequence_gives_the_cpus_value_on_every_defined_bit(rng, tmp_path, syntax):
    sequences = [random_x86.sequence(rng) for _ in range(scaled(500))]
    masks = x86_masks(rng, tmp_path, sequences, syntax, states=3)
    registers = [mask == ALL_64 for _, name, mask in masks if name != "flags"]
    flags = [mask.bit_count() for _, name, mask in masks if name == "flags"]
    # A mask that is too wide would pass anything.
    assert sum(registers) > 0.85 * len(registers) > scaled(4000)
    assert sum(flags) > 3.5 * len(flags)


@pytest.fixture(scope="module")
def pairs(tmp_path_factory):
    rng = random.Random(SEED)
    twins = [random_expressions.twins(rng) for _ in range(scaled(120))]
    folder = tmp_path_factory.mktemp("twins")
    native = random_expressions.NativeExpressions(folder, [each for pair in twins for each in pair])
    return native, [(*pair, native.differences(*pair)) for pair in twins]


@pytest.mark.usefixtures("rng")
@pytest.mark.parametrize(
    "method", [None, "diagrams", "sweep", pytest.param("solver", marks=needs("z3"))]
)
def test_prove_never_contradicts_a_run_of_every_input(pairs, method):
    native, cases = pairs
    seen = Counter()
    for spec, candidate, differences in cases:
        proof = bitoracle.prove(str(spec), str(candidate), method=method, timeout=2)
        where = f"'{spec}' against '{candidate}', which {differences} inputs tell apart"
        truth = {-1: "unknown", 0: "equal"}.get(differences, "differ")
        # Any method may run out of time, but the counts below allow that only now and then.
        assert proof.verdict in (truth, "unknown"), where
        if proof.verdict == "differ":
            assert native.differ_at(spec, candidate, proof.inputs), f"{where}: {proof.inputs}"
            seen["by one input"] += differences == 1
        seen[proof.verdict if proof.verdict == truth else "undecided"] += 1
    assert seen["undecided"] <= len(cases) / 10, seen
    assert min(seen["equal"], seen["differ"]) > len(cases) / 5, seen
    assert seen["by one input"] > len(cases) / 12, seen
