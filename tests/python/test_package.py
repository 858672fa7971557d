import contextlib
import dataclasses
import itertools
import pickle
import sys
import threading
from pathlib import Path

import bitoracle
import numpy as np
import pytest
from harness import form_names, succeed


def test_eval_gives_the_value_and_its_mask():
    assert bitoracle.eval("bfe.u32", 0xDEADBEEF, 8, 8) == bitoracle.Result(0xBE, 0xFFFFFFFF, 0, 0)
    assert bitoracle.eval("fns.b32", 0xAAAAAAAA, 2, -1).value == 1
    assert bitoracle.eval("bfe.u64", 0xFF, 256, 8).defined == 0
    result = bitoracle.eval("bsr.32", 0, dest=1 << 40, flags=1, profile="amd-zen3")
    assert (result.value, result.flags, result.flags_defined) == (1 << 40, 0x41, 0x8D5)


def test_arrays_broadcast():
    words = np.array([[0x44332211], [0xDDCCBBAA]], dtype=np.uint32)
    result = bitoracle.eval("bfe.u32", words, np.arange(0, 32, 8), 8)
    assert result.value.dtype == np.uint32
    assert result.value.tolist() == [[0x11, 0x22, 0x33, 0x44], [0xAA, 0xBB, 0xCC, 0xDD]]
    assert bitoracle.eval("clz.b32", np.array([], dtype=int)).value.shape == (0,)
    assert bitoracle.eval("clz.b32", np.array(1)).value == 31


@pytest.mark.parametrize("dtype", ["int8", "int32", "int64", ">i4"])
def test_an_array_means_what_its_elements_mean(dtype):
    strided = np.array([-1, 0, 5, 0, -128, 0], dtype=dtype)[::2]
    assert bitoracle.eval("popc.b32", strided).value.tolist() == [32, 2, 25]


def test_a_warp_is_the_last_axis():
    lanes = bitoracle.eval("%laneid").value
    result = bitoracle.eval("shfl.sync.down.b32", np.stack([lanes, 2 * lanes]), 1, 31, -1)
    assert result.value[1].tolist() == [*range(2, 64, 2), 62]
    assert result.flags[0].tolist() == [1] * 31 + [0]


@pytest.mark.parametrize(
    "operand",
    [
        1.0,
        "1",
        [1],
        np.float32(1),
        np.array([1.0]),
        np.array([2**70]),
        None,
        b"1",
        np.array([True]),
        np.array([1], "m8[s]"),
    ],
)
def test_what_is_no_integer_raises(operand):
    with pytest.raises(TypeError, match="integer"):
        bitoracle.eval("clz.b32", operand)


@pytest.mark.parametrize(
    "operand", [2**32, -(2**31) - 1, np.array([1, 2**32]), np.array([-(2**40)])]
)
def test_an_integer_that_does_not_fit_raises(operand):
    with pytest.raises(ValueError, match="does not fit the 32 bits of a"):
        bitoracle.eval("clz.b32", operand)


def test_names_and_shapes_are_checked():
    with pytest.raises(bitoracle.InputError, match="bfe.u32 or bfe.s32"):
        bitoracle.eval("bfe.b32", 1, 2, 3)
    with pytest.raises(bitoracle.InputError, match="takes 3 operands"):
        bitoracle.eval("bfe.u32", 1)
    with pytest.raises(bitoracle.InputError, match="takes no dest"):
        bitoracle.eval("clz.b32", np.array([1]), dest=1)
    assert [form.name for form in bitoracle.forms() if form.family == "x86"] == form_names("x86")


def test_results_stay_right_when_an_input_changes_afterwards():
    words, places = np.array([0xFF, 0], "u8"), np.array([0, 256], "u4")
    field, count = bitoracle.eval("bfe.u64", words, places, 8), bitoracle.eval("lzcnt.64", words)
    words[:], places[:] = 1, 1
    assert (field.value.tolist(), field.defined.tolist()) == ([0xFF, 0], [2**64 - 1, 0])
    assert (count.flags.tolist(), count.flags_defined.tolist()) == ([0, 1], [0x41, 0x41])
    assert type(count) is bitoracle.Result
    assert bitoracle.eval("a64.ubfx.32", words[:0], places[:0], 40).defined.shape == (0,)
    count.defined[0] = 0
    assert pickle.loads(pickle.dumps(count)).defined.tolist() == [0, 2**64 - 1]
    assert list(dataclasses.asdict(count)) == ["value", "defined", "flags", "flags_defined"]


def test_any_one_array_among_integers_gives_what_its_elements_give():
    outputs = dataclasses.astuple
    for form in bitoracle.forms():
        names = ["dest"] * form.takes_dest + ["flags"] * bool(form.flags)
        inputs = [1] * len(form.operands) + [0x8D5] * len(names)

        def run(values, profile, form=form, names=names):
            named = dict(zip(names, values[len(form.operands) :], strict=True))
            return bitoracle.eval(
                form.name, *values[: len(form.operands)], profile=profile, **named
            )

        for at, profile in itertools.product(range(len(inputs)), ["portable", "amd-zen3"]):
            alone = {}
            for element in (0, 1, 7, 33, 255, 256) if form.lanes == 1 else ():
                with contextlib.suppress(bitoracle.InputError):
                    values = [*inputs[:at], element, *inputs[at + 1 :]]
                    alone[element] = outputs(run(values, profile))
            if alone:
                together = run([*inputs[:at], np.array([*alone]), *inputs[at + 1 :]], profile)
                assert list(zip(*outputs(together), strict=True)) == [*alone.values()], form.name


def test_arrays_may_be_unaligned_read_only_or_in_another_order():
    words = np.frombuffer(bytes(range(17)), "u4", offset=1)
    swapped = [0x01020304, 0x05060708, 0x090A0B0C, 0x0D0E0F10]
    assert bitoracle.eval("bswap.32", words).value.tolist() == swapped
    assert bitoracle.eval("bswap.32", words.reshape(2, 2).T).value.T.ravel().tolist() == swapped


def test_integers_alone_do_not_import_numpy():
    script = "import bitoracle, sys; bitoracle.eval('clz.b32', 1); print('numpy' in sys.modules)"
    folder = str(Path(bitoracle.__file__).parents[1])
    assert succeed(sys.executable, "-c", script, env={"PYTHONPATH": folder}) == "False\n"


def test_a_batch_lets_other_threads_run():
    # With so long an interval, the other thread runs only if this one lets go of the GIL.
    go, ran = threading.Event(), []
    other = threading.Thread(target=lambda: (go.wait(), ran.append(True)))
    words = np.arange(100_000)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        other.start()
        go.set()
        seen = any(bitoracle.eval("pdep.64", words, 0xFF) and ran for _ in range(1000))
    finally:
        sys.setswitchinterval(interval)
        other.join()
    assert seen


def test_check_shrinks_a_counterexample():
    report = bitoracle.check(
        "bfe.u32",
        lambda x, pos, length: (x >> pos) & ((1 << (length & 31)) - 1),
        where=lambda x, pos, length: pos + length <= 32,
    )
    assert not report
    assert report.counterexample == "bfe.u32 0x1, 0x0, 0x20 -> 0x0"
    assert report.counterexample in repr(report)


def test_check_passes_right_functions():
    assert bitoracle.check("popc.b64", int.bit_count, count=999)
    assert bitoracle.check("lzcnt.32", lambda x, width=32: width - x.bit_length(), count=999)
    assert bitoracle.check(
        "cuda.bit_fns.u8",
        lambda v, r: ([i for i in range(8) if v >> i & 1] + [-1] * 8)[r],
        lambda v, r: r < 8,
    )
    assert bitoracle.check(
        "shfl.sync.bfly.b32",
        lambda lane, a, b, c: a[lane ^ b & 31],
        lambda lane, a, b, c: c == 31,
        count=30000,
    )


def test_an_x86_function_with_dest_and_flags_works_on_whole_registers():
    def popcnt(source, dest, flags):
        count = (source & 0xFFFF).bit_count()
        return dest & ~0xFFFF | count, 0 if count else 0x40

    assert bitoracle.check("popcnt.16", popcnt, count=999).bits_compared == 999 * 70
    assert not bitoracle.check("popcnt.16", lambda x, dest: (x & 0xFFFF).bit_count(), count=999)


def test_dest_and_flags_are_passed_by_name():
    def keeps_flags(source, mask, flags=0):
        return bitoracle.eval("pext.32", source, mask).value, flags

    def ignores_dest(source, *, dest=0):
        return max((source & 0xFFFFFFFF).bit_length() - 1, 0)

    assert bitoracle.check("pext.32", keeps_flags, count=500).bits_compared == 500 * 70
    assert bitoracle.check("pext.32", keeps_flags, count=500)
    assert not bitoracle.check("bsr.32", ignores_dest, count=500)
    with pytest.raises(bitoracle.InputError, match="no input called dest"):
        bitoracle.check("bswap.32", lambda reg, dest: reg)


def test_a_check_that_cannot_judge_is_no_pass():
    assert not bitoracle.check("popc.b32", int.bit_count, lambda x: False, count=99)
    with pytest.raises(ValueError, match="does not fit the 32 bits of the result, for the arg"):
        bitoracle.check("shl.b32", lambda a, n: a << min(n, 32))
    with pytest.raises(TypeError, match="not float"):
        bitoracle.check("popc.b32", float)
    with pytest.raises(ZeroDivisionError):
        bitoracle.check("popc.b32", lambda x: 1 // x)


def test_what_a_function_raises_names_its_case():
    with pytest.raises(KeyError, match="popc.b32 0x55555555"):
        bitoracle.check("popc.b32", lambda x: {}[x] if x == 0x55555555 else x.bit_count())


def test_one_selector_gets_every_call_through_a_filter_or_a_pin():
    def signed_shift(a, b, c):
        return ((a ^ 0x80000000) - 0x80000000 >> 16 | b & 0xFFFF0000) & 0xFFFFFFFF

    calls = []

    def right(a, b, c):
        calls.append((a, b, c))
        return a >> 16 | b & 0xFFFF0000

    assert not bitoracle.check("prmt.b32", signed_shift, lambda a, b, c: c == 0x7632, count=999)
    assert not bitoracle.check("prmt.b32", signed_shift, pin={"c": 0x7632}, count=999)
    assert bitoracle.check("prmt.b32", right, lambda a, b, c: c == 0x7632, count=999).calls == 999
    assert len(calls) == len(set(calls)) == 999
    assert not bitoracle.check("popc.b32", int.bit_count, lambda x: x == 1)


def test_bt_without_its_carry_is_no_pass():
    assert not bitoracle.check("bt.32", lambda x, i: x, count=999)
    assert bitoracle.check("bt.32", lambda x, i: (x, x >> i % 32 & 1), count=999)


def test_dest_and_flags_are_never_held_at_0_by_accident():
    def forgets_dest(x, *_):
        return max(x.bit_length() - 1, 0)

    def decorated(*arguments, **keywords):
        return forgets_dest(*arguments, **keywords)

    for function, cause in [
        (lambda x, dst=0: forgets_dest(x), "did you mean dest"),
        (lambda x, old=0: forgets_dest(x), "function's old"),
        (lambda x, dest, eflags=0: forgets_dest(x), "did you mean flags"),
        (decorated, "functools.wraps"),
    ]:
        with pytest.raises(bitoracle.InputError, match=cause):
            bitoracle.check("bsr.64", function)
    with pytest.raises(bitoracle.InputError, match="takes flags"):
        bitoracle.check("bswap.32", lambda *operands: (0, 0))
    assert not bitoracle.check("bsr.64", lambda x, dst: forgets_dest(x), count=999)
    report = bitoracle.check("bsr.64", decorated, pin={"dest": 0}, count=999)
    assert report
    assert "dest = 0x0" in report.text
    with pytest.raises(bitoracle.InputError, match="takes dest"):
        bitoracle.check("lzcnt.32", decorated)
    assert bitoracle.check("popc.b64", lambda *operands: operands[0].bit_count(), count=999)


def test_mbcnt_gets_the_operands_of_its_own_lane():
    def count(lane, mask, addend):
        return ((mask & (1 << lane) - 1).bit_count() + addend) % 2**32

    assert bitoracle.check("amd.v_mbcnt_lo_u32_b32", count)
    assert not bitoracle.check("amd.v_mbcnt_hi_u32_b32", count)
