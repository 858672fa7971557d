// Pasted SASS lines, device functions and kernels.
#include <bitoracle/faults.hpp>

#include <fmt/core.h>

#include "program/function_names.hpp"
#include "program/language.hpp"
#include "program/sass/program_inputs.hpp"
#include "program/trace.hpp"
#include "text/text.hpp"

namespace bitoracle::sass {
namespace {

using program::FunctionName;
using program::Source;

class SassProgram {
 public:
  explicit SassProgram(const Source& source)
      : SassProgram(source, program::function_in(source.text)) {}

  // Positions mean something only where the convention is known.
  bool has_positions() const {
    return shape_.kind == Shape::Kind::function ||
           (shape_.kind == Shape::Kind::kernel && shape_.sm != 0);
  }
  bool returns() const { return shape_.kind == Shape::Kind::function; }
  bool may_write(Slot slot) const {
    return std::ranges::any_of(code_->steps, [&](const Step& step) {
      const auto [own, width] = step.destination;
      return own == slot || (width == 64 && further(own, 1) == slot);
    });
  }

  program::Result operator()(Machine& machine) const {
    Path start{program::Memory(machine)};
    ProgramInputs inputs(machine, code_->listing.data, shape_, start);
    inputs.declare_parameters(source_->parameter_widths);
    std::optional<Path> end = run_one_lane(*code_, first_, machine, inputs, std::move(start));
    const auto [slot, width] = result_;
    if (width == 0) throw InputError("the program writes no register");
    if (slot == stored_word) machine.note("where it stores its result is not compared");
    const std::string name = slot == stored_word
                                 ? "the stored word"
                                 : name_of_register(slot) + (width == 64 ? ".64" : "");
    if (!end) return {{0, width}, name};
    const Thread thread(machine, inputs, *end, false);
    const bool is_pair = width == 64 && slot != stored_word;
    return {{thread.read({.kind = Argument::Kind::reg, .slot = slot}, is_pair ? 64 : 32), width},
            name};
  }

 private:
  SassProgram(const Source& source, const std::optional<FunctionName>& name)
      : source_(&source),
        code_(std::make_shared<const Code>(
            name ? parse_listing(source.compiled.code, printable(name->path))
                 : parse_listing(source.text))) {
    const Listing& listing = code_->listing;
    if (!listing.functions.empty() || (name && !name->function.empty())) {
      const Function& function = find_function(name ? name->function : "");
      if (!name && function.first > 0)
        throw InputError(listing.statements[0].place + " stands outside the function");
      first_ = function.first;
      shape_.name = function.name;
      shape_.sm = function.sm;
    }
    const auto [first, end] = listing.range_around(first_);
    const std::span statements(listing.statements.data() + first, end - first);
    const auto has = [&](std::string_view mnemonic) {
      return std::ranges::count(statements, mnemonic, &Statement::mnemonic) != 0;
    };
    // Without a heading, the lines may start anywhere.
    if (!listing.functions.empty() && (has("EXIT") || has("RET")))
      shape_.kind = has("EXIT") ? Shape::Kind::kernel : Shape::Kind::function;
    shape_.uses_stack = std::ranges::any_of(listing.statements, [](const Statement& one) {
      return one.mnemonic() == "STL" || one.mnemonic() == "LDL";
    });
    choose_result({code_->steps.data() + first, end - first}, has("RET") && !has("EXIT"));
  }

  const Function& find_function(std::string_view wanted) const {
    const std::vector<Function>& functions = code_->listing.functions;
    std::vector<std::string_view> names;
    for (const Function& function : functions) names.push_back(function.name);
    return functions[program::find_function_among(
        names, wanted.substr(0, wanted.find('@')), "SASS",
        "; a cubin keeps device functions only after ptxas -c or nvcc -rdc=true, or give the "
        "source as FILE:FUNCTION@sm_90")];
  }

  void choose_result(std::span<const Step> steps, bool has_return) {
    const auto stores =
        std::ranges::count_if(steps, [](const Step& step) { return step.stored_bytes != 0; });
    if (!source_->result.empty()) {
      result_ = register_asked_for(source_->result, has_return);
      shape_.may_store = true;
    } else if (has_return) {
      result_ = {register_slot(first_argument), 32};
    } else {
      for (const Step& step : steps) {
        if (step.stored_bytes != 0 && step.stored_bytes <= 8 && stores == 1) {
          result_ = {stored_word, 8 * step.stored_bytes};
          shape_.may_store = true;
        } else if (step.destination.width != 0 && !shape_.may_store) {
          result_ = step.destination;
        }
      }
    }
  }

  Destination register_asked_for(std::string_view name, bool has_return) const {
    const bool is_pair = name.ends_with(".64");
    const auto slot = find_register(name.substr(0, name.size() - (is_pair ? 3 : 0)));
    if (!slot || *slot <= zero_register || (is_pair && is_predicate(*slot)))
      throw InputError(
          fmt::format("result= needs a register such as R4, R4.64 or P0, not {}", quote(name)));
    const auto names_it = [&](const Statement& one) {
      return one.opcode.starts_with("R2P") || one.opcode.find(".128") != std::string::npos ||
             std::ranges::count(one.operands, slot, find_register) != 0;
    };
    if (!has_return && !may_write(*slot) &&
        std::ranges::none_of(code_->listing.statements, names_it))
      throw InputError(
          fmt::format("result= names {}, which the program does not write", quote(name)));
    return {*slot, is_pair ? 64U : is_predicate(*slot) ? 1U : 32U};
  }

  const Source* source_;
  std::shared_ptr<const Code> code_;
  std::size_t first_ = 0;
  Shape shape_;
  Destination result_;
};

}  // namespace
}  // namespace bitoracle::sass

namespace bitoracle::program {

using sass::SassProgram;

void read_sass(Source& source) {
  const SassProgram program(source);
  source.kind = program.has_positions() ? Source::Kind::function : Source::Kind::instructions;
  source.reader = program;
}

Program with_types_of(const Program& own, const Program& other, bool by_position, Profile profile) {
  const auto* const code = own.source().reader.target<SassProgram>();
  if (code == nullptr || !code->has_positions()) return own;
  const bool lacks_result = code->returns() && own.source().result.empty();
  const auto* const twin = other.source().reader.target<SassProgram>();
  if (twin != nullptr && twin->returns() && other.source().result.empty()) {
    if (lacks_result && code->may_write(sass::register_slot(sass::first_argument + 1)))
      throw InputError(
          "SASS does not say how wide a result is; end a function with result=R4 or result=R4.64");
    return own;
  }
  const Trace trace = trace_of(other.source(), profile, {});
  const auto typed = std::make_shared<Source>(own.source());
  for (const Input& input : trace.inputs) {
    if (by_position && input.kind == Input::Kind::variable && !input.answers_to("laneid"))
      typed->parameter_widths.push_back(input.width);
  }
  if (lacks_result && trace.own_width > 32) typed->result = "R4.64";
  read_sass(*typed);
  return Program(typed);
}

bool is_sass_program(std::string_view code) {
  const sass::Listing listing = sass::parse_listing(code);
  return listing.statements.size() != 1 || listing.statements[0].mnemonic() != "SHFL";
}

}  // namespace bitoracle::program
