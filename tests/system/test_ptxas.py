"""What ptxas makes of PTX, on the model of a card. None of this is evidence about hardware."""

import os
import re
import shutil
import sys
from collections import Counter

import pytest
from harness import (
    COMMAND,
    NVIDIA,
    ROOT,
    assert_refused,
    bitoracle,
    form_names,
    json_lines,
    needs,
    succeed,
)

RECORDINGS = ROOT / "tests/recordings"
MENDED = {"PATH": f"{NVIDIA / 'mended'}{os.pathsep}{os.environ['PATH']}"}
PTX = ".version 7.6\n.target sm_75\n.address_size 64\n"


def verify(*words, arch="sm_75", **options):
    return bitoracle("verify", "--backend", "ptxas", "--arch", arch, "--json", *words, **options)


def findings(result):
    rows = json_lines(result, "form")
    return {(row["form"], row["method"]): row["findings"] for row in rows if row.get("findings")}


def wrapping(folder, tool, script):
    """An environment in which that shell script runs in the tool's place, and knows it as $real."""
    (folder / tool).write_text(f"#!/bin/sh\nreal='{shutil.which(tool)}'\n{script}\n")
    (folder / tool).chmod(0o755)
    return {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}


def test_each_kind_of_module_is_emitted(tmp_path):
    words = ["bfe.s32", "clz.b32", "--emit", tmp_path, "--literals", "--count", "1024"]
    assert sorted(succeed(COMMAND, "verify", *words).split()) == sorted(
        map(str, tmp_path.iterdir())
    )
    assert "{ bfe.s32 d, a0, a1, a2; }" in (tmp_path / "bfe.s32.ptx").read_text()
    assert "{ bfe.s32 d, a0, 0x8, 0x8; }" in (tmp_path / "bfe.s32-literals.ptx").read_text()
    assert "ld.param.b32 a1" in (tmp_path / "bfe.s32-parameters.ptx").read_text()
    assert not (tmp_path / "clz.b32-literals.ptx").exists()


def test_one_module_has_every_table_of_lop3(tmp_path):
    succeed(COMMAND, "verify", "lop3", "--emit", tmp_path)
    assert (tmp_path / "lop3.b32.ptx").read_text().count("{ lop3.b32") == 256


def test_ptxas_assembles_every_kind_of_module_without_a_warning(tmp_path):
    files = succeed(COMMAND, "verify", "--emit", tmp_path, "--literals", "--count", "256").split()
    assert len(files) > 180
    for file in files:
        succeed("ptxas", "--warning-as-error", "-arch", "sm_75", file, "-o", tmp_path / "out")


def test_sm_90_agrees_on_every_form_as_the_evidence_says(tmp_path):
    result = verify("--profile", "nvidia", "--record", tmp_path / "run", arch="sm_90")
    assert result.returncode == 0, result.stderr
    rows = json_lines(result, "form")
    assert {row["form"] for row in rows} == set(form_names("ptx", "cuda"))
    assert Counter(row["method"] for row in rows)["proved"] == 58
    assert {(row["backend"], row["arch"]) for row in rows} == {("ptxas", "sm_90")}
    assert re.search(r"ptxas 13\.0\.88.*not hardware", rows[0]["identity"])
    lowered = [line for line in (tmp_path / "run").read_text().splitlines() if "sm_90" in line]
    kept = (RECORDINGS / "lowerings.txt").read_text().splitlines()
    assert lowered == [line for line in kept if "sm_90" in line], "run tools/regenerate"
    assert "->" not in (tmp_path / "run").read_text()


def test_the_other_targets_agree_on_forms_that_need_their_own_glue():
    forms = ["bfe.s64", "bfind.s64", "shr.s16", "shfl.sync.bfly.b32"]
    result = verify(*forms, "--count", "256", arch="sm_75,sm_87,sm_100,sm_120")
    assert result.returncode == 0, result.stderr
    assert Counter(row["method"] for row in json_lines(result, "form")) == {
        "sampled": 16,
        "proved": 12,
    }


def test_each_table_of_lop3_is_proved_where_ptxas_shares_their_stores():
    assert (
        verify("lop3", "--parameters", "--no-sample", "--count", "8", arch="sm_120").returncode == 0
    )


LITERAL_FAULTS = ["bfe.s32", "bfi.b32", "shl.b16", "--literals", "--no-sample", "--count", "4096"]


def test_the_faults_of_literals_are_found_as_the_card_showed_them():
    result = verify(*LITERAL_FAULTS)
    assert result.returncode == 1
    found = {key: (one["known_fault"], one["ptx"]) for key, [one] in findings(result).items()}
    assert found == {
        ("bfe.s32", "literals"): ("sign-fill-always-ones", "bfe.s32 d, a, 0x20, 0x1;"),
        ("bfi.b32", "literals"): ("length-wraps", "bfi.b32 d, a, b, 0x1, 0x20;"),
        ("shl.b16", "literals"): ("count-cut-to-16-bits", "shl.b16 d, a, 0x10000;"),
        ("shl.b16", "literals-O0"): ("count-cut-to-16-bits", "shl.b16 d, a, 0x10000;"),
    }
    [whole] = findings(result)["shl.b16", "literals"]
    on_card = f"method=literals cases={whole['cases']} example={whole['case']}\n"
    assert on_card in (RECORDINGS / "h100.cases").read_text()


def test_a_later_ptxas_from_path_has_mended_two_of_them():
    result = verify(*LITERAL_FAULTS, env=MENDED)
    assert "ptxas 13.5." in result.stdout
    assert set(findings(result)) == {("shl.b16", "literals"), ("shl.b16", "literals-O0")}


def test_a_count_from_a_kernel_parameter_is_wrong_only_before_sm_90():
    words = ["verify", "szext.clamp.s32", "--backend", "ptxas", "--parameters", "--no-sample"]
    result = bitoracle(*words, "--arch", "sm_89")
    assert result.returncode == 1
    assert "known compiler fault count-from-wrong-bank" in result.stdout
    assert "szext.clamp.s32 d, a, count;  // from kernel parameters: count" in result.stdout
    assert "on no card" in " ".join(result.stdout.split())
    assert bitoracle(*words, "--arch", "sm_90").returncode == 0


def test_a_fault_at_one_input_is_found_by_the_proof(tmp_path):
    planted = "s/{ brev.b32 d, a0; }/& setp.eq.u32 p, a0, 0x6b8b4567; @p xor.b32 d, d, 4;/"
    script = f'for f; do case $f in *.ptx) sed -i "{planted}" "$f";; esac; done; exec "$real" "$@"'
    result = verify("brev.b32", env=wrapping(tmp_path, "ptxas", script))
    assert result.returncode == 1
    [(key, [one])] = findings(result).items()
    assert key == ("brev.b32", "refuted")
    assert one["case"].startswith("brev.b32 0x6b8b4567 -> ")


@pytest.mark.parametrize(
    ("form", "edit", "status", "message"),
    [
        ("szext.clamp.u32", "s/SGXT/SGXT.W/", 1, '"status":"failed"'),
        ("lop3.b32", "s/, 0x[0-9a-f]*7, !PT/, 0x0, !PT/", 1, '"status":"failed"'),
        ("shfl.sync.up.b32", "s/SHFL.UP/SHFL.DOWN/", 1, '"status":"failed"'),
        ("popc.b32", r"s/POPC \(R[0-9]*\), R[0-9]*/POPC \1, R99/", 1, '"status":"failed"'),
        ("popc.b32", "s/POPC/POPCORN/", 3, "'POPCORN' is not modelled"),
        ("popc.b32", "/POPC/d", 3, "does not list every instruction"),
    ],
)
def test_other_machine_code_does_not_pass(tmp_path, form, edit, status, message):
    env = wrapping(tmp_path, "nvdisasm", f'"$real" "$@" | sed \'{edit}\'')
    result = verify(form, "--count", "64", env=env)
    assert result.returncode == status
    assert message in result.stdout


def test_a_missing_disassembler_is_named_with_how_to_get_it(tmp_path):
    (tmp_path / "ptxas").symlink_to(shutil.which("ptxas"))
    result = verify("popc", env={"PATH": str(tmp_path)})
    assert result.returncode == 3
    assert "pip install nvidia-cuda-nvdisasm" in result.stderr


FUNCTIONS = f"""{PTX}
.global .b8 steps[4] = {{7, 1, 9, 3}};
.visible .func (.param .b64 r) mix(.param .b32 a, .param .b64 b, .param .b32 c) {{
  .reg .b32 x, n, step; .reg .b64 y, at, table;
  ld.param.b32 x, [a]; ld.param.b64 y, [b]; ld.param.b32 n, [c];
  and.b32 x, x, 3; cvt.u64.u32 at, x; mov.u64 table, steps; add.u64 at, at, table;
  ld.global.u8 step, [at]; bfe.s64 y, y, step, 9; shl.b64 y, y, n;
  st.param.b64 [r], y; ret;
}}
.func (.reg .b32 d) negate(.reg .b32 x) {{
  .reg .b16 low; cvt.u16.u32 low, x; neg.s16 low, low; cvt.s32.s16 d, low; ret;
}}
"""


def test_prove_validates_the_compiler_on_a_function(tmp_path):
    (tmp_path / "k.ptx").write_text(FUNCTIONS)
    succeed("ptxas", "-c", "-arch", "sm_90", "k.ptx", "-o", "k.cubin", cwd=tmp_path)
    result = bitoracle("prove", "k.ptx:mix", "k.cubin:mix", cwd=tmp_path)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "a as R4, b as R6.64, c as R5" in result.stdout

    # ptxas 13.0 leaves out the sign extension.
    words = ["prove", "k.ptx:negate", "k.ptx:negate@sm_75"]
    result = bitoracle(*words, cwd=tmp_path)
    assert result.stdout.startswith("differ at x=0x8000: 0xffff8000 against 0x00008000\n")
    assert bitoracle(*words, cwd=tmp_path, env=MENDED).returncode == 0

    succeed("ptxas", "-arch", "sm_75", "k.ptx", "-o", "k.cubin", cwd=tmp_path)
    assert_refused(bitoracle("prove", "k.ptx:mix", "k.cubin:mix", cwd=tmp_path), "ptxas -c")


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("compiled")
    succeed(
        "nvcc", "-ptx", "-rdc=true", ROOT / "tests/programs/conventions.cu", "-o", folder / "k.ptx"
    )
    succeed("ptxas", "-c", "-arch", "sm_75", "k.ptx", "-o", "k.cubin", cwd=folder)
    (folder / "k.sass").write_text(succeed("nvdisasm", folder / "k.cubin"))
    return folder


@needs("nvcc")
@pytest.mark.parametrize(
    ("spec", "candidate", "status", "message"),
    [
        ("k.ptx:guarded_table", "k.sass:guarded_table", 0, "equal"),
        ("k.ptx:local_array", "k.sass:local_array", 0, "equal for all inputs (proved)"),
        ("k.ptx:aligned_bytes", "k.sass:aligned_bytes", 0, "equal"),
        ("k.ptx:block_size", "k.sass:block_size", 0, "equal"),
        ("k.ptx:saturated_dot", "k.sass:saturated_dot", 0, "equal"),
        ("k.ptx:narrow", "k.ptx:wide@sm_75", 1, "differ"),
        ("k.ptx:narrow", "k.sass:wide", 2, "result=R4.64"),
        ("k.ptx:first_member", "k.sass:second_member", 2, "aligned to its size"),
        ("k.ptx:reads", "k.sass:writes_and_reads", 2, "a store outside"),
        ("k.ptx:reads", "k.sass:writes_and_reads result=R4.64", 2, "after a store"),
        ("k.ptx:kernel@sm_75", "k.ptx:kernel@sm_90", 0, "equal"),
    ],
)
def test_the_calling_convention_and_memory(compiled, spec, candidate, status, message):
    result = bitoracle("prove", spec, candidate, cwd=compiled)
    assert result.returncode == status, result.stdout + result.stderr
    assert message in result.stdout + result.stderr


def test_the_listings_of_both_disassemblers_paste_whole(tmp_path):
    succeed(COMMAND, "verify", "fns.b32", "--emit", tmp_path)
    succeed("ptxas", "-arch", "sm_75", "fns.b32.ptx", "-o", "k.cubin", cwd=tmp_path)
    for command in (["nvdisasm"], ["nvdisasm", "-c", "-hex", "-plr"], ["cuobjdump", "-sass"]):
        listing = succeed(*command, tmp_path / "k.cubin")
        mask, base, offset = re.findall(r"LDG\S* (R\d+)", listing)
        launch = ["tid.x=0", "ctaid.x=0", "c[0x0][0x0]=1", "c[0x0][0x170]=1"]
        given = [f"{mask}=0xaaaaaaaa", f"{base}=9", f"{offset}=-2", *launch]
        assert "-> 0x7\n" in succeed(COMMAND, "eval", listing, *given), command


def test_every_recorded_instruction_gives_what_the_card_gave():
    lines = (RECORDINGS / "h100-sass-lines.txt").read_text()
    answers = json_lines(bitoracle("eval", "--json", "-", input=lines))
    assert len(answers) == lines.count("->") > 4000
    assert all(answer["conforms"] for answer in answers)


def test_the_recorder_has_a_machine_word_for_every_form():
    script = "import card, forms; card.assemble_kernel(); print(*forms.words_by_form())"
    names = succeed(sys.executable, "-B", "-c", script, cwd=ROOT / "tools/sass").split()
    assert sorted(names) == sorted(form_names("sass"))
