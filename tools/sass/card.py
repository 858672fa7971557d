"""Runs chosen SASS instructions on an sm_90 card, in place of the fillers of a small kernel."""

import ctypes
import re
import subprocess
import tempfile
from array import array
from collections.abc import Sequence
from pathlib import Path

# A thread loads R4 to R11 from its own cell of eight words, runs the fillers, and stores them back.
FIRST_REGISTER = 4
CELL_WORDS = 8
WARP = 32
FILLERS = 12
KERNEL = f""".version 7.8
.target sm_90
.address_size 64
.visible .entry run(.param .u64 cells) {{
  .reg .b32 row, block, size, r<8>;
  .reg .b64 at;
  mov.u32 row, %tid.x;
  mov.u32 block, %ctaid.x;
  mov.u32 size, %ntid.x;
  mad.lo.u32 row, block, size, row;
  ld.param.u64 at, [cells];
  mad.wide.u32 at, row, 32, at;
  ld.volatile.global.v4.b32 {{r0, r1, r2, r3}}, [at];
  ld.volatile.global.v4.b32 {{r4, r5, r6, r7}}, [at+16];
  {"pmevent 1; " * FILLERS}
  st.volatile.global.v4.b32 [at], {{r0, r1, r2, r3}};
  st.volatile.global.v4.b32 [at+16], {{r4, r5, r6, r7}};
  ret;
}}
"""
FILLER_START = b"\x01\x78"  # PMTRIG, with no guard
NOP = 0x918
CAPABILITY_MAJOR, CAPABILITY_MINOR = 75, 76


def encoded(instruction: int) -> bytes:
    """Without a guard, and as slowly as can be: the longest stall, and a wait for every barrier."""
    is_slow_unit = instruction & 0xF00 == 0x300  # such a result comes with a barrier
    schedule = 15 | (0 if is_slow_unit else 7) << 5 | 7 << 8 | 0x3F << 11
    return (instruction | 7 << 12 | schedule << 105).to_bytes(16, "little")


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def disassemble(instructions: Sequence[int]) -> list[str]:
    """What nvdisasm calls each. That is all that ties these bits to a name."""
    with tempfile.NamedTemporaryFile() as file:
        file.write(b"".join(map(encoded, instructions)))
        file.flush()
        listing = output_of("nvdisasm", "--binary", "SM90", file.name)
    texts = re.findall(r"/\*[0-9a-f]{4,}\*/\s+(.*?) ?;", listing)
    if len(texts) != len(instructions):
        raise RuntimeError("nvdisasm did not list every instruction")
    return texts


def assemble_kernel() -> tuple[bytes, int]:
    """The cubin, and where its fillers start."""
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "run.ptx"), Path(folder, "run.cubin")
        source.write_text(KERNEL)
        output_of("ptxas", "-arch", "sm_90", source, "-o", target)
        listing = output_of("nvdisasm", "--print-code", target)
        cubin = target.read_bytes()
    steps = re.findall(r"LDG\S+ R\d+|PMTRIG|STG.*R\d+ ;", listing)
    order = [step.strip(" ;").split()[-1] for step in steps]
    fillers = [at for at in range(0, len(cubin), 16) if cubin.startswith(FILLER_START, at)]
    if order != ["R4", "R8", *["PMTRIG"] * FILLERS, "R4", "R8"] or fillers != list(
        range(fillers[0], fillers[0] + 16 * FILLERS, 16)
    ):
        raise RuntimeError("this ptxas lays the kernel out in another way")
    return cubin, fillers[0]


class Card:
    def __init__(self) -> None:
        self._cubin, self._fillers_at = assemble_kernel()
        self._driver = ctypes.CDLL("libcuda.so.1")
        device, major, minor = ctypes.c_int(), ctypes.c_int(), ctypes.c_int()
        context, name = ctypes.c_void_p(), ctypes.create_string_buffer(256)
        self._call("cuInit", 0)
        self._call("cuDeviceGet", ctypes.byref(device), 0)
        self._call("cuDeviceGetName", name, len(name) - 1, device)
        self._call("cuDeviceGetAttribute", ctypes.byref(major), CAPABILITY_MAJOR, device)
        self._call("cuDeviceGetAttribute", ctypes.byref(minor), CAPABILITY_MINOR, device)
        if (major.value, minor.value) != (9, 0):
            raise RuntimeError("the encodings and timings are those of sm_90, and the card is not")
        self._call("cuDevicePrimaryCtxRetain", ctypes.byref(context), device)
        self._call("cuCtxSetCurrent", context)
        self.name = name.value.decode()

    def _call(self, function: str, *arguments: object) -> None:
        if status := getattr(self._driver, function)(*arguments):
            raise RuntimeError(f"{function} failed with status {status}")

    def run(self, instructions: Sequence[int], cells: "array[int]") -> None:
        """Changes the cells in place. They fill whole warps."""
        code = b"".join(map(encoded, [NOP, *instructions, *[NOP] * FILLERS][:FILLERS]))
        cubin = bytearray(self._cubin)
        cubin[self._fillers_at : self._fillers_at + len(code)] = code
        module, kernel, memory = ctypes.c_void_p(), ctypes.c_void_p(), ctypes.c_uint64()
        host, size = ctypes.c_void_p(cells.buffer_info()[0]), ctypes.c_size_t(4 * len(cells))
        parameters = (ctypes.c_void_p * 1)(ctypes.addressof(memory))
        warps = len(cells) // (CELL_WORDS * WARP)
        self._call("cuModuleLoadData", ctypes.byref(module), bytes(cubin))
        self._call("cuModuleGetFunction", ctypes.byref(kernel), module, b"run")
        self._call("cuMemAlloc_v2", ctypes.byref(memory), size)
        self._call("cuMemcpyHtoD_v2", memory, host, size)
        self._call("cuLaunchKernel", kernel, warps, 1, 1, WARP, 1, 1, 0, None, parameters, None)
        self._call("cuMemcpyDtoH_v2", host, memory, size)
        self._call("cuMemFree_v2", memory)
        self._call("cuModuleUnload", module)
