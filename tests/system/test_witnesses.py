"""amd, a64 and rv64 against their software witnesses, or this CPU if it is of their kind."""

import json
import platform
import re
import shutil
import sys

import pytest
from harness import COMMAND, ROOT, bitoracle, form_names, json_lines, needs, on_x86, run, succeed

PSEUDOCODE = [sys.executable, ROOT / "tests/amd/tinygrad_adapter.py"]
LLVM = [sys.executable, ROOT / "tests/amd/llvm_adapter.py"]
FOLDED = ["v_bfe_u32", "v_bfe_i32", "v_perm_b32", "v_alignbit_b32", "v_bfrev_b32"]
ASSEMBLERS = {
    "a64": ["-triple=aarch64", "-mattr=+v8.2a"],
    "rv64": ["-triple=riscv64", "-mattr=+zbb,+zbs,+zbkb,+zbkx"],
}


@pytest.mark.parametrize("family", ["a64", "rv64"])
@needs("qemu-riscv64")
def test_the_real_instructions_agree_on_all_essential_cases(family):
    result = bitoracle("verify", family, "--count", "76000", "--json")
    assert result.stderr == ""
    rows = json_lines(result, "form")
    assert [row["form"] for row in rows] == form_names(family)
    is_native = platform.machine() == {"a64": "aarch64", "rv64": "riscv64"}[family]
    assert rows[0]["identity"].startswith("software witness: qemu") != is_native
    faulty = ["rv64.ctzw"] * (family == "rv64" and "version 7.2" in rows[0]["identity"])
    assert [row["form"] for row in rows if row["status"] != "passed"] == faulty


@needs("qemu-riscv64")
def test_qemu_gets_ctzw_wrong_only_by_counting_on_into_the_upper_half(tmp_path):
    bitoracle("verify", "rv64.ctzw", "--count", "8000", "--record", tmp_path / "ctzw.cases")
    result = bitoracle("check", "--json", tmp_path / "ctzw.cases")
    assert json_lines(result, "summary")[0]["cases"] >= 8000
    for mismatch in json_lines(result, "mismatch"):
        _, source, *_, value = mismatch["case"].split()
        assert int(value, 16) == (int(source, 16) & -int(source, 16)).bit_length() - 1 > 32


@on_x86
def test_a_bare_run_starts_no_emulator_and_a_missing_one_is_named():
    rows = json_lines(bitoracle("verify", "--count", "1", "--json"), "form")
    assert {row["status"] for row in rows if row["form"].startswith("a64.")} == {"skipped"}
    result = bitoracle("verify", "a64", env={"PATH": "/nowhere"})
    assert result.returncode == 3
    assert "qemu-aarch64 is not on PATH" in result.stdout


def assert_all_pass(forms, adapter):
    result = bitoracle("test", "--json", *forms, "--", *adapter)
    assert (result.returncode, result.stderr) == (0, ""), result.stdout[:2000]
    assert len(json_lines(result, "form")) == len(forms)


def test_the_pseudocode_of_amd_agrees():
    pytest.importorskip("tinygrad")
    # LLVM has the 400,000 cases of v_perm.
    assert_all_pass([name for name in form_names("amd") if "perm" not in name], PSEUDOCODE)


@needs("opt")
def test_the_folder_of_llvm_agrees():
    assert_all_pass([f"amd.{name}" for name in FOLDED], LLVM)


@needs("qemu-riscv64")
@pytest.mark.parametrize(
    ("form", "twin"), [("a64.sbfx.32", "a64.ubfx.32"), ("rv64.rolw", "rv64.rol")]
)
def test_qemu_tells_a_form_from_its_twin(form, twin, tmp_path):
    succeed(COMMAND, "verify", form, "--record", tmp_path / "right.cases")
    assert (
        bitoracle(
            "check", "-", input=(tmp_path / "right.cases").read_text().replace(form, twin)
        ).returncode
        == 1
    )


def test_the_pseudocode_tells_a_form_from_its_twin():
    pytest.importorskip("tinygrad")
    asked = run(COMMAND, "gen", "--json", "--count", "200", "amd.v_bfe_u32").stdout
    answers = succeed(*PSEUDOCODE, input=asked.replace("v_bfe_u32", "v_bfe_i32"))
    assert bitoracle("check", "-", input=answers.replace("v_bfe_i32", "v_bfe_u32")).returncode == 1


@needs("llvm-mc")
@pytest.mark.parametrize("family", ASSEMBLERS)
def test_llvm_assembles_each_case_to_its_bytes(family):
    vectors = succeed(COMMAND, "gen", "--machine-code", family)
    cases = dict(re.findall(r'"asm":"(.*?)","bytes":"(\w+)"', vectors))
    listing = succeed("llvm-mc", *ASSEMBLERS[family], "-show-encoding", input="\n".join(cases))
    encodings = [re.sub("0x|,", "", each) for each in re.findall(r"encoding: \[(.*)\]", listing)]
    assert encodings == list(cases.values())
    if family == "a64":
        assert (
            len({text.split(", ", 2)[2] for text in cases if text.startswith("ubfm x")}) == 64 * 64
        )


def test_a_vector_pastes_back_as_its_text_and_values():
    cases = json_lines(bitoracle("gen", "--machine-code", "--count", "12", "a64", "rv64"))
    cases = [case for case in cases if not re.match(r"\S+ (.zr|zero),", case["asm"])]
    lines = [
        " ".join(
            [
                case["asm"],
                *map("=".join, case["before"].items()),
                "family=" + case["form"].partition(".")[0],
            ]
        )
        for case in cases
    ]
    answers = json_lines(bitoracle("eval", "--json", "-", input="\n".join(lines)))
    for case, answer in zip(cases, answers, strict=True):
        assert answer["form"] == case["form"]
        assert answer["value"] in case["expected"]["after"].values(), case


def test_unicorn_is_right_and_lacks_the_extensions_of_risc_v():
    pytest.importorskip("unicorn")
    adapter = [sys.executable, ROOT / "docs/examples/unicorn_word_adapter.py"]
    result = bitoracle(
        "test", "--machine-code", "--json", "--count", "200", "a64", "rv64", "--", *adapter
    )
    faults = json_lines(result, "fault")
    assert {fault["what"] for fault in faults} == {"unsupported"}
    assert {fault["form"] for fault in faults} == {
        name for name in form_names("rv64") if not re.match("rv64.s[lr]", name)
    }


@pytest.mark.parametrize(
    ("fault", "what"),
    [
        ("pass", None),
        ("after[rd] = a & ~b", "other-register"),
        ("after['x5'] = 0", "other-register"),
        ("after['x2'] = 0", "other-register"),
        ("rd == 'x0' or after.update({rd: a & ~b if rs1 != rs2 else a})", "value"),
    ],
)
def test_a_fault_of_registers_is_found_and_the_pipe_agrees(fault, what):
    toy = f"""
import json, sys
for case in map(json.loads, sys.stdin):
    word = int.from_bytes(bytes.fromhex(case["bytes"]), "little")
    rd, rs1, rs2 = (f"x{{word >> at & 31}}" for at in (7, 15, 20))
    after = {{name: int(value, 16) for name, value in case["before"].items()}}
    a, b = after.get(rs1, 0), after.get(rs2, 0)
    after[rd] = a & ~b if rd != "x0" else 0
    {fault}
    print(json.dumps(case | {{"after": after}}))
"""
    result = bitoracle(
        "test", "--machine-code", "--json", "rv64.andn", "--", sys.executable, "-c", toy
    )
    found = {each["what"] for each in json_lines(result, "fault")}
    assert what in found if what else not found
    answers = succeed(
        sys.executable, "-c", toy, input=succeed(COMMAND, "gen", "--machine-code", "rv64.andn")
    )
    assert bitoracle("check", "-", input=answers).returncode == result.returncode == int(bool(what))


@pytest.mark.parametrize(
    ("change", "excuse", "status"),
    [
        ("pass", [], 0),
        ("after['nzcv'] |= 0x3c5", [], 0),
        ("after['nzcv'] &= ~(1 << 28)", ["--no-flags"], 1),
        ("after['nzcv'] |= 1 << 31", [], 1),
        ("after['sp'] &= 0xffffffff", [], 1),
        ("del after['nzcv']", [], 3),
        ("del after['nzcv']", ["--no-flags"], 0),
        ("del after['sp']", ["--no-flags"], 3),
    ],
)
def test_the_flags_and_the_stack_pointer_of_arm_must_stay(change, excuse, status):
    answers = []
    for case in json_lines(bitoracle("gen", "--machine-code", "--count", "50", "a64.clz.32")):
        after = {name: int(value, 16) for name, value in case["expected"]["after"].items()}
        exec(change, {"after": after})
        answers.append(json.dumps(case | {"after": after}))
    assert bitoracle("check", *excuse, "-", input="\n".join(answers)).returncode == status


def test_a_state_of_arm_may_lack_the_flags_and_the_stack_pointer():
    case = {"form": "a64.clz.32", "bytes": "2010c05a", "before": {"x0": 7, "x1": 1}}
    answer = json.dumps(case | {"after": {"x0": 31, "x1": 1}})
    assert bitoracle("check", "-", input=answer).returncode == 0


@on_x86
@needs("qemu-riscv64")
@pytest.mark.parametrize(
    ("form", "qemu", "word", "other"),
    [
        ("a64.bic.64", "qemu-aarch64", 0x8A220020, 0xEA220020),  # bics
        ("a64.bic.64", "qemu-aarch64", 0x8A220020, 0x910043FF),  # add sp, sp, #16
        ("rv64.andn", "qemu-riscv64", 0x40C5F533, 0x40C5F133),  # andn sp, a1, a2
    ],
)
def test_verify_sees_a_change_of_the_flags_or_the_stack_pointer(form, qemu, word, other, tmp_path):
    (tmp_path / qemu).write_text(f"""#!{sys.executable}
import os, pathlib, sys
if sys.argv[-1] != "--version":
    image = pathlib.Path(sys.argv[-1])
    old, new = (each.to_bytes(4, "little") for each in ({word}, {other}))
    image.write_bytes(image.read_bytes().replace(old, new, 1))
os.execv({shutil.which(qemu)!r}, sys.argv)
""")
    (tmp_path / qemu).chmod(0o755)
    result = bitoracle("verify", form, "--count", "100", env={"PATH": str(tmp_path)})
    assert result.returncode == 3
    assert "changed the flags or the stack pointer" in result.stdout + result.stderr


def test_bytes_of_another_form_are_refused():
    case = {"form": "a64.ubfx.32", "bytes": "851f1833", "before": {"x5": 1, "x28": 2}, "after": {}}
    assert bitoracle("check", "-", input=json.dumps(case)).returncode == 2


@pytest.mark.parametrize("family", ["amd", "a64", "rv64"])
def test_the_evidence_is_a_proof_and_a_software_witness(family):
    for form in json_lines(bitoracle("list", family, "--json")):
        assert {each["strength"] for each in form["evidence"]} == {"proved", "software witness"}
