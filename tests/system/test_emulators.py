"""Real hardware and real emulators, the latter with real faults."""

import re

import pytest
from harness import BUILD, bitoracle, form_names, json_lines, needs, on_x86, succeed


@on_x86
def test_this_cpu_passes_a_million_cases_of_every_form_that_it_has():
    result = bitoracle("verify", "--backend", "x86", "--json")
    rows = json_lines(result, "form")
    assert result.returncode == (3 if "lacks" in result.stdout else 0), result.stdout
    for method, least in (("sampled", 10**6), ("encodings", 1000)):
        passes = {row["form"]: row for row in rows if row.get("method", method) == method}
        assert sorted(passes) == sorted(form_names("x86"))
        assert all(
            row.get("cases", 0) >= least or "lacks" in row["reason"] for row in passes.values()
        )


def test_a_bare_run_fits_a_screen_and_ends_with_what_it_did_not_check():
    no_card = {"LD_LIBRARY_PATH": str(BUILD / "tests/fake-driver"), "FAKE_CUDA_MODE": "no-card"}
    result = bitoracle("verify", env=no_card)
    assert (result.returncode, result.stderr) == (0, "")
    # A CPU that no profile knows gets more lines, about what it does.
    lines = re.sub(r"  That is no known chip.*\n(  .*\n)*", "", result.stdout).splitlines()
    assert sum(len(line) // 81 + 1 for line in lines) <= 24
    assert lines[-1].startswith(f"not checked: {len(form_names('ptx'))} ptx forms; ")


def test_opencl_passes_every_form():
    result = bitoracle("verify", "--backend", "opencl", "--count", "70001", "--json")
    if result.returncode == 3 and "no OpenCL" in result.stderr:
        pytest.skip(result.stderr)
    assert result.returncode == 0, result.stdout + result.stderr
    assert [row["status"] for row in json_lines(result, "form")] == ["passed"] * len(
        form_names("opencl")
    )
    assert "built-ins" in json_lines(result, "form")[0]["identity"]


@on_x86
@needs("valgrind")
def test_valgrind_clears_the_upper_half_and_refuses_a_16_bit_bswap(tmp_path):
    if "valgrind-3.19" not in succeed("valgrind", "--version"):
        pytest.skip("these faults are known for Valgrind 3.19")
    words = ["verify", "bsr.32", "bswap", "--count", "2000"]
    valgrind = ["valgrind", "-q", "--error-exitcode=9"]
    result = bitoracle(*words, "--profile", "amd-zen3", under=valgrind)
    assert result.returncode == 1
    assert "bsr.32 0x0 dest=0x100000000 flags=0x0 -> 0x0 " in result.stdout
    assert re.search(r"bswap.16 +skipped: illegal instruction", result.stdout)
    assert "2 passed, 1 failed, 1 skipped" in result.stdout
    portable = bitoracle(*words, under=valgrind)
    assert portable.returncode == 3
    assert "3 passed, 0 failed, 1 skipped" in portable.stdout
    known = tmp_path / "known"
    bitoracle(*words, "--write-baseline", known, under=valgrind)
    assert known.read_text().splitlines()[2].split()[:3] == ["bswap.16", "unsupported", "#"]
    assert bitoracle(*words, "--baseline", known, under=valgrind).returncode == 0


@on_x86
@needs("qemu-x86_64")
def test_qemu_inverts_the_carry_of_blsi_and_nothing_else():
    if "version 7.2" not in succeed("qemu-x86_64", "--version"):
        pytest.skip("this fault is known for QEMU 7.2")
    result = bitoracle("verify", "x86", "--count", "20000", under=["qemu-x86_64"])
    assert result.returncode == 1
    assert re.findall(r"MISMATCH in (.*),.*\n +(\S+)", result.stdout) == [
        ("CF", "blsi.32"),
        ("CF", "blsi.64"),
    ]
    assert re.findall(r"MISMATCH: (\S+): (\S+)", result.stdout) == [
        ("blsi.32", "CF"),
        ("blsi.64", "CF"),
    ]


@on_x86
@needs("qemu-x86_64")
def test_qemu_is_no_known_chip_and_its_behaviours_are_named():
    if "version 7.2" not in succeed("qemu-x86_64", "--version"):
        pytest.skip("these behaviours are known for QEMU 7.2")
    words = ["verify", "bsr.32", "bt.32", "--count", "20000"]
    result = bitoracle(*words, under=["qemu-x86_64"])
    assert result.returncode == 0
    assert "That is no known chip" in result.stdout
    assert re.search(r"scan-upper-half +a NEW behaviour\n +bsr.32 0x0 dest=", result.stdout)
    assert re.search(r"bit-test-flags=kept +so far, the other flags are kept", result.stdout)
    assert "A new profile needs" not in result.stdout
    [row] = json_lines(bitoracle(*words, "--json", under=["qemu-x86_64"]), "backend")
    findings = {point["point"]: point["finding"] for point in row["open_points"]}
    assert findings == {"scan-upper-half": "new", "scan-flags": "new", "bit-test-flags": "known"}
    for options, provisional in [([], False), (["--count", "9"], True), (["--shard", "1/2"], True)]:
        result = bitoracle("verify", "rol", "ror", "--json", *options, under=["qemu-x86_64"])
        [point] = json_lines(result, "backend")[0]["open_points"]
        assert (point["behaviour"], point["provisional"]) == (
            "rotate-overflow=last-step",
            provisional,
        )


@on_x86
@needs("qemu-x86_64")
def test_a_cpu_without_lzcnt_is_asked_first_and_then_runs_bsr():
    old_cpu = ["qemu-x86_64", "-cpu", "Nehalem"]
    words = ["verify", "lzcnt.32", "tzcnt.16", "pdep.32", "--count", "5000", "--json"]
    result = bitoracle(*words, under=old_cpu)
    assert result.returncode == 3
    assert json_lines(result, "form")[0]["reason"] == "this CPU lacks LZCNT"
    result = bitoracle(*words, "--profile", "x86-no-lzcnt", under=old_cpu)
    statuses = [row["status"] for row in json_lines(result, "form")]
    assert statuses == ["passed", "passed", "skipped", "passed", "passed"]


@on_x86
@needs("objdump")
@pytest.mark.parametrize("path", ["avx512", "avx2", "portable"])
def test_the_model_that_verify_uses_has_none_of_the_instructions_that_it_models(path):
    [kernels] = (BUILD / "emu/CMakeFiles/bitoracle_core.dir").rglob(f"kernels_{path}.cpp.o")
    listing = succeed("objdump", "-d", "--no-show-raw-insn", "-M", "intel", kernels)
    used = set(re.findall(r"^ +[0-9a-f]+:\t(?:rep\w* )?(\w+)", listing, re.MULTILINE))
    modelled = {name.split(".")[0] for name in form_names("x86")}
    assert "ret" in used
    # All code shifts by constants.
    assert used & modelled <= {"shl", "shr", "sar"}
    assert not re.search(r"\t(shl|shr|sar) .*,cl$", listing, re.MULTILINE)


@on_x86
@needs("nm")
@pytest.mark.parametrize("path", ["avx512", "avx2"])
def test_no_wide_code_can_stand_in_for_a_function_that_other_paths_call(path):
    [kernels] = (BUILD / "emu/CMakeFiles/bitoracle_core.dir").rglob(f"kernels_{path}.cpp.o")
    functions = re.findall(r" [TW] (.*)", succeed("nm", "-C", kernels))
    assert len(functions) > 300
    assert [name for name in functions if f"bitoracle::{path}" not in name] == []
