"""Every ```console block in the README and docs is real output. A line of ... skips lines."""

import os
import platform
import re
import subprocess
import sys

import pytest
from harness import COMMAND, ROOT, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples():
    for page in PAGES:
        for block in re.findall(r"^```console\n(.*?)^```", page.read_text(), re.M | re.S):
            for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
                command, _, output = example.partition("\n")
                yield pytest.param(command, output, id=f"{page.name}: {command}")


@pytest.mark.parametrize(("command", "output"), list(examples()))
def test_an_example_prints_what_the_page_shows(command, output, tmp_path):
    if "verify lzcnt" in command and platform.machine() != "x86_64":
        pytest.skip("this machine is not x86-64")
    (tmp_path / "docs").symlink_to(ROOT / "docs")
    path = f"{COMMAND.parent}:{os.path.dirname(sys.executable)}:{os.environ['PATH']}"
    shell = ["bash", "-c", f"exec 2>&1; {command}"]
    printed = run(*shell, env={"PATH": path}, cwd=tmp_path, stdin=subprocess.DEVNULL).stdout
    lines = [
        r"(?:.*\n)*" if line == "..." else re.escape(line) + "\n" for line in output.splitlines()
    ]
    assert re.fullmatch("".join(lines), printed), printed


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_each_link_leads_to_a_file_and_its_heading(page):
    prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.S)
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / (name or page.name)
        assert target.exists()
        headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
