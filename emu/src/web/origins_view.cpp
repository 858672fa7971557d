// Where each output bit comes from: the input bits whose flip changes it, at these values.
#include <fmt/core.h>

#include "text/text.hpp"
#include "views.hpp"

namespace bitoracle::web {
namespace {

// "a[15:8], a[3]"
std::string words_for_bits(const Subject& subject, const ShownInput& input, std::uint64_t bits) {
  std::string text;
  for (const auto& [name, bit] : input.is_flags ? subject.flags() : std::span<const Flag>()) {
    if ((bits & bit) != 0) append(text, ", ", fmt::format("the old {}", name));
  }
  while (bits != 0 && !input.is_flags) {
    const auto top = static_cast<unsigned>(std::bit_width(bits) - 1);
    const auto low = static_cast<unsigned>(std::bit_width(~bits & ones(top)));
    append(text, ", ",
           top == low ? fmt::format("{}[{}]", input.name, top)
                      : fmt::format("{}[{}:{}]", input.name, top, low));
    bits &= ones(low);
  }
  return text;
}

class Origins {
 public:
  explicit Origins(const Subject& subject) : subject_(subject) {
    for (std::size_t input = 0; input < subject.inputs.size(); ++input)
      flips_.push_back(subject.outcomes_of_flips(input));
  }

  Json of(const std::string& name, bool is_flag, unsigned bit) const {
    const auto digit = [&](const Outcome& outcome) -> std::optional<bool> {
      if ((((is_flag ? outcome.flags_defined : outcome.defined) >> bit) & 1) == 0)
        return std::nullopt;
      return (((is_flag ? outcome.flags : outcome.value) >> bit) & 1) != 0;
    };
    const std::optional<bool> own = digit(subject_.outcome);
    Json origin{{"text", name + " is undefined."}, {"bits", Json::array()}};
    if (!own) return origin;
    if (subject_.answer() != nullptr && !subject_.answer()->spelled.false_guard.empty()) {
      origin["text"] = name + " is what the destination held.";
      return origin;
    }
    std::string data;
    std::vector<std::string_view> controls;
    for (std::size_t at = 0; at < flips_.size(); ++at) {
      const ShownInput& input = subject_.inputs[at];
      std::uint64_t bits = 0;
      for (unsigned from = 0; from < input.width; ++from) {
        if (digit(flips_[at][from]) == own) continue;
        bits |= std::uint64_t{1} << from;
        if (!input.is_control) origin["bits"].push_back({at, from});
      }
      if (bits != 0 && input.is_control) controls.emplace_back(input.name);
      if (bits != 0 && !input.is_control) append(data, ", ", words_for_bits(subject_, input, bits));
    }
    if (!data.empty() && subject_.answer() != nullptr &&
        subject_.answer()->spelled.line.instruction->form().reads_other_lanes())
      data += " of the lane that is read";
    origin["text"] = fmt::format(
        "{} is {:d}. {}{}", name, *own,
        data.empty() ? "No flip of one data bit changes it."
                     : fmt::format("It changes with {}.", data),
        controls.empty() ? ""
                         : fmt::format(" A flip in {} can change it.", list_choices(controls)));
    return origin;
  }

 private:
  const Subject& subject_;
  std::vector<std::vector<Outcome>> flips_;
};

}  // namespace

// For each row of outputs, by the bit's number.
Json origins_view(const Subject& subject) {
  const Origins origins(subject);
  Json rows = Json::array({Json::object(), Json::object()});
  for (unsigned bit = 0; bit < subject.width; ++bit)
    rows[0][std::to_string(bit)] = origins.of(fmt::format("result[{}]", bit), false, bit);
  for (const auto& [name, mask] : subject.flags()) {
    const auto bit = static_cast<unsigned>(std::countr_zero(mask));
    rows[1][std::to_string(bit)] = origins.of(std::string(name), true, bit);
  }
  return {{"origins", rows}};
}

}  // namespace bitoracle::web
