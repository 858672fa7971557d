// Each operation as every family spells it, over the names x, y, pos, len and n.
#pragma once

#include <bitoracle/program.hpp>

namespace bitoracle {

struct Twin {
  Twin(const char* call) : spelling(call) {}

  const Instruction& instruction() const;  // the outermost
  std::string program() const;             // for 32 bits of its result

  std::string_view spelling;  // as calls of forms
};

struct Operation {
  std::string_view title;
  std::string_view remark;
  std::vector<Twin> twins;
  NamedValues edge{};  // that is worth showing in any case
};

const std::vector<Operation>& operations();

// A number, "undefined", or "refused" where an assembler would not take it.
std::string twin_result(const Evaluation& evaluation);

}  // namespace bitoracle
