// A form's name as a program.
#include "program/source.hpp"

namespace bitoracle::program {

Reader read_form(const Instruction& instruction) {
  return [&instruction](Machine& machine) {
    const Form& form = instruction.form();
    InputsOf<Bits> in;
    for (std::size_t slot = 0; slot < slot_count; ++slot) {
      if (form.slot_width(slot) == 0) continue;
      in[slot] = machine.read_input(
          machine.add_input({std::string(form.slot_name(slot)), form.slot_width(slot),
                             slot < max_operands ? Input::Kind::variable : Input::Kind::optional}));
    }
    const auto [value, flags] = machine.apply(instruction, in, machine.profile);
    if (form.only_flags) return Result{{low(flags, 1), 1}, std::string(form.family->flags[0].name)};
    if (form.has_flags() && !machine.evaluates()) machine.note("its flags are left out");
    return Result{{value, form.result_width}, "", false, form.own_width()};
  };
}

}  // namespace bitoracle::program
