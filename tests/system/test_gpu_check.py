"""tools/gpu-check against tests/cuda/fake_driver.cpp. None of this is evidence about a GPU."""

import os
import re
import signal
import subprocess
import time

import pytest
from harness import BUILD, COMMAND, FAKE_DRIVER, ROOT, bitoracle, on_x86, run

SCRIPT = ROOT / "tools/gpu-check"
FAKE = {"LD_LIBRARY_PATH": str(FAKE_DRIVER), "RC_PARAMS": "seed=1 max_success=2"}
PROPERTIES = BUILD / "bin/bitoracle_tests"
DEVICE_CODE = BUILD / "bin/device_code_test"


def gpu_check(folder, *forms, seconds=480, env=None):
    words = ["--seconds", seconds, "--count", "64", folder, *forms]
    return run(SCRIPT, *words, env={**FAKE, **(env or {})})


def passes(path):
    return re.findall(r"^# checked: (\S+) method=(\S+)", path.read_text(), re.M)


@pytest.fixture
def only_the_command(tmp_path):
    """A build without the test programs, which would take most of the time."""
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/bitoracle").symlink_to(COMMAND)
    return {"BITORACLE_BUILD": str(tmp_path)}


def test_a_failure_and_a_hang_cost_only_their_own_forms(tmp_path):
    planted = {"FAKE_CUDA_BREAK_ON": "bfe.u32", "FAKE_CUDA_HANG_ON": "clz.b64"}
    forms = ["bmsk.wrap.b32", "bfe.u32", "bfe.s32", "clz.b64", "fns.b32", "popc.b64"]
    result = gpu_check(tmp_path, *forms, seconds=72, env=planted)
    assert result.returncode == 3, result.stdout
    assert "no answer within 3 s" in result.stdout
    assert "CUDA_ERROR_UNKNOWN" in result.stdout
    assert passes(tmp_path / "gpu.cases")[:6] == [
        ("bfe.s32", "sampled"),
        ("fns.b32", "sampled"),
        ("popc.b64", "sampled"),
        ("bmsk.wrap.b32", "sampled"),
        ("bfe.s32", "uniform"),
        ("bfe.s32", "parameters"),
    ]
    assert ("bfe.s32", "literals-O0") in passes(tmp_path / "gpu.cases")
    assert ("popc.b64", "edge-swept") in passes(tmp_path / "gpu.cases")
    assert "# partial:" in (tmp_path / "gpu.cases").read_text()
    assert bitoracle("check", *tmp_path.glob("*.cases")).returncode == 0


@on_x86
def test_a_complete_recording_is_not_lost_to_a_partial_one(tmp_path, only_the_command):
    folder = tmp_path / "a folder"
    first = gpu_check(folder, "bfe.u32", "popc.b64", env=only_the_command)
    assert first.returncode == 3
    assert "not finished: the property tests; CUDA's intrinsics" in first.stdout
    complete = (folder / "gpu.cases").read_text()
    assert complete.startswith("# bitoracle cases 1\n# source: Fake card")
    assert "# partial" not in complete
    assert len(passes(folder / "cpu.cases")) >= 30

    gpu_check(
        folder, "bfe.u32", "popc.b64", env={**only_the_command, "FAKE_CUDA_FAIL_ON": "bfe.u32"}
    )
    assert (folder / "gpu.cases").read_text() == complete
    assert ("popc.b64", "sampled") in passes(folder / "gpu.partial.cases")

    # A run on fewer forms replaces nothing, and a killed run's passes are taken in.
    (folder / "gpu.running.cases").write_text("# checked: clz.b32 method=sampled\nclz.b32 0x")
    gpu_check(folder, "brev.b64", env=only_the_command)
    assert (folder / "gpu.cases").read_text() == complete
    forms = {form for form, _ in passes(folder / "gpu.partial.cases")}
    assert forms == {"popc.b64", "clz.b32", "brev.b64"}
    assert bitoracle("check", *folder.glob("*.cases")).returncode == 0
    assert len(list(folder.iterdir())) == 5


@on_x86
def test_a_whole_run_replaces_an_older_one_and_leaves_older_partial_passes(tmp_path):
    for name in ("cpu.cases", "cpu.partial.cases"):
        (tmp_path / name).write_text("# older\n")
    run(SCRIPT, tmp_path, env={**FAKE, "FAKE_CUDA_MODE": "no-card"})
    if "lacks" in (tmp_path / "gpu-check.log").read_text():
        pytest.skip("this CPU lacks some forms, so no run is whole")
    assert (tmp_path / "cpu.cases").read_text().startswith("# bitoracle cases 1\n# source: ")
    assert (tmp_path / "cpu.partial.cases").read_text() == "# older\n"


def test_a_wrong_result_gives_status_1_and_its_case(tmp_path, only_the_command):
    env = {**only_the_command, "FAKE_CUDA_MODE": "writes-nothing"}
    result = gpu_check(tmp_path / "out", "popc.b64", env=env)
    assert result.returncode == 1
    assert "popc.b64 0x0 -> 0xa5a5a5a5" in result.stdout


def test_an_affected_card_is_tried_on_a_count_from_a_kernel_parameter(tmp_path, only_the_command):
    env = {**only_the_command, "FAKE_CUDA_SM": "86"}
    result = gpu_check(tmp_path / "out", "szext.clamp.s32", env=env)
    assert result.returncode == 1
    assert "known compiler fault count-from-wrong-bank" in result.stdout
    assert "mismatches in: kernel parameters" in result.stdout


def test_without_a_card_nothing_passes_and_nothing_is_recorded(tmp_path):
    result = gpu_check(tmp_path, env={"FAKE_CUDA_MODE": "no-card"})
    assert result.returncode == 3
    assert "the property tests: not finished" in result.stdout
    assert not (tmp_path / "gpu.cases").exists()


def test_an_interrupted_run_keeps_its_passes(tmp_path):
    env = {**os.environ, **FAKE, "FAKE_CUDA_HANG_ON": "bfe.s32"}
    with subprocess.Popen([SCRIPT, "--count", "64", tmp_path], env=env) as script:
        piece = tmp_path / "gpu.running.cases"
        while script.poll() is None and not (piece.exists() and "->" in piece.read_text()):
            time.sleep(0.05)
        script.send_signal(signal.SIGTERM)
    assert script.returncode == 3
    assert passes(tmp_path / "gpu.cases") == [("bfe.u32", "sampled")]
    assert not piece.exists()


@pytest.mark.parametrize("words", [[], ["--seconds", "0", "out"], ["out", "bsr"], ["out", "nope"]])
def test_bad_arguments_are_refused(tmp_path, words):
    assert run(SCRIPT, *words, cwd=tmp_path).returncode == 2
    assert list(tmp_path.iterdir()) == []


def test_the_property_tests_fail_on_a_card_that_supports_no_form():
    result = run(PROPERTIES, "[cuda]", env={**FAKE, "FAKE_CUDA_SM": "0"})
    assert result.returncode != 0
    assert "supports no form" in result.stdout


@pytest.mark.skipif(not DEVICE_CODE.exists(), reason="nvcc is not installed")
def test_a_driver_that_the_run_time_cannot_use_is_an_error_and_not_a_missing_card():
    result = run(DEVICE_CODE, env=FAKE)
    assert result.returncode == 3
    assert "device_code_test: " in result.stderr
    assert "SKIPPED" not in result.stdout
