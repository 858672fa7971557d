"""Test vectors for another program, and judging what it gives back."""

import io
import json
import operator
import os
import traceback
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from . import _native
from ._forms import require_text, to_count
from ._native import to_bits

File = str | os.PathLike[str] | None


def vectors(
    *forms: str,
    profile: str = "portable",
    seed: int = 1,
    count: int | None = None,
    machine_code: bool = False,
) -> Iterator[dict[str, Any]]:
    """The objects of `bitoracle gen --json`, for forms, mnemonics or families. None means all.

    A `count` that leaves out essential cases gives a warning.
    """
    writer = _native.VectorWriter(forms, _options(forms, profile, seed, count, machine_code))
    return (
        json.loads(line) for lines in iter(writer.next_lines, "") for line in lines.splitlines()
    )


@dataclass(frozen=True, repr=False)
class VectorReport:
    """True when all came back, something was compared, and nothing new was wrong."""

    conforms: bool
    cases: int
    bits_compared: int
    mismatches: int
    incomplete: tuple[str, ...]  # why, if not all was compared
    records: tuple[dict[str, Any], ...]  # as with --json, but only each form's first mismatches
    text: str

    @property
    def faults(self) -> tuple[dict[str, Any], ...]:
        return tuple(record for record in self.records if record["type"] == "fault")

    def __bool__(self) -> bool:
        return self.conforms

    def __repr__(self) -> str:
        return "\n".join([self.text.rstrip(), *self.incomplete])


def check_vectors(
    answers: Iterable[Mapping[str, Any] | str | bytes] | str | bytes,
    *,
    profile: str | None = None,
    no_flags: bool = False,
    baseline: File = None,
    write_baseline: File = None,
) -> VectorReport:
    """Judges objects from `vectors` with their answers added, or lines as `check` reads them.

    An open file will do. `no_flags` excuses a program that models no flags.
    """
    if isinstance(answers, Mapping):
        raise TypeError("answers must be an iterable of cases, not one case")
    items = [answers] if isinstance(answers, str | bytes) else answers
    # A text's own line ends tell whether it was cut short.
    is_whole_text = isinstance(answers, str | bytes | io.IOBase)
    lines = filter(None, (_line_of(case, is_whole_text) for case in items))
    found = _native.check_vectors(
        lambda: next(lines, b""), profile, no_flags, _path(baseline), _path(write_baseline)
    )
    return _report_of(found)


def check_emulator(
    function: Callable[[bytes, dict[str, Any]], Mapping[str, Any]],
    *forms: str,
    profile: str = "portable",
    seed: int = 1,
    count: int | None = None,
    no_flags: bool = False,
    baseline: File = None,
    write_baseline: File = None,
) -> VectorReport:
    """`bitoracle test --machine-code`, for a function from `(code, before)` to `after`.

    A state maps register names to integers, and "memory" to a dict from addresses to bytes.
    NotImplementedError means that a case is unsupported. Any other exception counts as a crash.
    """
    if not callable(function):
        raise TypeError(f"the emulator must be a function, not {type(function).__name__}")

    def call(
        code: bytes, before: dict[str, Any]
    ) -> tuple[dict[str, int], dict[int, bytes]] | tuple[bool, str]:
        names = {*before, "eflags", "flags"} - {"memory"}
        try:
            after = function(code, before)
        except NotImplementedError as error:
            return True, _as_utf8(str(error))
        except Exception as error:
            return False, _as_utf8("".join(traceback.format_exception(error, limit=-1)))
        return _parts_of(after, names, code)

    options = _options(forms, profile, seed, count, True)
    found = _native.check_emulator(
        call, forms, options, no_flags, _path(baseline), _path(write_baseline)
    )
    return _report_of(found)


def _options(
    forms: tuple[str, ...], profile: str, seed: int, count: int | None, machine_code: bool
) -> _native.VectorOptions:
    for name in forms:
        require_text(name, "each form")
    options = _native.VectorOptions(
        profile, to_bits(seed, 64, "seed"), to_count(count), machine_code
    )
    for message in [] if count is None or count < 1 else _native.left_out_by_count(forms, options):
        warnings.warn(message, stacklevel=3)
    return options


def _path(file: File) -> str | None:
    return None if file is None else os.fspath(file)


def _as_utf8(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()


def _parts_of(
    after: object, names: set[str], code: bytes
) -> tuple[dict[str, int], dict[int, bytes]]:
    if not isinstance(after, Mapping):
        raise TypeError(f"for {code.hex()} the function gave {type(after).__name__}, not a state")
    registers = {
        name: to_bits(value, 64, name)
        for name, value in after.items()
        if str(name).lower() in names
    }
    memory = after.get("memory", {}).items()
    return registers, {
        to_bits(at, 64, "an address"): bytes(memoryview(data)) for at, data in memory
    }


def _report_of(found: tuple[bool, str, str, str]) -> VectorReport:
    conforms, text, as_json, warning = found
    if warning:
        warnings.warn(warning, stacklevel=3)
    records = tuple(json.loads(line) for line in as_json.split("\n"))
    totals = (records[-1][key] for key in ("cases", "bits_compared", "mismatches"))
    cases, bits, mismatches = totals
    return VectorReport(
        conforms, cases, bits, mismatches, tuple(records[-1]["incomplete"]), records, text
    )


def _line_of(case: object, as_it_is: bool) -> bytes:
    if isinstance(case, Mapping):
        # NumPy's integers are no ints to json, but they have an index.
        case = json.dumps(dict(case), default=operator.index)
    if not isinstance(case, str | bytes):
        raise TypeError(f"each answer must be a mapping or a line, not {type(case).__name__}")
    line = case.encode() if isinstance(case, str) else case
    return line if as_it_is or line.endswith(b"\n") else line + b"\n"
