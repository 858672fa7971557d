// The variables of a C++ expression. A line gives their values, but often not their types.
#pragma once

#include <bitoracle/instruction.hpp>

#include <map>

#include "spelling/constant.hpp"
#include "spelling/statement.hpp"

namespace bitoracle::spelling {

class Variables {
 public:
  using Answer = std::vector<Outcome>;
  // Gives nothing if the values that the names may have lead to different answers.
  using FindAnswer = std::function<std::optional<Answer>(const NameLookup&)>;

  // Types below int count only where they pick an overload: elsewhere they are promoted.
  Variables(const Statement& statement, unsigned least_width)
      : statement_(statement), least_width_(least_width) {}

  // Throws InputError, asking for a type, unless all plausible ones give the same answer. The
  // length of the text that `find_answer` reads bounds the number of tries.
  void require_one_answer(const FindAnswer& find_answer, std::size_t text_length);

  // Gives a variable without a stated type the first from int upwards that holds its value.
  NameLookup lookup();

 private:
  struct Variable {
    std::string_view name;
    Integers values;  // one for each plausible type, the usual one first
    std::size_t chosen = 0;
  };

  const Variable& find(std::string_view name);
  std::optional<Answer> answer_with(std::size_t fixed, const FindAnswer& find_answer);
  bool all_agree(std::size_t fixed, const FindAnswer& find_answer);
  std::string ways_to_type(const Variable& variable) const;

  const Statement& statement_;
  unsigned least_width_;
  std::vector<Variable> variables_;  // in the order of first use
  std::map<std::string_view, std::size_t> positions_;
  std::optional<Answer> usual_answer_;
  std::size_t tries_left_ = 0;
};

}  // namespace bitoracle::spelling
