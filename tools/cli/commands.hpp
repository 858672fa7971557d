// The commands. Each calls the library and prints.
#pragma once

#include <bitoracle/prove.hpp>
#include <bitoracle/verify.hpp>

#include <optional>
#include <string>
#include <vector>

#include "report_files.hpp"

namespace bitoracle::cli {

inline constexpr int bad_input = 2;  // the one exit status that is no Conclusion

struct Arguments {
  std::vector<std::string> words;  // a line, forms or files
  std::optional<Profile> profile;
  bool json = false;
  bool explain = false;
  bool no_flags = false;
  bool machine_code = false;
  std::uint64_t seed = 1;
  std::optional<std::uint64_t> count;
  std::string choice;  // the instruction of `solve`, or the shell of `completion`
  VerifyOptions verify;
  std::optional<std::string> emit;
  ReportPaths reports;
  std::vector<std::string> program;  // what follows -- in `test`
  std::optional<unsigned> deadline;
  std::vector<std::string> compiler_flags;
  std::string spec;
  std::string candidate;
  std::vector<std::string> assumptions;
  double timeout = std::chrono::duration<double>(ProveOptions().timeout).count();
  std::optional<std::string> method;
  std::optional<std::string> solver;
  std::optional<std::string> smt;
};

// Each gives the exit status.
int run_eval(const Arguments& arguments);
int run_bits(const Arguments& arguments);
int run_prove(const Arguments& arguments);
int run_list(const Arguments& arguments);
int run_info(const Arguments& arguments);
int run_check(const Arguments& arguments);
int run_gen(const Arguments& arguments);
int run_solve(const Arguments& arguments);
int run_test(const Arguments& arguments);
int run_verify(const Arguments& arguments);

}  // namespace bitoracle::cli
