// The commands, as plain functions of their arguments.
#pragma once

#include <bitoracle/profile.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace bitoracle::cli {

enum class Exit { ok = 0, mismatch = 1, bad_input = 2, incomplete = 3 };

struct Arguments {
  std::vector<std::string> words;  // a line, forms or files
  std::optional<Profile> profile;
  bool json = false;
  bool explain = false;
  bool no_flags = false;
  std::uint64_t seed = 1;
  std::optional<std::uint64_t> count;

  std::string joined_words() const {
    std::string text;
    for (const std::string& word : words) text.append(text.empty() ? "" : " ").append(word);
    return text;
  }
};

inline constexpr std::uint64_t default_verify_count = std::uint64_t{1} << 20;
inline constexpr std::uint64_t least_gen_count = 4096;

struct VerifyArguments {
  std::optional<std::string> backend;
  std::optional<unsigned> device;
  std::optional<unsigned> deadline;  // seconds
  unsigned jobs = 1;
  unsigned shard = 1;
  unsigned shards = 1;
  bool exhaustive = false;
  bool literals = false;
  bool no_sample = false;
  std::optional<std::string> record;
  std::optional<std::string> emit;
};

Exit run_eval(const Arguments& arguments);
Exit run_list(const Arguments& arguments);
Exit run_info(const Arguments& arguments);
Exit run_check(const Arguments& arguments);
Exit run_gen(const Arguments& arguments);
Exit run_solve(const Arguments& arguments, std::string_view instruction);
Exit run_verify(const Arguments& arguments, const VerifyArguments& verify);

}  // namespace bitoracle::cli
