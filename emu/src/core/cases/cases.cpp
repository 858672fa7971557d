// Which cases each kind of pass runs.
#include <bitoracle/cases.hpp>

#include <algorithm>

#include "cases/plans.hpp"

namespace bitoracle {
namespace {

// The low bits of a slot that a sweep counts through.
unsigned counted_width(const Form& form, const Domain& domain, std::size_t slot) {
  if (slot >= form.operands.size()) return 0;
  return std::min(form.operands[slot].read_width(), domain.free_bits[slot]);
}

std::uint64_t noisy_bits(const Form& form, const Domain& domain, std::size_t slot) {
  const std::uint64_t all = slot == flags_slot ? form.flags_in_mask() : ones(form.slot_width(slot));
  return all & ones(domain.free_bits[slot]) & ~ones(counted_width(form, domain, slot));
}

unsigned counted_bits(const Form& form, const Domain& domain) {
  unsigned bits = 0;
  for (std::size_t slot = 0; slot < slot_count; ++slot) bits += counted_width(form, domain, slot);
  return bits * form.lanes();
}

// How many inputs there are, if a sweep meets them all; else all ones.
std::uint64_t input_count(const Form& form, const Domain& domain) {
  for (std::size_t slot = 0; slot < slot_count; ++slot) {
    if (noisy_bits(form, domain, slot) != 0) return ones(64);
  }
  const unsigned bits = counted_bits(form, domain);
  return bits <= 32 && (bits == 0 || !form.across_warp) ? ones(bits) + 1 : ones(64);
}

// Counts through the free operand bits that the form reads. Any other free bit is noise.
class ExhaustiveCases final : public CaseSet {
 public:
  ExhaustiveCases(const Form& form, std::uint64_t seed, const Domain& domain)
      : form_(form), domain_(domain) {
    for (std::size_t slot = 0; slot < slot_count; ++slot) {
      if (form.slot_width(slot) == 0) continue;
      Random random(Random::stream_for(form.name, seed), slot);
      const std::uint64_t noisy = noisy_bits(form, domain, slot);
      uncounted_[slot].resize(noise_period);
      for (std::uint64_t& cell : uncounted_[slot])
        cell = (random.bits() & noisy) | domain.fixed[slot];
    }
  }

  std::uint64_t size() const override { return ones(counted_bits(form_, domain_)) + 1; }
  Coverage coverage() const override { return Coverage::exhaustive; }

  void fill(std::uint64_t first, std::size_t count, CaseBatch& batch) const override {
    batch.resize(count * form_.lanes());
    unsigned used = 0;
    for (std::size_t slot = 0; slot < slot_count; ++slot) {
      const unsigned width = counted_width(form_, domain_, slot);
      std::uint64_t index = first;
      for (std::span<std::uint64_t> rest = batch.column(slot); !rest.empty();) {
        const std::uint64_t* const uncounted = &uncounted_[slot][index % noise_period];
        const std::size_t rows =
            std::min<std::uint64_t>(rest.size(), noise_period - index % noise_period);
        if (width == 0) {
          std::copy_n(uncounted, rows, rest.begin());
        } else {
          for (std::size_t row = 0; row < rows; ++row)
            rest[row] = (((index + row) >> used) & ones(width)) | uncounted[row];
        }
        index += rows;
        rest = rest.subspan(rows);
      }
      used += width;
    }
    domain_.make_encodable(batch);
  }

 private:
  // Noise is made once. The period is prime, so that no counted bit keeps step with it.
  static constexpr std::size_t noise_period = 2039;

  const Form& form_;
  Domain domain_;
  InputsOf<std::vector<std::uint64_t>> uncounted_;
};

class Shard final : public CaseSet {
 public:
  Shard(std::unique_ptr<CaseSet> whole, unsigned index, unsigned count) : whole_(std::move(whole)) {
    const auto start_of = [&](std::uint64_t part) {
      return part * (whole_->size() / count) + std::min(part, whole_->size() % count);
    };
    first_ = start_of(index);
    size_ = start_of(index + 1) - first_;
  }

  std::uint64_t size() const override { return size_; }
  Coverage coverage() const override { return whole_->coverage(); }
  void fill(std::uint64_t first, std::size_t count, CaseBatch& batch) const override {
    whole_->fill(first_ + first, count, batch);
  }

 private:
  std::unique_ptr<CaseSet> whole_;
  std::uint64_t first_;
  std::uint64_t size_;
};

}  // namespace

std::unique_ptr<CaseSet> sample_cases(const Form& form, std::uint64_t seed, std::uint64_t count,
                                      const Domain& domain) {
  if (input_count(form, domain) <= std::min(count, ones(63)))
    return std::make_unique<ExhaustiveCases>(form, seed, domain);
  return endless_sample(form, seed, domain, count);
}

SampleSizes sample_sizes(const Form& form, const Domain& domain) {
  const std::vector<Stage> stages = sample_stages(form, domain);
  SampleSizes sizes{0, 0};
  for (std::size_t i = 0; i < stages.size(); ++i) {
    for (const Grid& grid : stages[i]) sizes.planned += grid.size();
    if (i < essential_stages) sizes.essential = sizes.planned;
  }
  const std::uint64_t inputs = input_count(form, domain);
  return {std::min(sizes.essential, inputs), std::min(sizes.planned, inputs)};
}

std::unique_ptr<CaseSet> sweep_cases(const Form& form, std::uint64_t seed, const Domain& domain) {
  if (counted_bits(form, domain) <= (form.across_warp ? 0 : 32))
    return std::make_unique<ExhaustiveCases>(form, seed, domain);
  return std::make_unique<GridCases>(form, seed,
                                     GridPlan{.stages = {sweep_stage(form, domain)},
                                              .domain = domain,
                                              .coverage = Coverage::edge_swept});
}

std::unique_ptr<CaseSet> shard_of(std::unique_ptr<CaseSet> whole, unsigned index, unsigned count) {
  return std::make_unique<Shard>(std::move(whole), index, count);
}

std::unique_ptr<CaseSet> literal_cases(const Form& form, std::uint64_t seed, std::uint64_t limit) {
  return std::make_unique<GridCases>(form, seed,
                                     GridPlan{.stages = literal_stages(form),
                                              .cases_per_point = form.across_warp ? 4U : 32U,
                                              .limit = limit});
}

}  // namespace bitoracle
