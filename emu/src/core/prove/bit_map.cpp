// Where each bit of a result comes from. Edge cases suggest a source, and a search proves it.
#include <fmt/core.h>

#include "prove/pairing.hpp"
#include "prove/search.hpp"

namespace bitoracle {
namespace proving {
namespace {

using Kind = BitSource::Kind;

class BitMapper {
 public:
  BitMapper(const program::Source& source, const ProveOptions& options,
            const program::Bounds& bounds, Clock::time_point deadline)
      : options_(options),
        trace_(trace_of(source, options.profile, bounds)),
        pairing_(trace_, nullptr, false),
        deadline_(deadline),
        inputs_(pairing_.new_terms(circuit_)),
        terms_(trace_.on(pairing_.inputs_of<Term>(0, inputs_))) {}

  // False once all loops are known to end.
  bool deepen_a_loop(program::Bounds& bounds) {
    for (std::size_t at = 0; at < trace_.loops.size(); ++at) {
      const Finding stuck = find(terms_.unfinished[at] & 1);
      if (stuck.kind == Finding::Kind::none) continue;
      if (stuck.is_found() && program::deepen(bounds, trace_.loops[at])) return true;
      throw InputError(
          fmt::format("the loop at {} is not known to end within the limit of {} rounds",
                      trace_.loops[at], program::max_rounds));
    }
    return false;
  }

  BitMap map() {
    const Formula result = circuit_.formula({terms_.value, terms_.defined});
    for (const Point& point : edge_points(result, 64)) add_sample(result, point);
    BitMap map{trace_.result.name, {}, 0, trace_.notes};
    for (unsigned bit = 0; bit < trace_.result.width; ++bit) {
      const std::optional<BitSource> source = source_of(result, bit);
      map.bits.push_back(source.value_or(BitSource()));
      if (!source) map.undecided |= std::uint64_t{1} << bit;
    }
    return map;
  }

 private:
  struct Sample {
    Point point;
    std::uint64_t value;
    std::uint64_t defined;
  };
  struct Guess {
    BitSource source;
    Term term;  // in bit 0
  };

  Finding find(const Term& term) { return search(circuit_.formula({term}), options_, deadline_); }

  void add_sample(const Formula& result, const Point& point) {
    const std::vector<std::uint64_t> values = values_at(result, point);
    samples_.push_back({point, values[0], values[1]});
  }

  std::optional<Guess> guess(unsigned bit) const {
    // Whether the result's bit is this one in all samples, or its inverse in all.
    const auto inverts = [&](auto bit_in) -> std::optional<bool> {
      const auto unlike = std::ranges::count_if(samples_, [&](const Sample& one) {
        return (((one.value >> bit) ^ bit_in(one.point)) & 1) != 0;
      });
      return unlike == 0 || unlike == std::ssize(samples_) ? std::optional(unlike != 0)
                                                           : std::nullopt;
    };
    if (const auto is_one = inverts([](const Point&) { return 0U; }))
      return Guess{{*is_one ? Kind::one : Kind::zero}, *is_one ? 1U : 0U};
    for (std::size_t input = 0; input < inputs_.size(); ++input) {
      const Unknown& unknown = pairing_.unknowns()[input];
      for (unsigned from = 0; from < unknown.width; ++from) {
        if (const auto inverse = inverts([&](const Point& point) { return point[input] >> from; }))
          return Guess{{*inverse ? Kind::inverse : Kind::copy, unknown.name, from},
                       (inputs_[input] >> from) ^ (*inverse ? 1U : 0U)};
      }
    }
    return std::nullopt;
  }

  // Each example against a guess rules that guess out for good.
  std::optional<BitSource> source_of(const Formula& result, unsigned bit) {
    while (true) {
      if (std::ranges::any_of(samples_,
                              [&](const Sample& one) { return ((one.defined >> bit) & 1) == 0; }))
        return BitSource{Kind::undefined};
      const std::optional<Guess> guessed = guess(bit);
      const Finding against = find(
          ((~terms_.defined >> bit) | (guessed ? (terms_.value >> bit) ^ guessed->term : 0)) & 1);
      if (!against.is_decided()) return std::nullopt;
      if (!against.is_found()) return guessed ? guessed->source : BitSource();
      add_sample(result, against.point);
    }
  }

  const ProveOptions& options_;
  program::Trace trace_;
  Pairing pairing_;
  Clock::time_point deadline_;
  Circuit circuit_;
  std::vector<Term> inputs_;
  program::Trace::Terms terms_;
  std::vector<Sample> samples_;
};

}  // namespace
}  // namespace proving

BitMap Program::bits(Profile profile, const Solver& solver) const {
  const auto deadline = proving::Clock::now() + std::chrono::seconds(10);
  const ProveOptions options{.profile = profile, .solver = solver};
  for (program::Bounds bounds;;) {
    proving::BitMapper mapper(*source_, options, bounds, deadline);
    if (!mapper.deepen_a_loop(bounds)) return mapper.map();
  }
}

}  // namespace bitoracle
