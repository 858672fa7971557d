// What the forms of one instruction set or language share.
#pragma once

#include <bitoracle/detail/outcome.hpp>

#include <cstdint>
#include <span>
#include <string_view>

namespace bitoracle {

// Why flags have their values, in words.
struct FlagReason {
  std::uint64_t flags = 0;
  std::string_view if_set{};
  std::string_view if_clear{};
};

struct Flag {
  std::string_view name;
  std::uint64_t bit;
};

struct Form;

// For each slot of a form, a register's number or a literal.
using WordFields = InputsOf<unsigned>;

// Machine code in which each instruction is one 32-bit word, with 32 registers.
struct WordCode {
  std::uint32_t (*encode)(const Form&, const WordFields&);
  WordFields (*decode)(const Form&, std::uint32_t);
  unsigned zero_register;
  unsigned stack_pointer;
  Flag kept_flags{};  // a register of flags that no form changes, and its bits
};

// A family whose units differ in flags or lanes has one of these for each, under one name.
struct Family {
  std::string_view name{};
  std::string_view prefix{};  // of its forms' names
  std::string_view manual{};
  std::string_view base{};  // what all its forms need
  std::string_view remark{};
  unsigned register_width = 0;  // 0 where a register is as wide as its type
  unsigned lanes = 0;           // of a warp; 0 where there is none
  std::span<const Flag> flags{};
  std::uint64_t flag_bits = 0;
  std::span<const FlagReason> flag_reasons{};  // where a form gives none
  std::string_view backend{};                  // the witness that runs it, if there is one
  std::string_view stand_in{};                 // the language that runs there in its place
  std::string_view without_backend{};          // what checks it instead
  const WordCode* word_code = nullptr;
};

}  // namespace bitoracle
