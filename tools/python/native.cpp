// The native module, and checking a Python function.
#include <bitoracle/testing.hpp>

#include "native.hpp"

namespace nb = nanobind;
using namespace bitoracle;

namespace {

std::vector<std::string_view> names() {
  std::vector<std::string_view> all;
  for (const Instruction& instruction : instructions()) all.push_back(instruction.form().name);
  return all;
}

nb::object to_argument(const Form& form, std::span<const Inputs> lanes, unsigned lane,
                       std::size_t slot) {
  if (slot == ErasedFunction::lane_parameter) return nb::int_(lane);
  const Role role = slot < max_operands ? form.operands[slot].role : Role::count;
  if (role == Role::offset) return nb::int_(static_cast<std::int32_t>(lanes[lane][slot]));
  if (role != Role::data || !form.reads_other_lanes()) return nb::int_(lanes[lane][slot]);
  nb::list all;
  for (const Inputs& each : lanes) all.append(each[slot]);
  return all;
}

// A function and the widths of its parameters. It returns a value that fits, and the flags or None.
using Callable = std::pair<nb::callable, std::vector<unsigned>>;

ErasedFunction erase(const Form& form, const Callable& callable, bool whole_registers) {
  const auto call = [&form, function = callable.first](std::span<const Inputs> lanes, unsigned lane,
                                                       std::span<const std::size_t> slots) {
    nb::list arguments;
    for (const std::size_t slot : slots) arguments.append(to_argument(form, lanes, lane, slot));
    return nb::cast<ErasedFunction::Returned>(function(*arguments));
  };
  return {call, callable.second, whole_registers};
}

// Raises again what the function raised, with the case at the end of its message.
[[noreturn]] void raise_with_case(const Report& report) {
  try {
    std::rethrow_exception(report.thrown);
  } catch (const nb::python_error& error) {
    const nb::str message = nb::str("{}, for the arguments of {}");
    nb::setattr(
        error.value(), "args",
        nb::make_tuple(message.format(error.value(), format_case_line(*report.counterexample))));
    throw;
  }
}

nb::tuple check_function(std::string_view name, const Callable& function,
                         const std::optional<Callable>& filter, bool whole_registers,
                         std::string_view profile, std::uint64_t seed,
                         std::optional<std::uint64_t> count, bool exhaustive,
                         const std::vector<std::pair<std::string, std::uint64_t>>& pins) {
  const Instruction& instruction = find_instruction(name);
  const Form& form = instruction.form();
  CheckOptions options{find_profile(profile), seed, count, exhaustive};
  if (pins.size() > slot_count) throw InputError("there are more pins than inputs");
  for (const auto& [input, value] : pins) options.pin.push_back({input, value});
  const Report report =
      check_erased(instruction, erase(form, function, whole_registers),
                   filter ? erase(form, *filter, whole_registers) : ErasedFunction{}, options);
  if (report.thrown) raise_with_case(report);
  const auto example = report.counterexample
                           ? std::optional(format_case_line(*report.counterexample))
                           : std::nullopt;
  return nb::make_tuple(report.conforms, report.cases, report.bits_compared, report.mismatches,
                        example, report.text, report.calls);
}

}  // namespace

NB_MODULE(_native, module) {
  const nb::exception<InputError> input_error(module, "InputError", PyExc_ValueError);
  module.attr("version") = BITORACLE_VERSION;
  module.def("names", names);
  bind_eval(module);
  bind_programs(module);
  bind_text(module);
  bind_vectors(module);
  module.def("check", check_function, nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg(),
             nb::arg(), nb::arg().none(), nb::arg(), nb::arg());
}
