// The runner's loop for each kind of CPU. It stores the results over the rows that it has read, and
// ends with the system calls write, 64, and exit, 93. A change of NZCV or of the stack pointer
// ends it at once, with status 1.
#include <elf.h>

#include "backends/backends.hpp"
#include "backends/linux/runner.hpp"

namespace bitoracle {
namespace {

#if defined(__aarch64__)
constexpr std::uint16_t own_elf_machine = EM_AARCH64;
#elif defined(__riscv) && __riscv_xlen == 64
constexpr std::uint16_t own_elf_machine = EM_RISCV;
#else
constexpr std::uint16_t own_elf_machine = EM_NONE;
#endif

}  // namespace

std::unique_ptr<Backend> open_a64_backend(const BackendOptions& options) {
  const std::vector<std::uint32_t> loop{
      0xd2a02013,  // mov x19, #0x1000000
      0xf9400274,  // ldr x20, [x19]
      0x91002275,  // add x21, x19, #8
      0xaa1303f6,  // mov x22, x19
      0x910003f7,  // mov x23, sp
      0xb40001b4,  // next: cbz x20, done
      0xa8c106a9,  // ldp x9, x1, [x21], #16
      0xa8c102a2,  // ldp x2, x0, [x21], #16
      0xd3640e8a,  // ubfiz x10, x20, #28, #4
      0xd51b420a,  // msr nzcv, x10
      0xd63f0120,  // blr x9
      0xd53b420b,  // mrs x11, nzcv
      0xeb3763ff,  // cmp sp, x23
      0xfa4b0140,  // ccmp x10, x11, #0, eq
      0x54000121,  // b.ne end
      0xf80086c0,  // str x0, [x22], #8
      0xd1000694,  // sub x20, x20, #1
      0x17fffff4,  // b next
      0xd2800020,  // done: mov x0, #1
      0xaa1303e1,  // mov x1, x19
      0xcb1302c2,  // sub x2, x22, x19
      0xd2800808,  // mov x8, #64
      0xd4000001,  // svc #0
      0xf100029f,  // end: cmp x20, #0
      0x9a9f07e0,  // cset x0, ne
      0xd2800ba8,  // mov x8, #93
      0xd4000001,  // svc #0
  };
  return open_runner(
      {.family = "a64",
       .name = "AArch64",
       .is_this_machine = own_elf_machine == EM_AARCH64,
       .emulator = {"qemu-aarch64"},
       .cpuinfo_keys = {"CPU implementer", "CPU part", "CPU variant", "CPU revision"},
       .sign_of_software = "CPU implementer 0x00",
       .elf_machine = EM_AARCH64,
       .loop = loop,
       .return_word = 0xd65f03c0,
       .registers = {{1, 2}, 0}},
      options);
}

std::unique_ptr<Backend> open_rv64_backend(const BackendOptions& options) {
  const std::vector<std::uint32_t> loop{
      0x010004b7,  // lui s1, 0x1000
      0x0004b903,  // ld s2, 0(s1)
      0x00848993,  // addi s3, s1, 8
      0x00048a13,  // mv s4, s1
      0x00010a93,  // mv s5, sp
      0x02090863,  // next: beqz s2, done
      0x0009b303,  // ld t1, 0(s3)
      0x0089b583,  // ld a1, 8(s3)
      0x0109b603,  // ld a2, 16(s3)
      0x0189b503,  // ld a0, 24(s3)
      0x000300e7,  // jalr t1
      0x03511663,  // bne sp, s5, end
      0x00aa3023,  // sd a0, 0(s4)
      0x02098993,  // addi s3, s3, 32
      0x008a0a13,  // addi s4, s4, 8
      0xfff90913,  // addi s2, s2, -1
      0xfd5ff06f,  // j next
      0x00100513,  // done: li a0, 1
      0x00048593,  // mv a1, s1
      0x409a0633,  // sub a2, s4, s1
      0x04000893,  // li a7, 64
      0x00000073,  // ecall
      0x01203533,  // end: snez a0, s2
      0x05d00893,  // li a7, 93
      0x00000073,  // ecall
  };
  return open_runner(
      {.family = "rv64",
       .name = "RV64",
       .is_this_machine = own_elf_machine == EM_RISCV,
       .emulator = {"qemu-riscv64", "-cpu", "rv64,zbb=true,zbs=true,zbkb=true,zbkx=true"},
       .cpuinfo_keys = {"uarch", "mvendorid", "marchid", "mimpid"},
       .sign_of_software = "qemu",
       .elf_machine = EM_RISCV,
       .loop = loop,
       .return_word = 0x00008067,
       .registers = {{11, 12}, 10}},
      options);
}

}  // namespace bitoracle
