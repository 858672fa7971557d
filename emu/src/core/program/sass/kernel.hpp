// A kernel as a launch sees it: its parameters, the place of each thread, and global memory.
#pragma once

#include <memory>

#include "program/sass/code.hpp"

namespace bitoracle::sass {

struct Kernel {
  std::shared_ptr<const Code> code;
  std::size_t first = 0;  // of its statements
  unsigned sm = 0;
};

// Where a launch puts things in constant bank 0.
struct ConstantLayout {
  explicit ConstantLayout(unsigned sm);

  std::uint64_t block_size, stack_top, parameters;
};

// Accesses are aligned, and have at most 4 bytes. Both throw InputError outside the memory.
class GlobalMemory {
 public:
  virtual ~GlobalMemory() = default;
  virtual Bits load(Path& path, std::uint64_t address, unsigned bytes) = 0;
  virtual void store(Path& path, std::uint64_t address, const Bits& bits, unsigned bytes) = 0;
};

// Known values, in cells from an address on. A bit that is stored undefined becomes 0 in even cells
// and 1 in odd ones, so that two like cases cannot both pass.
class PlainMemory final : public GlobalMemory {
 public:
  PlainMemory(std::uint64_t address, std::span<std::uint64_t> cells)
      : address_(address), cells_(cells) {}

  Bits load(Path& path, std::uint64_t address, unsigned bytes) override;
  void store(Path& path, std::uint64_t address, const Bits& bits, unsigned bytes) override;

 private:
  std::uint64_t& cell_at(std::uint64_t address) const;

  std::uint64_t address_;
  std::span<std::uint64_t> cells_;
};

struct Launch {
  std::vector<Bits> parameters;  // in words of 32 bits
  unsigned threads_per_block = 1;
  GlobalMemory& memory;
};

// The threads from `first_thread` on, as many as fit a warp, on known values. Throws InputError.
void launch_warp(const Kernel& kernel, const Launch& launch, std::uint64_t first_thread,
                 std::uint64_t threads);

// Thread 0, on any values.
std::optional<Path> launch_one_lane(const Kernel& kernel, const Launch& launch, Machine& machine,
                                    Path start);

// For sm_87 a kernel first clears its barriers, unless this register says that it has. Neither way
// changes a result.
constexpr bool is_zero_at_launch(Slot slot, unsigned sm) {
  return sm == 87 && slot == register_slot(2, true);
}

// A card has banks 0 to 17.
constexpr bool is_constant_bank(unsigned bank) { return bank < 18; }
Bits from_missing_bank(Machine& machine, unsigned bank);

// SR_LANEID and the masks of lanes.
std::optional<Bits> lane_register(std::string_view name, const Bits& lane);

}  // namespace bitoracle::sass
