"""The OpenCL back end on faulty platforms and lesser devices, which a real device poses as."""

from pathlib import Path

import pytest
from harness import ROOT, bitoracle, json_lines, run, succeed

NO_ULONG = "needs 64-bit integers (cles_khr_int64)"
FAULT = "clGetDeviceIDs failed with OpenCL error -6"


def outcomes(*words, env=None):
    """For each form, the reason why it was skipped, or else its status."""
    result = bitoracle("verify", "--backend", "opencl", "--json", "--count", "500", *words, env=env)
    return {row["form"]: row.get("reason", row["status"]) for row in json_lines(result, "form")}


@pytest.fixture(scope="module")
def verify(tmp_path_factory):
    if (outcome := outcomes("cl.clz.u32")["cl.clz.u32"]).startswith("no OpenCL"):
        pytest.skip(outcome)
    if run("c++", "-E", "-xc++", "-", input="#include <CL/cl.h>").returncode != 0:
        pytest.skip("CL/cl.h is not installed")
    folder = tmp_path_factory.mktemp("opencl")
    # The fake takes the real loader's name, so it reaches that one through a link. An empty library
    # stands in while linking, as the linker would record the real one's soname.
    real = folder / "libreal.so"
    succeed("c++", "-shared", "-xc++", "/dev/null", "-o", real)
    link = ["-shared", "-fPIC", "-Wl,--no-as-needed", real, "-ldl"]
    succeed("c++", ROOT / "tests/opencl/fake_opencl.cpp", *link, "-o", folder / "libOpenCL.so.1")
    real.unlink()
    real.symlink_to(Path(succeed("c++", "-print-file-name=libOpenCL.so.1").strip()).resolve())

    def on_fake(*words, **settings):
        env = {f"FAKE_{name.upper()}": value for name, value in settings.items()}
        return outcomes(*words, env={"LD_LIBRARY_PATH": str(folder), **env})

    return on_fake


@pytest.mark.parametrize(("platforms", "device"), [("xg", 0), ("gx", 0), ("gxg", 1)])
def test_a_faulty_platform_leaves_the_others_working(verify, platforms, device):
    assert verify("cl.clz.u32", "--device", device, platforms=platforms) == {"cl.clz.u32": "passed"}


@pytest.mark.parametrize(("platforms", "device"), [("x", 0), ("gx", 1)])
def test_a_fault_is_named_when_the_device_is_not_found(verify, platforms, device):
    reason = verify("cl.clz.u32", "--device", device, platforms=platforms)["cl.clz.u32"]
    assert f"on platform {platforms.index('x')}, {FAULT}" in reason


def test_a_device_without_ulong_runs_every_narrower_form(verify):
    seen = verify(extensions="cl_khr_icd")
    assert {"passed", NO_ULONG} == set(seen.values())
    assert seen == {form: NO_ULONG if form.endswith(".u64") else "passed" for form in seen}


@pytest.mark.parametrize("extensions", ["cles_khr_int64", "cl_khr_icd cles_khr_int64 cl_khr_fp16"])
def test_an_embedded_device_with_ulong_runs_wide_forms(verify, extensions):
    assert verify("cl.clz.u64", extensions=extensions) == {"cl.clz.u64": "passed"}


@pytest.mark.parametrize(("version", "runs"), [("1.0", 2), ("1.1", 3), ("1.2", 4)])
def test_an_old_device_runs_the_forms_of_its_version(verify, version, runs):
    since = {
        "cl.clz.u64": "1.0",
        "cl.rotate.u8": "1.0",
        "cl.shuffle.u8x4": "1.1",
        "cl.popcount.u32": "1.2",
        "cl.ctz.u32": "2.0",
    }
    assert verify(*since, version=version) == {
        form: "passed" if index < runs else f"needs OpenCL C {since[form]}"
        for index, form in enumerate(since)
    }


@pytest.mark.parametrize(
    ("lacks", "reason"), [("compiler", "has no compiler"), ("little-endian", "is big-endian")]
)
def test_a_device_that_can_run_nothing_says_why(verify, lacks, reason):
    assert verify("cl.clz.u32", lacks=lacks) == {"cl.clz.u32": f"the OpenCL device {reason}"}
