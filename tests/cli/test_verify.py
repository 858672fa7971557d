import os
import pty
import resource
import signal
import subprocess

import pytest
from harness import COMMAND, assert_refused, bitoracle, json_lines, on_x86


@on_x86
def test_each_form_reports_what_was_compared():
    result = bitoracle("verify", "bsr", "--count", "1000", "--json")
    assert result.returncode == 0
    rows = json_lines(result, "form")
    assert [row["form"] for row in rows] == ["bsr.16", "bsr.32", "bsr.64"] * 2
    assert [row["method"] for row in rows] == ["sampled"] * 3 + ["encodings"] * 3
    assert (rows[2]["cases"], rows[2]["bits_compared"], rows[2]["mismatches"]) == (1000, 65000, 0)
    assert "portable" in json_lines(result, "backend")[0]["matching_profiles"]


@on_x86
def test_a_mismatch_is_shrunk_to_a_line_that_check_reads_back():
    # No CPU can match both vendors.
    results = [
        (
            profile,
            bitoracle("verify", "bsr.64", "--count", "99", "--seed", "7", "--profile", profile),
        )
        for profile in ("amd-zen3", "intel-skylake")
    ]
    profile, result = max(results, key=lambda each: each[1].returncode)
    assert result.returncode == 1
    lines = [line for line in result.stdout.splitlines() if "->" in line]
    assert lines
    for line in lines:
        assert line.endswith("seed 7")
        assert bitoracle("check", "--profile", profile, "-", input=line).returncode == 1


@on_x86
def test_a_form_of_another_back_end_is_skipped_and_no_pass():
    result = bitoracle("verify", "clz.b32", "--backend", "x86", "--json")
    assert result.returncode == 3
    assert [row["status"] for row in json_lines(result, "form")] == ["skipped"]


@on_x86
def test_a_small_count_says_what_it_left_out():
    result = bitoracle("verify", "rol.32", "--count", "5", "--json")
    assert "29 of the 34 in-range values of count" in result.stderr
    assert json_lines(result, "form")[0]["left_out"] in result.stderr


@on_x86
def test_no_chip_is_claimed_on_a_form_that_all_agree_on():
    [row] = json_lines(bitoracle("verify", "bswap.32", "--count", "999", "--json"), "backend")
    assert row["matching_profiles"] == ["portable"]


@on_x86
def test_a_recording_replays(tmp_path):
    path = tmp_path / "cpu.cases"
    path.touch(0o600)
    assert bitoracle("verify", "bswap", "--count", "300", "--record", path).returncode == 0
    assert path.stat().st_mode & 0o777 == 0o600
    header = path.read_text().splitlines()[:3]
    assert (header[0], header[2]) == ("# bitoracle cases 1", "# profile: portable")
    assert "family" in header[1]
    [summary] = json_lines(bitoracle("check", "--json", path), "summary")
    assert (summary["cases"], summary["mismatches"]) == (900, 0)


@on_x86
def test_a_failed_recording_leaves_the_older_one(tmp_path):
    path = tmp_path / "cpu.cases"
    path.write_text("older")

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    words = ["verify", "bsr", "--count", "1000", "--record", path]
    assert_refused(bitoracle(*words, preexec_fn=limit_file_size), "cannot write")
    assert bitoracle("verify", "clz.b32", "--backend", "x86", "--record", path).returncode == 3
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "older")]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--count", "0"], "--count: must be from 1"),
        (["--count", "-1"], "--count"),
        (["--shard", "0/4"], "must be from 1 to 4"),
        (["--seed", "many"], "--seed: 'many' is not a number"),
        (["--backend", "metal"], "opencl"),
        (["--backend", "x86", "--literals"], "cuda"),
        (["--record", "/no/such/folder/x"], "cannot write"),
        (["--no-sample"], "needs --exhaustive, --literals or --parameters"),
        (["--record", "-"], "needs a file"),
        (["--record", "/dev/null"], "not a regular file"),
    ],
)
def test_bad_options_are_refused_before_the_run(words, message):
    result = bitoracle("verify", *words)
    assert_refused(result, message)
    assert result.stdout == ""


@on_x86
def test_shards_add_up_to_the_whole_whatever_the_threads():
    def totals(*options):
        words = ["bsr.16", "--exhaustive", "--count", "1001", "--profile", "intel-skylake"]
        rows = json_lines(bitoracle("verify", *words, "--json", *options), "form")
        return [row[key] for row in rows for key in ("cases", "bits_compared", "mismatches")]

    whole = totals("--jobs", "1")
    assert whole[::3] == [1001, 1001, 65536]
    assert totals("--jobs", "3") == whole
    shards = [totals("--shard", f"{part}/3") for part in (1, 2, 3)]
    assert [sum(column) for column in zip(*shards, strict=True)] == whole


@on_x86
def test_a_sweep_shows_progress_on_a_terminal_and_an_interrupted_one_is_no_pass():
    screen, terminal = pty.openpty()
    words = [COMMAND, "verify", "bsr.32", "bsf.32", "--exhaustive", "--jobs", "1", "--count", "9"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=terminal, text=True) as process:
        os.close(terminal)
        assert b"s left" in os.read(screen, 1000)
        process.send_signal(signal.SIGINT)
        printed = process.stdout.read()
    os.close(screen)
    assert process.returncode == 3
    assert "of 4294967296 cases ran" in printed
    assert "0 passed, 0 failed, 2 skipped" in printed
