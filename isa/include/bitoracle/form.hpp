// The description of a form. It holds no semantics, so a back end can be given all of it.
#pragma once

#include <bitoracle/outcome.hpp>
#include <bitoracle/profile.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

namespace bitoracle {

// What an operand is for. Roles drive case generation, help and docs.
enum class Role {
  data,
  position,
  length,
  count,
  offset,    // a signed count
  field,     // a position in byte 0 and a length in byte 1
  selector,  // every pattern of its `selecting_bits` means something else
  members,   // the lanes of a warp that take part
};

struct Operand {
  std::string_view name{};
  unsigned width = 0;
  Role role = Role::data;
  std::uint64_t selecting_bits = 0;
  bool must_be_literal = false;
  std::span<const std::uint64_t> usual_selectors{};  // those that people write, commonest first

  constexpr bool is_control() const { return role != Role::data && role != Role::members; }
};

// A list that can be a constant.
template <class Item, std::size_t Capacity>
class ShortList {
 public:
  constexpr ShortList() = default;
  constexpr ShortList(std::initializer_list<Item> items) {
    for (const Item& item : items) push_back(item);
  }
  constexpr void push_back(const Item& item) { items_.at(size_++) = item; }
  constexpr std::size_t size() const { return size_; }
  constexpr const Item* begin() const { return items_.data(); }
  constexpr const Item* end() const { return items_.data() + size_; }
  constexpr const Item& operator[](std::size_t index) const { return items_[index]; }

 private:
  std::array<Item, Capacity> items_{};
  std::size_t size_ = 0;
};

using Operands = ShortList<Operand, max_operands>;

// One case, as a rule sees it. `out` is the portable outcome; for a compiler fault it is the
// outcome that was observed.
struct Situation {
  Inputs in;
  Outcome out;
  unsigned width;
};

enum class RuleKind {
  edge,            // defined, and easy to get wrong
  undefined,       // some bits cannot be relied on; a profile may refine them
  erratum,         // hardware or a toolchain contradicts a manual
  compiler_fault,  // wrong code for a literal operand; changes no profile
};

constexpr bool always(const Situation&) { return true; }

struct OutputBits {
  std::uint64_t value;
  std::uint64_t flags;
};

template <std::uint64_t Value, std::uint64_t Flags>
constexpr OutputBits these_bits(const Situation&) {
  return {Value, Flags};
}

struct Rule {
  std::string_view name{};
  RuleKind kind{};
  std::string_view text{};
  bool (*applies)(const Situation&) = always;
  // A counterexample cites the rule only if one of these bits is wrong.
  OutputBits (*bears_on)(const Situation&) = these_bits<ones(64), ones(64)>;
};

// Versions are written without the dot: PTX 7.6 is 76.
struct Needs {
  std::string_view cpu_feature{};
  unsigned ptx = 0;
  unsigned sm = 0;
  unsigned opencl_c = 0;
};

struct Form {
  std::string_view name{};
  Family family{};
  std::string_view summary{};
  Operands operands{};
  unsigned width = 0;  // the operating size; an x86 register is wider than that
  unsigned result_width = 0;
  bool takes_dest = false;   // the destination's old content is an input beside the operands
  bool only_flags = false;   // the value is the first operand, unchanged
  bool across_warp = false;  // a case is 32 lanes
  bool has_predicate = false;
  Needs needs{};
  std::string_view section{};  // in the family's manual
  // What a device runs, where that is not the name followed by the operands: PTX that leaves the
  // result in `d`, or an OpenCL C expression. {0} to {3} stand for the operands.
  std::string_view code{};
  std::span<const Rule> rules{};
  std::span<const Rule> alias_rules{};  // of what runs in its place on a CPU without the feature
  std::string_view remark{};

  constexpr std::span<const Rule> rules_under(Profile profile) const {
    return profile == Profile::x86_no_lzcnt && !alias_rules.empty() ? alias_rules : rules;
  }

  constexpr std::uint64_t flags_in_mask() const { return family == Family::x86 ? 0x8d5 : 0; }
  constexpr std::uint64_t flags_out_mask() const { return has_predicate ? 1 : flags_in_mask(); }
  constexpr unsigned lanes() const { return across_warp ? warp_size : 1; }

  constexpr unsigned widest_register() const {
    unsigned widest = result_width;
    for (const Operand& operand : operands)
      widest = operand.width > widest ? operand.width : widest;
    return widest;
  }

  // 0 for a slot that the form does not have. Incoming flags are the whole of RFLAGS.
  constexpr unsigned slot_width(std::size_t slot) const {
    if (slot == flags_slot) return family == Family::x86 ? 64 : 0;
    if (slot == dest_slot) return takes_dest ? result_width : 0;
    return operands[slot].width;
  }
  constexpr std::string_view slot_name(std::size_t slot) const {
    return slot == flags_slot ? "flags" : slot == dest_slot ? "dest" : operands[slot].name;
  }

  // False for a lane that its own members operand leaves out: a device must not run it.
  constexpr bool takes_part(const Inputs& in, unsigned lane) const {
    for (std::size_t i = 0; i < operands.size(); ++i) {
      if (operands[i].role == Role::members && ((in[i] >> lane) & 1) == 0) return false;
    }
    return true;
  }
};

constexpr std::string_view name_of(Family family) {
  return std::array{"ptx", "x86", "cuda", "opencl"}.at(static_cast<unsigned>(family));
}

constexpr std::string_view manual_of(Family family) {
  return std::array{"PTX ISA 9.0", "Intel SDM revision 092, volume 2", "CUDA C++ reference",
                    "OpenCL C 3.0"}
      .at(static_cast<unsigned>(family));
}

constexpr std::string_view name_of(Role role) {
  return std::array{"data", "position", "length", "count", "offset", "field", "selector", "members"}
      .at(static_cast<unsigned>(role));
}

constexpr std::string_view name_of(RuleKind kind) {
  return std::array{"edge", "undefined", "erratum", "compiler fault"}.at(
      static_cast<unsigned>(kind));
}

}  // namespace bitoracle
