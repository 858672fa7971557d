// The integer instructions that compilers put between the table's forms.
#include <bitoracle/x86/registers.hpp>

#include <fmt/core.h>

#include "program/x86/cpu.hpp"

namespace bitoracle::program {
namespace {

using namespace spelling;

// By their numbers in an opcode, where each odd one is the opposite of the one before.
constexpr auto x86_conditions = std::to_array<std::string_view>(
    {"o", "no", "b c nae", "ae nb nc", "e z", "ne nz", "be na", "a nbe", "s", "ns", "p pe", "np po",
     "l nge", "ge nl", "le ng", "g nle"});

std::optional<std::size_t> condition_after(std::string_view stem, std::string_view name) {
  if (!remove_prefix(name, stem)) return std::nullopt;
  const auto found = std::ranges::find_if(
      x86_conditions, [&](std::string_view names) { return lists(names, name); });
  return found == x86_conditions.end() ? std::nullopt
                                       : std::optional<std::size_t>(found - x86_conditions.begin());
}

bool is_x86_glue(std::string_view name) {
  return lists(
             "mov movabs movzx movsx movsxd lea and or xor test not neg add adc sub sbb cmp inc "
             "dec imul xchg",
             name) ||
         condition_after("cmov", name) || condition_after("set", name);
}

// Those without operands.
bool run_implicit(X86Cpu& cpu, std::string_view name) {
  constexpr auto widen = std::to_array<std::string_view>({"cbw cbtw", "cwde cwtl", "cdqe cltq"});
  constexpr auto spread = std::to_array<std::string_view>({"cwd cwtd", "cdq cltd", "cqo cqto"});
  for (unsigned at = 0, width = 16; at < 3; ++at, width *= 2) {
    if (lists(widen.at(at), name)) {
      cpu.write({0, width}, extend(cpu.read({0, width / 2}), width / 2, true));
      return true;
    }
    if (lists(spread.at(at), name)) {
      cpu.write({2, width}, is_negative(cpu.read({0, width}), width));
      return true;
    }
  }
  if (!lists("stc clc cmc", name)) return false;
  cpu.set_flags(x86::cf, name == "cmc" ? ~cpu.flags() : name == "stc" ? x86::cf : 0);
  return true;
}

// As a function saves and restores registers. Neither counts as a destination.
void use_stack(X86Cpu& cpu, bool pushes, std::string_view text) {
  constexpr x86::Register rsp{4, 64};
  const std::vector<X86Operand> operands = read_x86_operands(text);
  if (operands.size() != 1 || operands[0].kind != X86Operand::Kind::reg ||
      operands[0].width != 64 || operands[0].reg.index == rsp.index)
    throw InputError("push and pop are modelled only for a 64-bit register other than rsp");
  if (!pushes && cpu.pushed.empty())
    throw InputError("pop is modelled only after a push, with no other write to rsp between");
  std::vector<Bits> pushed = cpu.pushed;
  const auto destination = cpu.last_written;
  if (pushes) {
    pushed.push_back(cpu.peek(operands[0].reg));
  } else {
    cpu.write(operands[0].reg, pushed.back());
    pushed.pop_back();
  }
  cpu.write(rsp, pushes ? cpu.peek(rsp) - 8 : cpu.peek(rsp) + 8);
  cpu.pushed = std::move(pushed);
  if (pushes || operands[0].reg.index != 0) cpu.last_written = destination;
}

class X86Glue {
 public:
  X86Glue(X86Cpu& cpu, std::string name, std::string_view operands)
      : cpu_(cpu),
        name_(std::move(name)),
        is_att_(is_att_syntax(operands)),
        operands_(read_x86_operands(operands)) {}

  // AT&T's suffixes give the widths of the source, and of the destination.
  void run(unsigned from_width, unsigned to_width) {
    require_shape(from_width, to_width);
    const x86::Register to = operands_[0].reg;
    if (name_ == "mov" || name_ == "movabs") return cpu_.write(to, source(1, true));
    if (name_.starts_with("mov")) return move_wider();
    if (name_ == "lea") return cpu_.write(to, x86_address(cpu_, operands_[1].text, is_att_));
    if (const auto code = condition_after("set", name_))
      return cpu_.write(to, condition(*code) & 1);
    if (const auto code = condition_after("cmov", name_))
      return cpu_.write(to, select(condition(*code), source(1), source(0)));
    if (name_ == "not") return cpu_.write(to, ~source(0));
    if (name_ == "imul") return multiply();
    if (name_ != "xchg") return lists("and or xor test", name_) ? logic() : add_or_subtract();
    const Bits old = source(0);
    const Bits other = source(1);
    cpu_.write(operands_[1].reg, old);
    cpu_.write(to, other);
  }

 private:
  using Kind = X86Operand::Kind;

  void require(bool holds) const {
    if (!holds)
      throw InputError(
          fmt::format("{} has no form with these operands that is modelled", quote(name_)));
  }

  void require_shape(unsigned from_width, unsigned to_width) {
    const bool sets = name_.starts_with("set");
    const std::size_t count = sets || lists("not neg inc dec", name_) ? 1 : 2;
    require(operands_.size() == count || (name_ == "imul" && operands_.size() == 3));
    for (std::size_t at = 0; at < operands_.size(); ++at) {
      if ((operands_[at].kind == Kind::memory) == (name_ == "lea" && at == 1)) continue;
      require(name_ != "lea");
      throw InputError(fmt::format(
          "the memory operand {} is not modelled in a program; put a register in its place",
          quote(operands_[at].text)));
    }
    width_ = operands_[0].width;
    require(operands_[0].kind == Kind::reg && (to_width == 0 || (is_att_ && to_width == width_)));
    require(from_width == 0 || from_width == operands_[1].width);
    const bool needs_register = name_ == "xchg" || name_.starts_with("cmov");
    require(!needs_register || operands_[1].kind == Kind::reg);
    require(sets ? width_ == 8
                 : width_ > 8 || !(lists("lea imul", name_) || name_.starts_with("cmov")));
  }

  // But for mov, a 64-bit instruction extends the sign of 32 bits.
  Bits source(std::size_t at, bool takes_64_bits = false) {
    const X86Operand& operand = operands_[at];
    if (operand.kind == Kind::reg) {
      if (operand.width == width_) return cpu_.read(operand.reg);
      throw InputError(fmt::format("{} has {} bits, but this {} works on {}", quote(operand.text),
                                   operand.width, name_, width_));
    }
    const std::uint64_t bits = read_x86_immediate(operand, width_);
    if (width_ == 64 && !takes_64_bits && bits + 0x80000000 > ones(32))
      throw InputError(fmt::format("{} does not fit an immediate, which has 32 bits with a sign",
                                   quote(operand.text)));
    return bits;
  }

  // With one register twice, xor, sub and sbb do not depend on it.
  std::pair<Bits, Bits> both_sources() {
    if (lists("xor sub sbb cmp", name_) && operands_[1].kind == Kind::reg &&
        operands_[0].reg.name() == operands_[1].reg.name())
      return {0, 0};
    const Bits first = source(0);
    return {first, source(1)};
  }

  Bits condition(std::size_t code) {
    const std::size_t pair = code / 2;
    const Bits holds =
        pair < 6
            ? cpu_.flag(
                  std::array{x86::of, x86::cf, x86::zf, x86::cf | x86::zf, x86::sf, x86::pf}.at(
                      pair))
            : (cpu_.flag(x86::sf) ^ cpu_.flag(x86::of)) | (pair == 7 ? cpu_.flag(x86::zf) : 0);
    return code % 2 == 0 ? holds : ~holds;
  }

  Bits flags_by_result(const Bits& value) const {
    return (is_zero(value) & x86::zf) | (is_negative(value, width_) & x86::sf) |
           (x86::has_even_low_byte(value) & x86::pf);
  }

  void move_wider() {
    const X86Operand& from = operands_[1];
    require(from.kind == Kind::reg && from.width < width_ &&
            (from.width == 32 ? name_ != "movzx" : name_ != "movsxd"));
    cpu_.write(operands_[0].reg, extend(cpu_.read(from.reg), from.width, name_ != "movzx"));
  }

  void logic() {
    const auto [a, b] = both_sources();
    const Bits value = name_ == "or" ? a | b : name_ == "xor" ? a ^ b : a & b;
    cpu_.set_flags(
        x86::status_flags,
        flags_by_result(value) | (cpu_.machine.undefined(64, "AF is undefined") & x86::af));
    if (name_ != "test") cpu_.write(operands_[0].reg, value);
  }

  void add_or_subtract() {
    const bool by_one = name_ == "inc" || name_ == "dec";
    const bool adds = lists("add adc inc", name_);
    const auto [a, b] = by_one           ? std::pair(source(0), Bits(1))
                        : name_ == "neg" ? std::pair(Bits(0), source(0))
                                         : both_sources();
    const Bits carry = lists("adc sbb", name_) ? cpu_.flags() & x86::cf : 0;
    const Bits value = low(adds ? a + b + carry : a - b - carry, width_);
    const Bits carries_in = a ^ b ^ value;
    const Bits first = adds ? a : ~a;
    const Bits carries_out = (first & b) | ((first | b) & carries_in);
    cpu_.set_flags(by_one ? x86::status_flags & ~x86::cf : x86::status_flags,
                   flags_by_result(value) | (carries_in & x86::af) |
                       (is_negative(carries_out, width_) & x86::cf) |
                       (is_negative(carries_in ^ carries_out, width_) & x86::of));
    if (name_ != "cmp") cpu_.write(operands_[0].reg, value);
  }

  void multiply() {
    const std::size_t last = operands_.size() - 1;
    require(last == 1 || (operands_[1].kind == Kind::reg && operands_[2].kind == Kind::immediate));
    const Bits a = source(last - 1);
    const Bits b = source(last);
    constexpr std::uint64_t defined = x86::cf | x86::of;
    cpu_.set_flags(x86::status_flags,
                   select(Bits(defined), overflows(Op::multiply, a, b, width_, true),
                          cpu_.machine.undefined(64, "only CF and OF are defined")));
    cpu_.write(operands_[0].reg, product(a, b, width_));
  }

  X86Cpu& cpu_;
  std::string name_;
  bool is_att_;
  std::vector<X86Operand> operands_;
  unsigned width_ = 0;
};

}  // namespace

bool run_x86_glue(X86Cpu& cpu, std::string_view text) {
  std::string name = to_lower(take_word(text));
  if (text.empty() && run_implicit(cpu, name)) return true;
  if (lists("push pushq pop popq", name)) {
    use_stack(cpu, name.starts_with("push"), text);
    return true;
  }
  const auto take_suffix = [&] {
    const unsigned width = name.empty() ? 0 : width_of_x86_suffix(name.back());
    if (width != 0) name.pop_back();
    return width;
  };
  const unsigned to_width = is_x86_glue(name) ? 0 : take_suffix();
  const bool widens =
      to_width != 0 && name.size() == 5 && (name.starts_with("movz") || name.starts_with("movs"));
  const unsigned from_width = widens ? take_suffix() : 0;
  if (from_width != 0) name += 'x';
  if (!is_x86_glue(name)) return false;
  X86Glue(cpu, name, text).run(from_width, to_width);
  return true;
}

}  // namespace bitoracle::program
