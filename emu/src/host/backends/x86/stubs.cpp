// A loop round each x86 row's machine code. It reads the rows' forms, and never their semantics.
#if defined(__x86_64__)

#include "backends/x86/stubs.hpp"

#include <bitoracle/x86.hpp>

#include <map>

#include "x86/assemble.hpp"

namespace bitoracle {
namespace {

// sahf and lahf move five flags through AH, several times faster than popf and pushf. An addition
// sets OF, since it overflows only from that flag's bit, and a conditional move reads it.
//
// With an immediate, there is a copy of the instruction for each of its values, 16 bytes apart.
template <class Row>
void run_machine_code(StubColumns columns) {
  constexpr const Form& form = Row::form;
  constexpr InputsOf<Place> places = x86::places_of(form, form.opcodes[0], Place::in_register);
  constexpr auto code = x86::Assembler(form, form.opcodes[0], places,
                                       x86::placement_in(form, form.opcodes[0], places, {2, 3, 6}))
                            .bytes();
  constexpr std::string_view fields = form.opcodes[0].fields;
  constexpr int has_immediate = fields.ends_with('I') ? 1 : 0;
  constexpr std::size_t size = code.size() - has_immediate;
  constexpr std::array<int, 6> b{code[0], code[1], code[2], code[3], code[4], code[5]};
  static_assert(size <= b.size());
  for (std::size_t row = 0; row < columns.rows; ++row) {
    std::uint64_t rdx = columns.fields[0][row];
    std::uint32_t ax = static_cast<std::uint32_t>(columns.flags_in[row]) << 8;
    std::uint64_t flags = columns.flags_in[row] & x86::of;
    std::uint64_t rcx = has_immediate != 0      ? columns.count[row] & 0xff
                        : fields.ends_with('C') ? columns.count[row]
                                                : 0;
    const std::uint64_t* source = &columns.fields[1][row];
    const std::uint64_t rbx =
        places[0] == Place::in_memory ? reinterpret_cast<std::uintptr_t>(source) : *source;
    asm volatile(
        ".if %c[jumps]\n shl $4, %%rcx\n lea 1f(%%rip), %%rdi\n add %%rdi, %%rcx\n .endif\n"
        "add $0x7fffffff, %k[flags]; sahf\n"
        ".if %c[jumps]\n jmp *%%rcx\n .balign 16\n .endif\n"
        "1:\n .set .Limmediate, 0\n"
        ".rept 1 + 255 * %c[jumps]\n"
        ".set .Lbytes_left, %c[size]\n"
        ".irp byte, %c[b0], %c[b1], %c[b2], %c[b3], %c[b4], %c[b5]\n"
        ".if .Lbytes_left > 0\n .byte \\byte\n .endif\n"
        ".set .Lbytes_left, .Lbytes_left - 1\n"
        ".endr\n"
        ".if %c[jumps]\n .byte .Limmediate\n jmp 2f\n .balign 16\n .endif\n"
        ".set .Limmediate, .Limmediate + 1\n"
        ".endr\n"
        "2: lahf; movzbl %%ah, %%ecx; lea %c[of](%%rcx), %k[flags]; cmovno %%ecx, %k[flags]"
        : "+&d"(rdx), "+&a"(ax), "+&c"(rcx), [flags] "+&r"(flags)
        : "b"(rbx), "S"(fields.size() > 2 ? columns.fields[2][row] : 0), "m"(*source),
          [of] "n"(x86::of), [jumps] "n"(has_immediate), [size] "n"(size), [b0] "n"(b[0]),
          [b1] "n"(b[1]), [b2] "n"(b[2]), [b3] "n"(b[3]), [b4] "n"(b[4]), [b5] "n"(b[5])
        : "cc", "rdi");
    columns.value[row] = rdx;
    columns.flags_out[row] = flags;
  }
}

}  // namespace

Stub find_stub(std::string_view form_name) {
  static const auto by_name = [] {
    std::map<std::string_view, Stub> stubs;
    x86::Table::for_each([&]<class Row>() { stubs[Row::form.name] = run_machine_code<Row>; });
    return stubs;
  }();
  const auto found = by_name.find(form_name);
  return found == by_name.end() ? nullptr : found->second;
}

}  // namespace bitoracle

#endif
