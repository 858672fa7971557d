#include "program/sass/kernel.hpp"

#include <bitoracle/sass/family.hpp>

#include <fmt/core.h>

#include "text/text.hpp"

namespace bitoracle::sass {
namespace {

class LaunchedThread final : public Surroundings {
 public:
  LaunchedThread(const Kernel& kernel, const Launch& launch, Machine& machine, std::uint64_t index)
      : sm_(kernel.sm), layout_(kernel.sm), launch_(launch), machine_(machine), index_(index) {}

  Bits unwritten(Slot slot) override {
    return is_zero_at_launch(slot, sm_) ? 0 : Bits(0, is_predicate(slot) ? 1 : ones(32));
  }

  Bits constant(unsigned bank, std::uint64_t offset) override {
    if (!is_constant_bank(bank)) return from_missing_bank(machine_, bank);
    if (bank != 0) throw InputError(fmt::format("constant bank {} is not modelled", bank));
    if (offset == layout_.block_size) return launch_.threads_per_block;
    const std::uint64_t word = (offset - layout_.parameters) / 4;
    return word < launch_.parameters.size() ? launch_.parameters[word] : Bits(0, ones(32));
  }

  Bits special(std::string_view name) override {
    const std::uint64_t in_block = index_ % launch_.threads_per_block;
    if (name == "SR_TID.X") return in_block;
    if (name == "SR_CTAID.X") return index_ / launch_.threads_per_block;
    if (const auto bits = lane_register(name, in_block % warp_size)) return *bits;
    throw InputError(fmt::format("the special register {} is not modelled", quote(name)));
  }

  Bits load(Thread& thread, const Argument& address, unsigned bytes, unsigned word, Slot) override {
    return launch_.memory.load(thread.path,
                               start_of(thread, address, bytes) + std::uint64_t{4} * word,
                               std::min(bytes, 4U));
  }

  void store(Thread& thread, const Argument& address, unsigned bytes, Slot from) override {
    const std::uint64_t start = start_of(thread, address, bytes);
    for (unsigned at = 0; at < bytes; at += 4)
      launch_.memory.store(thread.path, start + at, thread.word(further(from, at / 4)),
                           std::min(bytes, 4U));
  }

  program::Value stack() override { throw InputError("local memory is not modelled in a launch"); }

 private:
  static std::uint64_t start_of(const Thread& thread, const Argument& address, unsigned bytes) {
    const Bits start = thread.address_of(address, 64);
    if (!start.is_constant() || start.value.least() % bytes != 0)
      throw InputError("the address is undefined, or not aligned");
    return start.value.least();
  }

  unsigned sm_;
  ConstantLayout layout_;
  const Launch& launch_;
  Machine& machine_;
  std::uint64_t index_;
};

}  // namespace

ConstantLayout::ConstantLayout(unsigned sm)
    : block_size(sm < 100 ? 0 : 0x360),
      stack_top(sm < 100 ? 0x28 : 0x37c),
      parameters(sm < 90    ? 0x160
                 : sm < 100 ? 0x210
                            : 0x380) {}

std::uint64_t& PlainMemory::cell_at(std::uint64_t address) const {
  if ((address - address_) / 8 >= cells_.size())
    throw InputError(fmt::format("the address {:#x} is outside the memory", address));
  return cells_[(address - address_) / 8];
}

Bits PlainMemory::load(Path&, std::uint64_t address, unsigned bytes) {
  return (cell_at(address) >> (8 * (address % 8))) & ones(8 * bytes);
}

void PlainMemory::store(Path&, std::uint64_t address, const Bits& bits, unsigned bytes) {
  const std::uint64_t value =
      bits.value.least() | (address / 8 % 2 == 1 ? bits.undefined.least() : 0);
  const std::uint64_t low_bit = 8 * (address % 8);
  const std::uint64_t mask = ones(8 * bytes) << low_bit;
  std::uint64_t& cell = cell_at(address);
  cell = (cell & ~mask) | ((value << low_bit) & mask);
}

void launch_warp(const Kernel& kernel, const Launch& launch, std::uint64_t first_thread,
                 std::uint64_t threads) {
  Machine machine({}, Profile::portable, nullptr);
  std::vector<LaunchedThread> own;
  std::vector<Surroundings*> lanes;
  own.reserve(warp_size);
  for (std::uint64_t lane = 0; lane < std::min<std::uint64_t>(threads, warp_size); ++lane)
    lanes.push_back(&own.emplace_back(kernel, launch, machine, first_thread + lane));
  run_warp(*kernel.code, kernel.first, machine, lanes);
}

std::optional<Path> launch_one_lane(const Kernel& kernel, const Launch& launch, Machine& machine,
                                    Path start) {
  LaunchedThread thread(kernel, launch, machine, 0);
  return run_one_lane(*kernel.code, kernel.first, machine, thread, std::move(start), true);
}

Bits from_missing_bank(Machine& machine, unsigned bank) {
  return machine.undefined(32, fmt::format("there is no constant bank {:#x}", bank));
}

std::optional<Bits> lane_register(std::string_view name, const Bits& lane) {
  if (name == "SR_LANEID") return lane;
  const Bits own = Bits(1) << lane;
  if (name == "SR_EQMASK") return own;
  if (name == "SR_LTMASK") return own - 1;
  if (name == "SR_LEMASK") return own | (own - 1);
  if (name == "SR_GEMASK") return low(0 - own, 32);
  if (name == "SR_GTMASK") return low(0 - own - own, 32);
  return std::nullopt;
}

}  // namespace bitoracle::sass
