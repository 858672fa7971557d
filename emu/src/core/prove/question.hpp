// Two programs in one circuit, with their loops unrolled so far.
#pragma once

#include "prove/pairing.hpp"
#include "prove/search.hpp"

namespace bitoracle::proving {

bool pairs_by_position(const Program& spec, const Program& candidate);

struct Question {
  // Throws InputError.
  Question(const Program& spec, const Program& candidate, const ProveOptions& options,
           const std::array<program::Bounds, 2>& bounds);

  Counterexample counterexample_at(const Point& point) const;
  Evaluation evaluate(std::size_t side, const Point& point) const;
  NamedValues shown_inputs(const Point& point) const;

  struct Stuck {
    std::size_t side;
    std::string loop;
    Term when;
  };

  std::array<const Program*, 2> programs;
  Profile profile;
  std::array<program::Trace, 2> traces;
  Pairing pairing;
  Circuit circuit;
  std::vector<std::string> notes;

  // Each is other than 0 for the inputs that it names.
  Term assumed = ones(64);
  Term compared;   // assumed, and some bit of SPEC is defined
  Term left_open;  // assumed, and some bit of SPEC is not
  Term wrong;      // compared, both have finished, and CANDIDATE is not the same
  Term unfinished;
  Term may_be_unfinished;  // a simpler condition that holds wherever that does
  std::vector<Stuck> stuck;

 private:
  void assume(std::string_view text, std::span<const Term> terms);
  void choose_widths();
  NamedValues values_of(std::size_t side, const Point& point) const;
  template <Word W>
  std::pair<W, W> fitted(std::size_t side, W value, W defined) const;

  std::array<unsigned, 2> widths_{};  // of each result, as far as it is compared
};

}  // namespace bitoracle::proving
