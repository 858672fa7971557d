"""The table, and what fits an operand."""

import functools
import json
from dataclasses import dataclass, field
from typing import Any

from . import _native
from ._native import to_bits


@dataclass(frozen=True)
class Operand:
    name: str
    width: int
    role: str


@dataclass(frozen=True)
class Behaviour:
    """One thing that chips do where the manual is silent."""

    name: str
    text: str
    profiles: tuple[str, ...]  # that pick it


@dataclass(frozen=True)
class Rule:
    name: str
    kind: str
    text: str
    behaviours: tuple[Behaviour, ...]


@dataclass(frozen=True)
class Evidence:
    source: str
    strength: str  # "sampled", "exhaustive" or "proved"
    extent: str


@dataclass(frozen=True)
class Form:
    name: str
    family: str
    summary: str
    operands: tuple[Operand, ...]
    width: int  # the operating size
    result_width: int
    lanes: int
    takes_dest: bool
    flags: tuple[tuple[str, int], ...] = field(repr=False)  # each one's name and bit
    needs: str = field(repr=False)
    manual: str = field(repr=False)
    note: str = field(repr=False)
    encodings: tuple[str, ...] = field(repr=False)  # as a case line names them
    rules: tuple[Rule, ...] = field(repr=False)
    evidence: tuple[Evidence, ...] = field(repr=False)


@functools.cache
def info(form: str) -> Form:
    """Describes one form. An unknown name raises InputError, with suggestions."""
    row = json.loads(_native.describe(form))
    plain = "family summary width result_width lanes takes_dest needs manual note"
    return Form(
        name=row["form"],
        operands=tuple(Operand(**each) for each in row["operands"]),
        flags=tuple((name, int(bit, 16)) for name, bit in row["flags"].items()),
        encodings=tuple(row.get("encodings", [])),
        rules=tuple(map(_rule_of, row["rules"])),
        evidence=tuple(Evidence(**each) for each in row["evidence"]),
        **{key: row[key] for key in plain.split()},
    )


def _rule_of(rule: dict[str, Any]) -> Rule:
    behaviours = tuple(
        Behaviour(each["name"], each["text"], tuple(each["profiles"]))
        for each in rule.get("behaviours", [])
    )
    return Rule(rule["name"], rule["kind"], rule["text"], behaviours)


def profiles() -> dict[str, str]:
    """For each profile, when it counts a bit as defined."""
    return _native.profiles()


def forms() -> list[Form]:
    """Describes every form."""
    return [info(name) for name in _native.names()]


def require_text(text: object, what: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"{what} must be a string, not {type(text).__name__}")
    return text


def to_count(count: int | None) -> int | None:
    """The library refuses 0, and so a negative count as well."""
    return None if count is None else to_bits(max(count, 0), 64, "count")
