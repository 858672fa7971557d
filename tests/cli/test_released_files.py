"""Files that a release wrote, with the totals that its own `check` gave for them."""

import pytest
from harness import ROOT, bitoracle, json_lines

TOTALS = {
    "0.1.0/eval.jsonl": (4, 0, 1190, 0),
    "0.1.0/gen.cases": (40, 0, 9357, 0),
    "0.1.0/gen.jsonl": (40, 0, 9357, 0),
    "0.1.0/recording.cases": (16, 0, 1120, 0),
}


@pytest.mark.parametrize("name", TOTALS)
def test_a_released_file_checks_as_it_did(name):
    result = bitoracle("check", "--json", ROOT / "tests/released" / name)
    assert result.returncode == 0, result.stderr
    [summary] = json_lines(result, "summary")
    keys = ("cases", "not_judged", "bits_compared", "bits_undefined")
    assert tuple(summary[key] for key in keys) == TOTALS[name]
