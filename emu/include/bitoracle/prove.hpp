// Wherever a specification is defined, is a candidate defined and the same?
#pragma once

#include <bitoracle/program.hpp>

#include <array>

namespace bitoracle {

enum class Method { none, edges, folding, sweep, diagrams, solver };

constexpr std::string_view name_of(Method method) {
  return std::array{"none", "edges", "folding", "sweep", "diagrams", "solver"}.at(
      static_cast<unsigned>(method));
}

// One of the three that can be asked for. Throws InputError.
Method find_method(std::string_view name);

struct ProveOptions {
  std::vector<std::string> assumptions{};  // C expressions over the inputs
  Profile profile = Profile::portable;
  std::chrono::milliseconds timeout{60'000};
  std::optional<Method> method{};  // to use alone, without edge cases first
  Solver solver = system_solver();
  bool keeps_query = false;
};

struct Counterexample {
  struct Side {
    Evaluation evaluation;
    Step compared;  // its result, narrowed or widened to the width of the comparison
    std::vector<std::string>
        words;  // for `bitoracle eval`: the program, its values and any options
  };

  NamedValues inputs;
  Side spec;
  Side candidate;
};

struct Proof {
  Conclusion conclusion = Conclusion::incomplete;
  Method method = Method::none;
  std::string reason{};                   // why it is unknown
  std::vector<std::string> conditions{};  // that narrow "for all inputs"
  std::vector<std::string> notes{};       // on pairing, widths and what was left out
  std::optional<Counterexample> counterexample{};
  std::string query{};  // in SMT-LIB 2, if it was asked for: unsat means that no input differs

  explicit operator bool() const { return conclusion == Conclusion::conforms; }
  std::string_view verdict() const {
    return *this ? "equal" : conclusion == Conclusion::mismatch ? "differ" : "unknown";
  }
};

// Throws InputError.
Proof prove(const Program& spec, const Program& candidate, const ProveOptions& options = {});
inline Proof prove(std::string_view spec, std::string_view candidate,
                   const ProveOptions& options = {}) {
  return prove(Program(spec), Program(candidate), options);
}

std::string format_proof(const Proof& proof);
std::string to_json(const Proof& proof);

}  // namespace bitoracle
