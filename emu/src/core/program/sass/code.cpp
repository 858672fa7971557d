// Decoding a listing, and the instructions that steer a thread.
#include "program/sass/decoder.hpp"
#include "spelling/statement.hpp"

namespace bitoracle::sass {
namespace {

bool decode_control(Decoder& decoder, const Listing& listing, std::size_t at) {
  Step& step = decoder.step;
  const std::string_view mnemonic = decoder.mnemonic();
  // These only bring lanes together, or time them.
  if (spelling::lists("NOP BSSY BSYNC BREAK YIELD WARPSYNC ENDCOLLECTIVE DEPBAR", mnemonic) ||
      (mnemonic == "BMOV" && !decoder.has(Argument::Kind::reg))) {
    decoder.take_all_modifiers();
    while (decoder.has_more()) decoder.any();
    return true;
  }
  if (!spelling::lists("BRA CALL RET EXIT BPT", mnemonic)) return false;
  if (decoder.has(Argument::Kind::predicate)) step.guards.push_back(decoder.predicate());
  if (mnemonic == "EXIT") {
    step.kind = Step::Kind::exit;
  } else if (mnemonic == "BPT") {
    if (!decoder.take("TRAP")) decoder.refuse();
    step.kind = Step::Kind::trap;
    if (decoder.has_more()) decoder.any();
  } else if (mnemonic == "RET") {
    // It goes back to its call, whose address a listing need not show.
    step.kind = Step::Kind::ret;
    decoder.take_any({"REL", "ABS"});
    decoder.take("NODEC");
    if (decoder.has_more()) decoder.any();
  } else {
    step.kind = mnemonic == "BRA" ? Step::Kind::branch : Step::Kind::call;
    const bool is_absolute = decoder.take_any({"U", "REL", "ABS"}) == "ABS";
    decoder.take("NOINC");
    step.when = decoder.take("CONV")  ? Step::When::converged
                : decoder.take("DIV") ? Step::When::diverged
                                      : Step::When::always;
    if (step.when != Step::When::always && decoder.has(Argument::Kind::reg))
      step.lanes = decoder.source("~");
    // Before linking, the address in an absolute call is only a gap.
    if (is_absolute && decoder.has(Argument::Kind::number))
      throw InputError("the listing does not name the function that this calls; nvdisasm's does");
    step.target = listing.target_of(decoder.any().text, at);
  }
  return true;
}

Step decode(const Listing& listing, std::size_t at) {
  const Statement& statement = listing.statements[at];
  Step step;
  try {
    if (!statement.guard.empty()) {
      const Argument guard = parse_argument(statement.guard);
      if (guard.kind != Argument::Kind::predicate)
        throw InputError("expected a predicate after '@', found " + quote(statement.guard));
      step.guards.push_back(guard);
    }
    Decoder decoder(statement, step);
    if (!decode_move(decoder) && !decode_arithmetic(decoder) && !decode_predicate_logic(decoder) &&
        !decode_control(decoder, listing, at) && !decode_vote(decoder) && !decode_form(decoder))
      decoder.refuse();
    decoder.finish();
  } catch (const InputError& error) {
    step.kind = Step::Kind::refused;
    step.refusal = error.what();
  }
  return step;
}

}  // namespace

Code::Code(Listing parsed) : listing(std::move(parsed)) {
  steps.reserve(listing.statements.size());
  for (std::size_t at = 0; at < listing.statements.size(); ++at)
    steps.push_back(decode(listing, at));
}

}  // namespace bitoracle::sass
