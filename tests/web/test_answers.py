"""What the core gives in a browser, against the command."""

import gzip
import json
import re
import shlex

import pytest
from conftest import SITE
from harness import COMMAND, ROOT, bitoracle, form_names, json_lines, succeed

WORKED = sorted((ROOT / "tests/worked").glob("*.cases"))


@pytest.fixture
def ask(visit):
    page = visit()
    script = """async (questions) => {
        const { ask } = await import("./ask.js");
        const usual = { profile: "portable", lane: 0 };
        const all = JSON.parse(questions).map((one) => ask({ ...usual, ...one }));
        return JSON.stringify(await Promise.all(all));
    }"""
    return lambda questions: json.loads(page.evaluate(script, json.dumps(list(questions))))


def bits_of(row, digits):
    return sum((cell["digit"] in digits) << cell["bit"] for cell in row["cells"])


@pytest.mark.parametrize("path", WORKED, ids=lambda path: path.stem)
def test_every_worked_case_gives_the_answer_of_the_command(path, ask):
    text = path.read_text()
    [profile] = re.findall(r"^# profile: (.*)", text, re.MULTILINE)
    lines = [line for line in text.splitlines() if line and not line.startswith("#")]
    answers = json_lines(bitoracle("eval", "--json", "-", input=text))
    views = ask({"job": "eval", "text": line, "profile": profile} for line in lines)
    assert [view["answer"] for view in views] == answers != []
    assert "".join(view["text"] for view in views) == succeed(
        COMMAND, "eval", "--explain", "-", input=text
    )
    for view, answer in zip(views, answers, strict=True):
        lane = answer.get("lanes", [answer])[0]
        for row, key in zip(view["outputs"], ["", "flags"], strict=False):
            if key and "flags" not in lane:
                continue
            assert bits_of(row, "1") == int(lane[key or "value"], 16)
            assert bits_of(row, "01") == int(lane["flags_defined" if key else "defined"], 16)


def test_every_example_of_the_docs_gives_the_answer_of_the_command(ask):
    pages = "".join(path.read_text() for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")])
    questions, answers = [], []
    for line in re.findall(
        r"^\$ bitoracle (?:solve )?((?:eval|bits|prmt|lop3) .*)", pages, re.MULTILINE
    ):
        job, *words = (word for word in shlex.split(line) if word not in ("--json", "--explain"))
        if not any(word.startswith("--") or word == "|" for word in words):
            questions.append({"job": job, "text": " ".join(words)})
            result = bitoracle(
                *["solve"] * (job in ("prmt", "lop3")), job, "--json", " ".join(words)
            )
            answers.append(json_lines(result)[0] if result.stdout else result.stderr[11:-1])
    assert len(answers) > 20
    assert [view.get("answer") or view["error"]["message"] for view in ask(questions)] == answers


def test_each_edge_case_shows_its_rule(ask):
    forms = ask({"job": "form", "text": name} for name in form_names())
    assert all(
        "answer" in view for view in ask({"job": "eval", "text": each["example"]} for each in forms)
    )
    rules = [rule | {"form": form["form"]} for form in forms for rule in form["rules"]]
    shown = [rule for rule in rules if rule["kind"] not in ("compiler fault", "alias")]
    assert [(rule["form"], rule["name"]) for rule in shown if not rule["example"]] == []
    answers = json_lines(
        bitoracle("eval", "--json", "-", input="\n".join(rule["example"] for rule in shown))
    )
    for rule, answer in zip(shown, answers, strict=True):
        assert rule["name"] in answer["rules"]


@pytest.mark.parametrize(
    ("text", "which", "flipped"),
    [
        ("bfe.u32 8, 8, 8", (1, 0), "bfe.u32 8, 9, 8"),
        ("clz.b32 -1 -> 0", (0, 31), "clz.b32 0x7fffffff"),
        ("bfe.s32 %r1, %r2, 8, 8; r2=0xf0", (0, 0), "bfe.s32 %r1, %r2, 8, 8; r2=0xf1"),
        ("ubfx w0, w1, #4, #12 w1=4", (1, 0), "ubfx w0, w1, #5, #12 w1=4"),
        ("bsr.32 0", (1, 4), "bsr.32 0x0 dest=0x10 flags=0x0"),
        ("clz.b32 1 -> 31 # a -> b", (0, 1), "clz.b32 3"),
        ("andn eax, ebx, ebx ebx=5", (0, 0), "andn eax, ebx, ebx ebx=4"),
        (
            "andn eax, ebx, ebx ebx=5",
            (0, 40),
            "andn.32 0x10000000005, 0x10000000005 dest=0x0 flags=0x0",
        ),
        ("shl eax, 1 eax=5", (1, 0), "shl eax, 0 eax=5"),
        ("@P0 POPC R0, R2 R2=3 R0=9 P0=0", (0, 0), "@P0 POPC R0, R2 R2=3 R0=9 P0=1"),
        ("(x >> 5) + 5 x=5", (0, 31), "(x >> 5) + 5 x=0x80000005"),
        ("mov eax, edi\nshl eax, 1 edi=x x=1", (0, 1), "mov eax, edi\nshl eax, 1 edi=x x=3"),
    ],
)
def test_a_flip_changes_just_that_number(text, which, flipped, ask):
    assert ask([{"job": "flip", "text": text, "input": which[0], "bit": which[1]}]) == [
        {"text": flipped}
    ]


@pytest.mark.parametrize(
    "text", ["prmt.b32 x, y, 0x9520", "shf.l.wrap.b32 x, y, 5", "bfi.b32 x, y, 4, 9"]
)
def test_origins_agree_with_the_proved_map_of_bits(text, ask):
    form, operands = text.split(" ", 1)
    proved = json_lines(bitoracle("bits", "--json", f"{form}({operands})"))[0]["bits"]
    line = f"{form} {operands.replace('x,', '0x1234,').replace('y', '77')}"
    program = f"{form}({operands}) x=0x1234 y=77"
    for view in ask({"job": "origins", "text": each} for each in (line, program)):
        found = [view["origins"][0][str(bit)]["bits"] for bit in range(32)]
        assert [f"{'xy'[at]}[{bit}]" for [(at, bit)] in found] == proved


@pytest.mark.parametrize(
    ("text", "before", "at"),
    [
        ("bfe.u32 12z, 2z, 3", "bfe.u32 ", "12z"),
        ("bfe.u32 0x12f, 2f, 3", "bfe.u32 0x12f, ", "2f"),
        ("max + x max=1", "max + ", "x"),
        ("shr.u32 t, x, 8;\nfoo.b32 d, t; x=1", "shr.u32 t, x, 8;\n", "foo.b32 d, t"),
        ("clz.b32 1 ->", "clz.b32 1 ->", ""),
        ("bfe.u32 1, 2", "", "bfe.u32 1, 2"),
        ("clz.b32 1é", "clz.b32 ", "1"),
    ],
)
def test_an_error_points_at_its_place(text, before, at, ask):
    [view] = ask([{"job": "eval", "text": text}])
    assert (view["error"]["before"], view["error"]["at"]) == (before, at)
    assert f"bitoracle: {view['error']['message']}\n" == bitoracle("eval", text).stderr


def test_a_register_that_is_read_twice_flips_in_both_places(ask):
    [view] = ask([{"job": "origins", "text": "andn eax, ebx, ebx ebx=5"}])
    assert [each["bits"] for each in view["origins"][0].values()] == [[]] * 64


def test_a_twin_that_cannot_hold_the_inputs_is_left_out(ask):
    [view] = ask([{"job": "eval", "text": "bfe.u32 0xdeadbeef, 0x108, 8"}])
    assert [row["family"] for row in view["twins"][0]["rows"]] == ["ptx", "amd", "amd", "a64"]


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("shf.r.wrap.b32 1, 1, 4", ["Rotate right", "Funnel shift to the right"]),
        ("shf.r.wrap.b32 1, 2, 4", ["Funnel shift to the right"]),
        ("bsr.32 0", ["Scan for the highest set bit"]),
    ],
)
def test_a_case_has_the_twins_that_its_operands_fit(ask, text, titles):
    [view] = ask([{"job": "eval", "text": text}])
    assert [each["title"] for each in view["twins"]] == titles


def test_twins_get_the_same_inputs(ask):
    [view] = ask([{"job": "eval", "text": "bextr.32 0xdeadbeef, 0x2000"}])
    [twins] = view["twins"]
    assert twins["inputs"] == "len=0x20 pos=0x0 x=0xdeadbeef"
    assert [row["spelling"] for row in twins["rows"] if row["differs"]] == [
        "amd.v_bfe_u32(x, pos, len)",
        "amd.s_bfe_u32(x, pos | len << 16)",
    ]


def test_text_past_a_limit_is_refused(ask):
    texts = ["1+" * 40_000 + "1", "(" * 20_000 + "1" + ")" * 20_000, "clz.b32 1\0", "\ud800"]
    for view in ask(
        {"job": job, "text": text} for job in ("eval", "bits", "lop3") for text in texts
    ):
        assert not view["error"]["message"].startswith(("The core", "[json"))


def test_the_folder_is_under_600_kb_compressed():
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in SITE.iterdir()) < 600_000
