// Short programs: a form, a C expression, PTX, SASS or x86 instructions, or a function in a file.
#pragma once

#include <bitoracle/detail/compare.hpp>
#include <bitoracle/instruction.hpp>

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace bitoracle {

namespace program {
struct Source;
}

// What FILE:FUNCTION becomes. In compiled code, this variable holds the function's address.
inline constexpr std::string_view entry_symbol = "bitoracle_entry";
// In PTX, a byte for its result and each parameter: an integer's width, plus 128 if it is signed.
inline constexpr std::string_view types_symbol = "bitoracle_types";

struct Compiled {
  enum class Language { llvm_ir, ptx, sass } language;
  std::string code;
  std::string source{};  // of a CUDA file, which alone has the parameters' names
  std::string ptx{};     // that SASS was made from, which alone has the types
};

struct Compiler {
  std::function<Compiled(const std::string& path, const std::string& function)> compile;
  std::vector<std::string> flags{};  // to show in a counterexample's commands
};

// Runs clang or nvcc from PATH with these further flags, or reads a .ptx or .sass file. For a
// .cubin it runs nvdisasm, and for FUNCTION@sm_90 ptxas as well.
Compiler system_compiler(std::vector<std::string> flags = {});

// Takes SMT-LIB 2, and gives what the solver printed; nothing if time ran out. Throws BackendError.
using Solver = std::function<std::optional<std::string>(const std::string& query,
                                                        std::chrono::milliseconds time)>;

// Starts the command, without a shell, with the name of the query's file as its last word.
Solver system_solver(std::vector<std::string> command = {"z3"});

// An input or an intermediate value.
struct Step {
  std::string name;
  unsigned width = 0;
  std::uint64_t value = 0;
  std::uint64_t defined = 0;
  std::string place{};  // the statement, or the file and line
};

struct Evaluation {
  Step result;
  Profile profile = Profile::portable;
  std::vector<Step> inputs{};
  std::vector<Step> steps{};  // the last ones
  std::size_t steps_left_out = 0;
  std::vector<std::string> causes{};  // of its undefined bits, each with its place and rule
  std::vector<std::string> notes{};
  std::optional<Verdict> verdict{};  // on the result that followed ->

  Conclusion conclusion() const {
    return conclude(verdict && !verdict->conforms(), verdict && verdict->bits_compared == 0);
  }
};

struct BitSource {
  enum class Kind { zero, one, copy, inverse, undefined, other } kind = Kind::other;
  std::string input{};
  unsigned bit = 0;
};

std::string to_string(const BitSource& source);  // "0", "x[12]", "~x[12]", "?" or "*"

struct BitMap {
  std::string result;
  std::vector<BitSource> bits{};  // from bit 0 up. `undefined` means for some input.
  std::uint64_t undecided = 0;    // bits that are `other` for want of time
  std::vector<std::string> notes{};

  Conclusion conclusion() const { return conclude(false, undecided != 0); }
};

using NamedValues = std::vector<std::pair<std::string, std::uint64_t>>;

// The text may end in NAME=VALUE words, which fix inputs or rename them. All throw InputError.
class Program {
 public:
  explicit Program(std::string_view text, const Compiler& compiler = system_compiler());
  explicit Program(std::shared_ptr<const program::Source> source) : source_(std::move(source)) {}

  Evaluation evaluate(const NamedValues& values = {}, Profile profile = Profile::portable) const;
  BitMap bits(Profile profile = Profile::portable, const Solver& solver = system_solver()) const;

  const program::Source& source() const { return *source_; }

 private:
  std::shared_ptr<const program::Source> source_;
};

// For a text that answer() refuses: whether it is meant as more than one instruction of the table.
bool is_program(std::string_view text);

std::string format_evaluation(const Evaluation& evaluation);
std::string format_bits(const BitMap& map);
std::string to_json(const Evaluation& evaluation);
std::string to_json(const BitMap& map);

}  // namespace bitoracle
