"""Under an older standard, a public header gives one error, which says what to do."""

import re

import pytest
from harness import ROOT, needs, run

FOLDERS = [ROOT / "isa/include", ROOT / "emu/include"]
HEADERS = sorted(path.relative_to(each) for each in FOLDERS for path in each.rglob("*.hpp"))


def errors_under_cxx17(compiler, header, source):
    source.write_text(f"#include <{header}>\n")
    includes = [f"-I{folder}" for folder in FOLDERS]
    result = run(compiler, "-std=c++17", *includes, "-c", source, "-o", source.with_suffix(".o"))
    return re.findall(r"\berror:.*", result.stderr)


@pytest.mark.parametrize(
    ("compiler", "source", "headers"),
    [
        pytest.param("g++", "app.cpp", HEADERS, marks=needs("g++"), id="g++"),
        # The others take longer to start, and the order of includes is the same for them.
        *(
            pytest.param(
                name, source, ["bitoracle/ptx.hpp", "bitoracle/emu.hpp"], marks=needs(name), id=name
            )
            for name, source in [("clang++", "app.cpp"), ("nvcc", "app.cu")]
        ),
    ],
)
def test_cxx17_gives_one_error(compiler, source, headers, tmp_path):
    assert headers
    for header in headers:
        errors = errors_under_cxx17(compiler, header, tmp_path / source)
        assert len(errors) == 1 and "bitoracle needs C++20" in errors[0], (header, errors[:3])
