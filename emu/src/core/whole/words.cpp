// Whole instructions of a machine that has one 32-bit word for each.
#include <algorithm>
#include <map>

#include "encoded.hpp"
#include "program/assembly/syntax.hpp"
#include "text/text.hpp"
#include "whole/architecture.hpp"

namespace bitoracle {
namespace {

class WordArchitecture final : public Architecture {
 public:
  explicit WordArchitecture(const Family& family)
      : code_(*family.word_code), syntax_(assembly::word_syntax_of(family)) {
    for (unsigned number = 0; number < most_registers; ++number)
      if (number != code_.zero_register || number != code_.stack_pointer)
        names_.at(number) = "x" + std::to_string(number);
    if (stack_pointer() != code_.stack_pointer) names_.at(stack_pointer()) = "sp";
    names_.at(kept_flags_number) = code_.kept_flags.name;
  }

  std::vector<Encoding> list_encodings(const Form& form) const override {
    Encoding only{form.has_bounds() ? "imm" : "reg", &form.opcodes[0], {}};
    for (std::size_t slot = 0; slot < form.operands.size(); ++slot)
      only.places[slot] = form.operands[slot].is_literal ? Place::immediate : Place::in_register;
    return {only};
  }

  MachineState::Register register_at(unsigned number) const override {
    return {names_.at(number), number, 0,
            number == kept_flags_number ? code_.kept_flags.bit : ones(64)};
  }

  std::optional<MachineState::Register> find_register(std::string_view name) const override {
    if (const auto own = find_own(to_lower(name))) return own;
    const auto found = syntax_.find_register(name);
    if (!found || found->width != 64) return std::nullopt;
    return find_own(found->is_zero() ? names_.at(code_.zero_register) : found->cell);
  }

  bool is_zero_register(unsigned number) const override { return number == code_.zero_register; }

  void add_bystanders(MachineState& state, Random random) const override {
    const auto add = [&](MachineState::Register kept, std::uint64_t bits) {
      kept.value = random.bits() & bits;
      const auto place = std::ranges::lower_bound(state.registers, kept.number, {},
                                                  &MachineState::Register::number);
      state.registers.insert(place, kept);
    };
    add(register_at(stack_pointer()), ~std::uint64_t{15});
    if (!code_.kept_flags.name.empty()) add(register_at(kept_flags_number), code_.kept_flags.bit);
  }

  MachineCase plainest_setting(const CaseLine&, std::uint64_t) const override {
    const unsigned first = syntax_.first_register();
    return {.placement = {.numbers = {{first + 1, first + 2, first + 3}, first}}};
  }

  MachineCase random_setting(const CaseLine&, std::uint64_t, bool will_share,
                             Random& random) const override {
    unsigned taken = 1U << code_.zero_register | 1U << code_.stack_pointer;
    const auto fresh_register = [&] { return random.take_below(most_registers, taken); };
    const auto any_register = [&] {
      return !will_share && random.one_in(32) ? code_.zero_register : fresh_register();
    };
    return {.placement = {.numbers = {{any_register(), any_register()}, any_register()}},
            .surroundings = {.noise = random.bits() | 1, .spare_register = fresh_register()}};
  }

  MachineBytes assemble(const CaseLine& line, const Placement& at) const override {
    const std::uint32_t word = code_.encode(line.instruction->form(), at.numbers);
    MachineBytes bytes;
    for (unsigned shift = 0; shift < 32; shift += 8)
      bytes.push_back(static_cast<std::uint8_t>(word >> shift));
    return bytes;
  }

  std::optional<Decoded> decode(std::span<const std::uint8_t> bytes,
                                const Instruction* named) const override {
    if (bytes.size() != 4) return std::nullopt;
    std::uint32_t word = 0;
    for (unsigned at = 0; at < 4; ++at) word |= std::uint32_t{bytes[at]} << (8 * at);
    const Form& form = named->form();
    const WordFields numbers = code_.decode(form, word);
    if (!form.accepts({{numbers[0], numbers[1], numbers[2]}}) ||
        code_.encode(form, numbers) != word)
      return std::nullopt;
    return Decoded{named, 0, {.numbers = numbers}};
  }

  std::string assembly_of(const CaseLine& line, const Placement& at) const override {
    return syntax_.write(line.instruction->form(), at.numbers, encoding_of(line).places);
  }

  std::string name_in_assembly(const MachineState::Register& whole) const override {
    return whole.number < most_registers ? syntax_.register_name(whole.number, 64)
                                         : std::string(whole.name);
  }

 private:
  // In a state, Arm's needs another number than the zero register's.
  unsigned stack_pointer() const {
    return code_.stack_pointer == code_.zero_register ? most_registers : code_.stack_pointer;
  }

  std::optional<MachineState::Register> find_own(std::string_view name) const {
    const auto known = std::ranges::find(names_, name);
    if (name.empty() || known == names_.end()) return std::nullopt;
    return register_at(static_cast<unsigned>(known - names_.begin()));
  }

  const WordCode& code_;
  const assembly::WordSyntax& syntax_;
  std::array<std::string, kept_flags_number + 1> names_;
};

}  // namespace

const Architecture& word_architecture(const Family& family) {
  static const auto all = [] {
    std::map<const Family*, WordArchitecture> made;
    for (const Instruction& each : instructions()) {
      const Family* const own = each.form().family;
      if (own->word_code != nullptr) made.try_emplace(own, *own);
    }
    return made;
  }();
  return all.at(&family);
}

}  // namespace bitoracle
