"""The CUDA back end against tests/cuda/fake_driver.cpp. None of this is evidence about a GPU."""

import os
import re
import resource
import subprocess

import pytest
from harness import COMMAND, FAKE_DRIVER, ROOT, assert_refused, bitoracle, json_lines

CALLS = re.findall(
    r"CALL\((cu\w+),", (ROOT / "emu/src/host/backends/cuda/driver_api.hpp").read_text()
)
CLEAN_UP = {"cuGetErrorName", "cuModuleUnload", "cuMemFree", "cuDevicePrimaryCtxRelease"}


def verify(*words, driver=FAKE_DRIVER, **settings):
    env = {f"FAKE_CUDA_{name.upper()}": str(value) for name, value in settings.items()}
    env["OCL_ICD_VENDORS"] = str(driver)  # no platform: PoCL leaks, which the sanitizer reports
    return bitoracle("verify", *words, env={"LD_LIBRARY_PATH": str(driver), **env})


def test_each_shape_of_kernel_runs_in_a_batch_that_fills_no_block():
    forms = ["bfi.b64", "fns.b32", "shl.b16", "lop3.b32", "%lanemask_lt", "shfl.sync.idx.b32"]
    result = verify(*forms, "--count", "293", "--profile", "nvidia", "--json")
    assert result.returncode == 0, result.stderr
    rows = json_lines(result, "form")
    assert [row["status"] for row in rows] == ["passed"] * len(forms)
    assert rows[0]["identity"].startswith("Fake card 0, sm_75, driver for CUDA 13.0")


@pytest.mark.parametrize(
    ("edit", "rows", "status"),
    [
        ("stride, limit, 8|stride, limit, 4", 37, 1),
        ("row, block, size, row|row, block, 0, row", 258, 1),
        ("@skip bra done;|", 37, 3),  # the tail's threads then write past the outputs
    ],
)
def test_a_fault_in_a_kernel_does_not_pass(edit, rows, status):
    assert verify("shl.b32", "--count", rows, edit=edit).returncode == status


def test_operands_reach_a_kernel_as_parameters():
    result = verify("bfi.b64", "lop3.b32", "--parameters", "--no-sample", "--count", "40", "--json")
    assert result.returncode == 0, result.stderr
    assert [row["method"] for row in json_lines(result, "form")] == ["uniform", "parameters"] * 2


def test_threads_share_the_card():
    assert verify("popc.b32", "--count", "33001", "--jobs", "3").returncode == 0


def test_a_wrong_result_in_the_last_row_is_caught():
    result = verify("brev.b32", "--count", "257", "--json", mode="wrong-last-row")
    assert result.returncode == 1
    assert json_lines(result, "form")[0]["mismatches"] == 1


def test_a_kernel_that_writes_nothing_cannot_pass():
    result = verify("popc.b32", "--count", "10", mode="writes-nothing")
    assert result.returncode == 1
    assert "popc.b32 0x0 -> 0xa5a5a5a5" in result.stdout


@pytest.mark.parametrize("call", sorted(set(CALLS) - CLEAN_UP))
def test_each_failing_call_is_reported_and_nothing_is_recorded(call, tmp_path):
    path = tmp_path / "gpu.cases"
    result = verify("popc", "--backend", "cuda", "--count", "9", "--record", path, fail=call)
    assert result.returncode == 3
    assert f"{call} failed: CUDA_ERROR_UNKNOWN (999)" in result.stderr
    assert " 0 passed" in result.stdout
    assert not path.exists()


def test_a_compile_error_comes_with_its_log():
    assert "the compiler's log" in verify("popc", fail="cuModuleLoadDataEx").stderr


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"mode": "stub"}, "stub"),
        ({"mode": "no-card"}, "finds no card"),
        ({"mode": "zero-cards"}, "finds no card"),
        ({"version": 10020}, "older than CUDA 11.0"),
    ],
)
def test_an_unusable_driver_gives_status_3_and_the_reason(settings, reason):
    result = verify("--backend", "cuda", **settings)
    assert result.returncode == 3
    assert reason in result.stderr
    assert "cuda: skipped" in result.stdout


def test_a_broken_driver_library_is_a_skip(tmp_path):
    (tmp_path / "libcuda.so.1").write_text("no library")
    result = verify("--backend", "cuda", driver=tmp_path)
    assert result.returncode == 3
    assert "no NVIDIA driver" in result.stderr


@pytest.mark.parametrize(
    ("settings", "reason"), [({"sm": 61}, "needs sm_70"), ({"version": 11040}, "needs PTX 7.6")]
)
def test_a_form_that_is_too_new_is_skipped_and_the_rest_run(settings, reason):
    result = verify("popc.b32", "bmsk.wrap.b32", "--count", "9", "--json", **settings)
    assert result.returncode == 3
    popc, bmsk = json_lines(result, "form")
    assert (popc["status"], bmsk["status"]) == ("passed", "skipped")
    assert reason in bmsk["reason"]


def test_the_device_is_chosen_by_number():
    assert "Fake card 1" in verify("popc", "--count", "9", "--device", "1").stdout
    assert "no CUDA device 2" in verify("popc", "--device", "2").stderr


def test_a_known_compiler_fault_is_named_and_kept_out_of_the_replay(tmp_path):
    path = tmp_path / "gpu.cases"
    words = ["--literals", "--json", "--count", "2048"]
    result = verify("shl.b16", *words, "--record", path)
    assert result.returncode == 1
    found = {row["method"]: row["findings"] for row in json_lines(result, "form")}
    assert found["sampled"] == found["parameters"] == []
    [fault] = found["literals"]
    assert fault["known_fault"] == "count-cut-to-16-bits"
    assert fault["case"] == "shl.b16 0x1, 0x10000 -> 0x1"
    assert bitoracle("check", path).returncode == 0
    # The same wrong answer from another form is new.
    result = verify("shl.b32", *words, edit="a0, 0x10000;|a0, 0x0;")
    [new] = json_lines(result, "form")[1]["findings"]
    assert new["known_fault"] is None


@pytest.mark.parametrize(
    ("words", "unchecked"),
    [
        (["bfe.u32", "cl.clz.u8", "bsr.64"], "bfe.u32"),
        (["--literals"], "--literals"),
        (["--device", "1023"], "device 1023"),
        (["--profile", "nvidia"], "the profile nvidia"),
    ],
)
def test_what_was_asked_for_and_did_not_run_is_no_pass(words, unchecked, tmp_path):
    path = tmp_path / "older.cases"
    path.write_text("older")
    result = verify(*words, "--count", "9", "--record", path, mode="no-card")
    assert result.returncode == 3
    assert unchecked in result.stdout.splitlines()[-1]
    assert path.read_text() == "older"


def test_literals_need_a_form_that_has_a_control_operand():
    assert verify("clz.b32", "--literals", "--count", "9").returncode == 3
    words = ["clz.b32", "bfe.u32", "--literals", "--count", "9"]
    assert (verify(*words).returncode, verify(*words, "--no-sample").returncode) == (0, 3)


def test_a_profile_is_claimed_only_where_it_was_put_to_the_test():
    def matching(form):
        [row] = json_lines(verify(form, "--count", "999", "--json"), "backend")
        return row["matching_profiles"]

    assert matching("bfe.u32") == ["portable"]
    assert matching("bfe.u64") == ["portable", "nvidia"]


@pytest.mark.parametrize(("fault", "passed"), [("fail_on", 7), ("break_on", 3), ("hang_on", 3)])
def test_passes_outlive_a_later_failure(fault, passed, tmp_path):
    path = tmp_path / "gpu.cases"
    words = ["bfe", "bfi", "popc", "--count", "9", "--deadline", "3", "--record", path]
    result = verify(*words, **{fault: "bfe.s64"})
    assert result.returncode == 3
    assert f"{passed} passed, 0 failed, {8 - passed} skipped" in result.stdout
    partial = path.read_text()
    assert "# partial:" in partial
    assert partial.count("# checked:") == passed
    assert f"{9 * passed} cases, 0 mismatches" in bitoracle("check", path).stdout


def test_a_driver_that_hangs_while_it_starts_meets_the_deadline():
    result = verify("popc", "--deadline", "1", hang="cuInit")
    assert result.returncode == 3
    assert "no answer within 1 s" in result.stderr


def test_a_mismatch_outranks_a_later_failure():
    assert verify("popc", "--count", "9", mode="writes-nothing", fail_on="popc.b64").returncode == 1


def test_partial_recordings_gather_beside_an_older_one(tmp_path):
    path, partial = tmp_path / "gpu.cases", tmp_path / "gpu.partial.cases"
    path.write_text("older")
    words = ["popc", "--count", "9", "--record", path]
    assert str(partial) in verify(*words, fail_on="popc.b64").stderr
    verify(*words, fail_on="popc.b32")
    assert path.read_text() == "older"
    gathered = partial.read_text()
    assert re.findall(r"# checked: (\S+)", gathered) == ["popc.b32", "popc.b64"]
    assert bitoracle("check", partial).returncode == 0
    assert bitoracle("check", "-", input=gathered[:-30]).returncode == 3
    assert verify(*words).returncode == 0
    assert "# partial" not in path.read_text()
    assert partial.read_text() == gathered


def test_a_bare_run_does_not_lose_the_passes_of_a_card_that_has_gone(tmp_path):
    path = tmp_path / "gpu.cases"
    verify("popc", "--count", "9", "--record", path)
    older = path.read_text()
    assert verify("--count", "9", "--record", path, mode="no-card").returncode == 3
    assert path.read_text() == older


def test_a_driver_that_fails_to_start_is_not_an_absent_one():
    assert verify("--count", "9", fail="cuInit").returncode == 3


def test_passes_outlive_a_kill(tmp_path):
    path = tmp_path / "gpu.cases"
    env = {"LD_LIBRARY_PATH": str(FAKE_DRIVER), "FAKE_CUDA_HANG_ON": "bfe.u64"}
    words = [COMMAND, "verify", "bfe", "--count", "9", "--record", path]
    with subprocess.Popen(words, env={**os.environ, **env}, stdout=subprocess.PIPE) as process:
        next(line for line in process.stdout if b"bfe.s32" in line)
        process.kill()
    assert "# checked: bfe.u32" in path.read_text()
    assert bitoracle("check", path).returncode == 0


def test_a_failed_emit_leaves_the_older_module(tmp_path):
    path = tmp_path / "bfe.u32.ptx"
    path.write_text("older")

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    result = bitoracle("verify", "bfe.u32", "--emit", tmp_path, preexec_fn=limit_file_size)
    assert_refused(result, "cannot write")
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "older")]
