// The glue that ptxas puts before a shuffle, to learn which lanes are there.
#include "program/sass/decoder.hpp"

namespace bitoracle::sass {

bool decode_vote(Decoder& decoder) {
  const std::string_view name = decoder.mnemonic();
  const bool votes = name == "VOTE" || name == "VOTEU";
  const bool matches = name == "MATCH";
  if (!votes && !matches && name != "REDUX") return false;
  if (!decoder.take(name == "REDUX" ? "OR" : "ANY")) decoder.refuse();
  const Slot destination =
      votes && !decoder.has(Argument::Kind::reg) ? zero_register : decoder.destination();
  const Slot for_any = votes ? decoder.predicate_destination() : true_predicate;
  const Argument source = votes ? decoder.predicate() : decoder.source();

  decoder.step.kind = Step::Kind::across_warp;
  decoder.step.warp_action = [=](std::span<Thread* const> lanes) {
    std::vector<Bits> given(lanes.size());
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
      if (lanes[lane] != nullptr)
        given[lane] = votes ? lanes[lane]->holds(source) : lanes[lane]->read(source);
    }
    std::optional<Bits> gathered;
    for (std::size_t own = 0; own < lanes.size(); ++own) {
      if (lanes[own] == nullptr) continue;
      if (matches || !gathered) {
        gathered = 0;
        for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
          if (lanes[lane] == nullptr) continue;
          const Bits part = matches ? is_equal(given[lane], given[own]) : given[lane];
          gathered = *gathered | (votes || matches ? part & (std::uint64_t{1} << lane) : part);
        }
      }
      lanes[own]->write(destination, *gathered);
      lanes[own]->write_predicate(for_any, ~is_zero(*gathered));
    }
  };
  return true;
}

}  // namespace bitoracle::sass
