#include "backends/ptxas/lowering.hpp"

#include "backends/cuda/ptx_module.hpp"
#include "backends/device_batch.hpp"
#include "backends/ptxas/launches.hpp"
#include "program/source.hpp"

namespace bitoracle {
namespace {

using program::Bits;

class OneRow final : public sass::GlobalMemory {
 public:
  OneRow(std::vector<Bits> cells, program::Value output)
      : cells_(std::move(cells)), output_(std::move(output)) {}

  std::uint64_t output_address() const { return simulated_address + cells_.size() * cell_bytes; }

  Bits load(program::Path&, std::uint64_t address, unsigned bytes) override {
    const std::uint64_t offset = address - simulated_address;
    if (offset / cell_bytes >= cells_.size()) throw InputError("it loads from outside its inputs");
    return low(cells_[offset / cell_bytes] >> (8 * (offset % cell_bytes)), 8 * bytes);
  }

  void store(program::Path& path, std::uint64_t address, const Bits& bits,
             unsigned bytes) override {
    path.memory.store({output_.bits + (address - output_address()), 64, output_.objects},
                      {bits, 32}, bytes);
  }

 private:
  std::vector<Bits> cells_;
  program::Value output_;
};

program::Result run_row(const Form& form, const sass::Kernel& kernel, Controls controls,
                        program::Machine& machine) {
  std::vector<Bits> cells;
  Bits variant;
  for (const Operand& operand : form.operands) {
    cells.push_back(
        machine.read_input(machine.add_input({std::string(operand.name), operand.width})));
    if (operand.is_literal) variant = cells.back();
  }
  cells.push_back(variant);
  program::Path start{program::Memory(machine)};
  const program::Value output = start.memory.allocate("the output", cell_bytes);
  OneRow memory(cells, output);
  const sass::Launch launch{
      has_parameters(controls) ? parameters_of_row(memory.output_address(), cells)
                               : parameters_of_batch(simulated_address, memory.output_address(), 1),
      1, memory};
  const auto end = sass::launch_one_lane(kernel, launch, machine, std::move(start));
  return {{end ? end->memory.load(output, cell_bytes).bits : 0, form.result_width}};
}

}  // namespace

CaseBatch cases_of_every_literal(const Form& form) {
  CaseBatch batch(form);
  const Operand* const literal = std::ranges::find_if(form.operands, &Operand::is_literal);
  for (std::uint64_t value = 0; literal != form.operands.end() && value <= ones(literal->width);
       ++value) {
    Inputs one;
    one[static_cast<std::size_t>(literal - form.operands.begin())] = value;
    batch.append({&one, 1});
  }
  return batch;
}

Program lowering_of(const Form& form, const sass::Kernel& kernel, Controls controls) {
  const auto source = std::make_shared<program::Source>();
  source->kind = program::Source::Kind::function;
  source->reader = [&form, kernel, controls](program::Machine& machine) {
    return run_row(form, kernel, controls, machine);
  };
  return Program(source);
}

}  // namespace bitoracle
