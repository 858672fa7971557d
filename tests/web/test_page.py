"""The page, as a person uses it."""

import re

import pytest
from harness import COMMAND, form_names, succeed
from playwright.sync_api import expect

MARKUP = """<img src=x onerror="window.ran=1"><script>window.ran=1</script>'"&amp;"""


def result_of(page):
    return page.locator(".row.output code").first


def test_it_opens_on_a_worked_example_and_follows_each_key(visit):
    page = visit()
    expect(result_of(page)).to_have_text("0xffffffbe")
    page.fill("#text", "")
    page.locator("#text").press_sequentially("clz.b32 1")
    expect(result_of(page)).to_have_text("0x0000001f")
    page.keyboard.type("z")
    expect(page.locator("#problem mark")).to_have_text("1z")
    expect(result_of(page)).to_have_count(0)


def test_every_example_of_every_job_has_an_answer(visit):
    page = visit()
    for job in page.locator("#jobs input").all():
        job.check()
        for example in page.locator("#examples a").all():
            example.click()
            expect(page.locator("#answer")).to_have_attribute("aria-busy", "false")
            command = page.locator("#command").text_content().replace("bitoracle", str(COMMAND), 1)
            assert (
                succeed("sh", "-c", command).splitlines()[0]
                in page.locator("#printed").text_content()
            )


def test_a_click_flips_a_bit_and_pointing_shows_its_origin(visit):
    page = visit(eval="bfe.u32 0x0, 8, 8")
    page.get_by_label("a bit 9: 0").click()
    page.get_by_label("a bit 10: 0").click()
    expect(page.locator("#text")).to_have_value("bfe.u32 0x600, 8, 8")
    page.get_by_label("result bit 1: 1").hover()
    expect(page.locator("#origin")).to_contain_text("It changes with a[9].")
    expect(page.locator(".input .origin")).to_have_attribute("aria-label", "a bit 9: 1")


def test_no_click_loses_what_was_typed(visit):
    line = "ubfx w0, w1, #4, #12 w1=0"
    page = visit(eval=line)
    page.get_by_label("lsb bit 5: 0").click()
    expect(page.locator("#origin")).to_contain_text("cannot be encoded")
    for job in ("bits", "eval"):
        page.check(f"#jobs [value={job}]")
    for bit in (4, 5):
        page.get_by_label(f"a bit {bit}: 0").click()
    expect(result_of(page)).to_have_text(f"{3:#018x}")
    page.go_back()
    expect(page.locator("#text")).to_have_value(line)


def test_waiting_flips_do_not_reach_the_next_question(visit):
    page = visit(eval="clz.b32 0")
    page.evaluate("""() => {
        for (const cell of document.querySelectorAll(".input .cell")) cell.click();
        location.hash = "eval=popc.b32+1";
    }""")
    page.wait_for_timeout(1000)
    expect(page.locator("#text")).to_have_value("popc.b32 1")


def test_it_works_by_keyboard(visit):
    page = visit(eval="brev.b32 0")
    page.focus("#copy")
    for key in ("Tab", "End", "ArrowLeft", "Space"):
        page.keyboard.press(key)
    expect(result_of(page)).to_have_text("0x40000000")
    expect(page.get_by_label("a bit 1: 1")).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.locator("#origin")).to_contain_text("result[31] is 0. It changes with a[0].")


def test_an_undefined_bit_comes_with_its_rule_and_each_chip(visit):
    page = visit(eval="bfe.u64 0xff, 256, 8")
    expect(page.locator('.output .cell[data-digit="?"]')).to_have_count(64)
    expect(page.locator("#answer .notes")).to_contain_text("field-above-255")
    expect(page.locator(".chips tbody code")).to_have_text(
        ["0x" + "?" * 16, f"{0xFF:#018x}", f"{0:#018x}"]
    )
    page.get_by_role("link", name="ptx-manual").click()
    expect(result_of(page)).to_have_text(f"{0xFF:#018x}")
    page.go_back()
    expect(page.locator("#profile")).to_have_value("portable")


def test_a_form_is_found_and_its_edge_case_loads(visit):
    page = visit()
    expect(page.locator("#forms tbody tr")).to_have_count(len(form_names()))
    page.fill("#find", "X86 leading")
    expect(page.locator("#forms tbody tr:visible code")).to_have_text(form_names("lzcnt"))
    page.get_by_role("button", name="lzcnt.32").click()
    expect(page.locator("#about .evidence")).to_contain_text("AuthenticAMD")
    page.locator("#about li", has_text="zero-source").get_by_role("link").click()
    expect(result_of(page)).to_have_text(f"{32:#018x}")
    expect(page.locator("tr", has_text="v_ffbh_u32(x)").locator(".differs")).to_have_text(
        "0xffffffff (differs)"
    )


@pytest.mark.parametrize(
    "state",
    [
        {"eval": "a + b & 3 % 2 // 100% é 🙂 #&=\n a=1 b=2", "profile": "amd-zen3", "find": "a&b."},
        {"eval": "shfl.sync.up.b32 %laneid, 1, 0, -1", "lane": 7},
        {"bits": "x * 4"},
        {"prmt": "a0 a1 sign(b2) b3"},
        {"lop3": "a ? b : c"},
        {"eval": ""},
    ],
)
def test_a_link_gives_back_the_whole_state(state, visit):
    def shown(page):
        expect(page.locator("#answer")).to_have_attribute("aria-busy", "false")
        controls = ["#jobs :checked", "#text", "#profile", "#find"]
        return [*map(page.input_value, controls), page.inner_text("#answer")]

    (job, text), *_ = state.items()
    page = visit(options={"permissions": ["clipboard-read", "clipboard-write"]})
    page.check(f"#jobs [value={job}]")
    page.fill("#text", text)
    page.fill("#find", state.get("find", ""))
    if "profile" in state:
        page.select_option("#profile", state["profile"])
    if "lane" in state:
        page.click(f"#lane-{state['lane']}")
    page.click("#copy")
    link = page.evaluate("navigator.clipboard.readText()")
    assert re.fullmatch(r"[^#]*#[a-zA-Z0-9%+=&.-]*(?<![.-])", link)
    assert shown(visit(link)) == shown(page) == shown(visit(**state))


@pytest.mark.parametrize("key", ["eval", "bits", "prmt", "lop3", "profile", "find", "lane"])
@pytest.mark.parametrize("text", [MARKUP, f"x // {MARKUP}\n x=1", f"{MARKUP}.c:f"], ids=range(3))
def test_markup_in_a_link_is_shown_and_not_run(key, text, visit):
    page = visit(options={"bypass_csp": True}, **{key: text})
    expect(page.locator("#answer")).to_have_attribute("aria-busy", "false")
    assert page.evaluate("window.ran") is None
    assert page.locator("body img, body script").count() == 0
    if key not in ("lane", "find"):
        assert "<img src=x" in page.text_content("main")


def test_a_function_in_a_file_shows_the_command_to_run(visit):
    page = visit(eval="it's.c:f x=1", profile="nvidia")
    expect(page.locator("#command")).to_have_text(
        r"bitoracle eval --profile nvidia 'it'\''s.c:f x=1'"
    )
    expect(page.locator("#answer")).to_contain_text("needs a compiler")


def test_a_long_question_does_not_hold_up_the_next(visit):
    page = visit(lop3="a")
    page.check("#jobs [value=bits]")
    page.fill("#text", "uint64_t x, y; (x | 1) * y / (x | 1) == y || (x | y) >> 31")
    page.wait_for_timeout(500)
    expect(page.locator("#answer")).to_have_attribute("aria-busy", "true")
    expect(page.locator("#answer")).to_have_css("opacity", "0.4")
    page.fill("#text", "x << 4")
    expect(page.locator("#printed")).to_contain_text("result[31:4] = x[27:0]")
    expect(page.locator("#answer")).to_have_css("opacity", "1")


@pytest.mark.parametrize(
    "state",
    [
        {},
        {"eval": "shld.64 1, 2, 3"},
        {"eval": "%laneid"},
        {"bits": "uint64_t x; ~x"},
        {"eval": "x" * 999},
    ],
    ids=range(5),
)
def test_nothing_is_wider_than_a_phone(state, visit):
    page = visit(options={"viewport": {"width": 320, "height": 640}}, **state)
    page.wait_for_load_state("networkidle")
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_it_follows_light_and_dark(visit):
    def brightness(scheme):
        page = visit(options={"color_scheme": scheme})
        return int(
            re.search(r"\d+", page.evaluate("getComputedStyle(document.body).backgroundColor"))[0]
        )

    assert brightness("dark") < 64 < 192 < brightness("light")
