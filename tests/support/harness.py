"""Runs the built command as a process. BITORACLE_BUILD names the build folder."""

import json
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("BITORACLE_BUILD", "build/release")
COMMAND = BUILD / "bin/bitoracle"

# It is an instrument, and too slow under sanitizers.
FAKE_DRIVER = ROOT / "build/release/tests/fake-driver"

# The tests expect the faults of one version of ptxas, which tools/test installs.
NVIDIA = ROOT / "build/nvidia"
os.environ["PATH"] = f"{NVIDIA / 'bin'}{os.pathsep}{os.environ['PATH']}"

# -E, since PYTHONUNBUFFERED would keep it from buffering.
TOY = [sys.executable, "-ES", ROOT / "tests/support/toy_emulator.py"]

EMULATOR = os.environ.get("BITORACLE_EMULATOR", "").split()

on_x86 = pytest.mark.skipif(platform.machine() != "x86_64", reason="this machine is not x86-64")


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def run(*words, env=None, **options):
    options.setdefault("stdout", subprocess.PIPE)
    return subprocess.run(
        [str(word) for word in words],
        stderr=subprocess.PIPE,
        text=True,
        errors="replace",
        env={**os.environ, **(env or {})},
        timeout=600,
        **options,
    )


def succeed(*words, **options):
    result = run(*words, **options)
    assert result.returncode == 0, f"{result.stdout}{result.stderr}"
    return result.stdout


def bitoracle(*words, under=EMULATOR, **options):
    return run(*under, COMMAND, *words, **options)


def json_lines(result, of_type=None):
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    return [line for line in lines if of_type in (None, line.get("type"))]


def form_names(*groups):
    return [form["form"] for form in json_lines(bitoracle("list", *groups, "--json"))]


def assert_refused(result, *parts):
    """Bad input gives status 2 and one message, which has each of the parts."""
    assert result.returncode == 2, result.stdout + result.stderr
    assert len(result.stderr.splitlines()) == 1, result.stderr
    for part in parts:
        assert part in result.stderr
