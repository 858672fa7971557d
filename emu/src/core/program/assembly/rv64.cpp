// RV64's registers, its lines that are forms, and the glue that they stand among.
#include <fmt/core.h>

#include "lookup.hpp"
#include "program/assembly/cpu.hpp"
#include "spelling/statement.hpp"
#include "text/number.hpp"

namespace bitoracle::assembly {
namespace {

constexpr auto abi_names = std::to_array<std::string_view>(
    {"zero", "ra", "sp", "gp", "tp",  "t0",  "t1", "t2", "s0", "s1", "a0",
     "a1",   "a2", "a3", "a4", "a5",  "a6",  "a7", "s2", "s3", "s4", "s5",
     "s6",   "s7", "s8", "s9", "s10", "s11", "t3", "t4", "t5", "t6"});

// Sources: r a register; i a 12-bit immediate; e either, as GNU's tools allow; s a shift count;
// u a 20-bit immediate; n any number. A 32-bit row reads low halves, and extends its result.
struct Rv64Glue {
  std::string_view mnemonic;
  std::string_view sources;
  Bits (*compute)(const Bits& a, const Bits& b);
  unsigned width = 64;
};

using In = const Bits&;

Bits is_lower(In a, In b) { return is_below(a, b, 64, true); }

// clang-format off
constexpr auto rv64_glue = std::to_array<Rv64Glue>({
    {"mv", "r", [](In a, In) { return a; }},
    {"li", "n", [](In a, In) { return a; }},
    {"lui", "u", [](In a, In) { return extend(a << 12, 32, true); }},
    {"sext.w", "r", [](In a, In) { return a; }, 32},
    {"zext.w", "r", [](In a, In) { return low(a, 32); }},
    {"zext.b", "r", [](In a, In) { return low(a, 8); }},
    {"not", "r", [](In a, In) { return ~a; }},
    {"and", "re", [](In a, In b) { return a & b; }},
    {"or", "re", [](In a, In b) { return a | b; }},
    {"xor", "re", [](In a, In b) { return a ^ b; }},
    {"add", "re", [](In a, In b) { return a + b; }},
    {"addw", "re", [](In a, In b) { return a + b; }, 32},
    {"sub", "rr", [](In a, In b) { return a - b; }},
    {"subw", "rr", [](In a, In b) { return a - b; }, 32},
    {"neg", "r", [](In a, In) { return 0 - a; }},
    {"negw", "r", [](In a, In) { return 0 - a; }, 32},
    {"mul", "rr", [](In a, In b) { return product(a, b, 64); }},
    {"mulw", "rr", [](In a, In b) { return product(a, b, 32); }, 32},
    {"mulh", "rr", [](In a, In b) { return high_product(a, b, 64, true); }},
    {"mulhu", "rr", [](In a, In b) { return high_product(a, b, 64, false); }},
    {"slt", "re", [](In a, In b) { return is_lower(a, b) & 1; }},
    {"sltu", "re", [](In a, In b) { return is_less(a, b) & 1; }},
    {"sgt", "rr", [](In a, In b) { return is_lower(b, a) & 1; }},
    {"sgtu", "rr", [](In a, In b) { return is_less(b, a) & 1; }},
    {"seqz", "r", [](In a, In) { return is_zero(a) & 1; }},
    {"snez", "r", [](In a, In) { return ~is_zero(a) & 1; }},
    {"sltz", "r", [](In a, In) { return a >> 63; }},
    {"sgtz", "r", [](In a, In) { return is_lower(0, a) & 1; }},
    {"min", "rr", [](In a, In b) { return select(is_lower(a, b), a, b); }},
    {"max", "rr", [](In a, In b) { return select(is_lower(a, b), b, a); }},
    {"minu", "rr", [](In a, In b) { return minimum(a, b); }},
    {"maxu", "rr", [](In a, In b) { return select(is_less(a, b), b, a); }},
    {"sh1add", "rr", [](In a, In b) { return (a << 1) + b; }},
    {"sh2add", "rr", [](In a, In b) { return (a << 2) + b; }},
    {"sh3add", "rr", [](In a, In b) { return (a << 3) + b; }},
    {"add.uw", "rr", [](In a, In b) { return low(a, 32) + b; }},
    {"sh1add.uw", "rr", [](In a, In b) { return (low(a, 32) << 1) + b; }},
    {"sh2add.uw", "rr", [](In a, In b) { return (low(a, 32) << 2) + b; }},
    {"sh3add.uw", "rr", [](In a, In b) { return (low(a, 32) << 3) + b; }},
    {"slli.uw", "rs", [](In a, In b) { return low(a, 32) << b; }},
});
// clang-format on

// "addi" is "add" with an immediate, "sltiu" is "sltu", and "roriw" is "rorw".
std::string with_immediate(std::string_view mnemonic) {
  const std::size_t suffix = mnemonic.ends_with('w') || mnemonic.ends_with('u') ? 1 : 0;
  return std::string(mnemonic).insert(mnemonic.size() - suffix, "i");
}

std::optional<Rv64Glue> find_rv64_glue(std::string_view mnemonic) {
  for (Rv64Glue glue : rv64_glue) {
    if (glue.mnemonic == mnemonic) return glue;
    if (glue.sources != "re" || with_immediate(glue.mnemonic) != mnemonic) continue;
    glue.sources = "ri";
    return glue;
  }
  return std::nullopt;
}

const Instruction* rv64_form_of(std::string_view mnemonic) {
  return try_find_instruction(fmt::format("rv64.{}", mnemonic));
}

// A compressed instruction names its destination once, though it reads it.
Line expanded(Line line) {
  if (!line.mnemonic.starts_with("c.")) return line;
  line.mnemonic.erase(0, 2);
  if (!spelling::lists("mv li lui jr nop", line.mnemonic) && !line.operands.empty())
    line.operands.insert(line.operands.begin(), std::string_view(line.operands[0]));
  return line;
}

// It has fewer bits for its immediate, and often for its registers.
void require_compressible(const Line& written) {
  if (!written.mnemonic.starts_with("c.")) return;
  const std::string_view name = std::string_view(written.mnemonic).substr(2);
  const bool has_few_registers = spelling::lists("and or xor sub addw subw andi srli srai", name);
  const auto refuse = [&] {
    return InputError(fmt::format("it cannot be encoded as {}", quote(written.mnemonic)));
  };
  if (!has_few_registers && !spelling::lists("mv li lui add addi addiw slli", name)) throw refuse();
  written.require_operands(2);
  for (const std::string_view operand : written.operands) {
    const auto reg = rv64_syntax().find_register(operand);
    const unsigned number = reg ? number_after("x", reg->cell, 31).value_or(0) : 0;
    const bool must_be_real = operand.data() != written.operands[0].data() || name == "addiw";
    if (reg && (has_few_registers ? number / 8 != 1 : number == 0 && must_be_real)) throw refuse();
  }
  if (!name.ends_with('i') && name != "addiw") {
    rv64_syntax().required_register(written.operands[1]);
  } else if (name == "lui") {
    const std::int64_t value = read_immediate(written.operands[1], 1, 0xfffff);
    if ((value > 31 && value < 0xfffe0) ||
        rv64_syntax().required_register(written.operands[0]).cell == "x2")
      throw refuse();
  } else {
    name[0] == 's' ? read_immediate(written.operands[1], 1, 63)
                   : read_immediate(written.operands[1], -32, 31);
  }
}

class Rv64Syntax final : public WordSyntax {
 public:
  std::string_view family() const override { return "rv64"; }

  std::optional<Register> find_register(std::string_view text) const override {
    const std::string name = to_lower(text);
    const auto in_abi = std::ranges::find(abi_names, name == "fp" ? "s0" : std::string_view(name));
    const auto number = in_abi != abi_names.end()
                            ? static_cast<unsigned>(in_abi - abi_names.begin())
                            : number_after("x", name, 31);
    if (!number) return std::nullopt;
    const std::string cell = fmt::format("x{}", *number);
    return Register{name, *number == 0 ? "" : cell, 64, "", {register_name(*number, 64), cell}};
  }

  Kind kind_of(const Line& written) const override {
    const Line line = expanded(written);
    const std::string& name = line.mnemonic;
    if (name == "ret" ||
        (name == "jr" && line.operands.size() == 1 && to_lower(line.operands[0]) == "ra"))
      return Kind::returns;
    if (name == "nop") return Kind::idle;
    return find_rv64_glue(name) || rv64_form_of(name) != nullptr ? Kind::computes : Kind::unknown;
  }

  // x86 has an sp too, and PTX's registers may have any name.
  bool owns(const Line& line) const override {
    if (line.operands.empty() || to_lower(line.operands[0]) == "sp" ||
        !find_register(line.operands[0]))
      return false;
    return kind_of(line) != Kind::unknown || spelling::lists(
                                                 "ld lw lwu lh lhu lb lbu sd sw sh sb auipc beq "
                                                 "bne beqz bnez blt bge bltu bgeu bltz bgez",
                                                 line.mnemonic);
  }

  std::vector<Register> returned_in() const override { return {required_register("a0")}; }

  std::optional<FormUse> form_use(const Line& written) const override {
    require_compressible(written);
    const Line line = expanded(written);
    const Instruction* instruction = rv64_form_of(line.mnemonic);
    if (instruction == nullptr) return std::nullopt;
    line.require_operands(1 + instruction->form().operands.size());
    // GNU's tools write slli as sll.
    if (const Instruction* twin = rv64_form_of(with_immediate(line.mnemonic));
        twin != nullptr && !spelling::is_name(line.operands.back()))
      instruction = twin;
    const Form& form = instruction->form();
    FormUse use{instruction, required_register(line.operands[0])};
    for (std::size_t slot = 0; slot < form.operands.size(); ++slot) {
      Argument& source = use.sources.emplace_back(Argument{line.operands[slot + 1]});
      if (form.operands[slot].is_literal) {
        source.number = static_cast<std::uint64_t>(read_immediate(source.text, 0, form.width - 1));
      } else {
        source.reg = required_register(source.text);
      }
    }
    return use;
  }

  void run_glue(Cpu& cpu, const Line& written) const override {
    const Line line = expanded(written);
    const Rv64Glue glue = find_rv64_glue(line.mnemonic).value();
    line.require_operands(1 + glue.sources.size());
    std::array<Bits, 2> in;
    for (std::size_t at = 0; at < glue.sources.size(); ++at) {
      const std::string_view text = line.operands[at + 1];
      const char kind = glue.sources[at];
      if (kind == 'r' || (kind == 'e' && spelling::is_name(text))) {
        in.at(at) = low(cpu.read(required_register(text), glue.width), glue.width);
      } else if (kind == 'n') {
        in.at(at) = parse_number(text).bits(64, "the immediate");
      } else {
        const bool is_signed = kind == 'i' || kind == 'e';
        in.at(at) = static_cast<std::uint64_t>(read_immediate(text, is_signed ? -2048 : 0,
                                                              is_signed     ? 2047
                                                              : kind == 's' ? 63
                                                                            : 0xfffff));
      }
    }
    cpu.write(required_register(line.operands[0]),
              extend(low(glue.compute(in[0], in[1]), glue.width), glue.width, true), glue.width);
  }

  unsigned first_register() const override { return 10; }
  std::string register_name(unsigned number, unsigned) const override {
    return std::string(abi_names.at(number));
  }
  std::string literal(unsigned value) const override { return std::to_string(value); }
  bool takes_immediate(const Form& form, std::size_t slot) const override {
    return form.operands[slot].is_literal;
  }
};

}  // namespace

const WordSyntax& rv64_syntax() {
  static const Rv64Syntax only;
  return only;
}

}  // namespace bitoracle::assembly
