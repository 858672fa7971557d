// The parts of a cross-check, for whoever shares its batches among threads.
#pragma once

#include <bitoracle/cross_check.hpp>

#include <exception>
#include <map>

#include "faults/kinds.hpp"

namespace bitoracle {

// One batch, as a back end ran it and as the model has it.
class BatchComparison {
 public:
  BatchComparison(Backend& backend, const Instruction& instruction,
                  const CrossCheckOptions& options)
      : backend_(backend),
        instruction_(instruction),
        form_(instruction.form()),
        options_(options) {}

  void observe(const CaseBatch& batch);

  // Evaluates the model, and says whether every defined bit agrees.
  bool conforms_to(Behaviours chip);

  // These are about the model that was evaluated last, and the last two need it to disagree.
  std::uint64_t bits_compared() const { return bits_compared_; }
  Kinds kinds_of_mismatch(std::size_t index) const;
  Verdict verdict_on(std::size_t row) const;

  CaseLine line(std::size_t index) const;
  std::size_t cases() const { return batch_->cases(); }

 private:
  std::optional<unsigned> known_fault(std::size_t row) const;

  Backend& backend_;
  const Instruction& instruction_;
  const Form& form_;
  const CrossCheckOptions& options_;
  const CaseBatch* batch_ = nullptr;
  Observed observed_;
  std::uint64_t bits_compared_ = 0;
  OutcomeOf<std::vector<std::uint64_t>> model_;
};

// What some batches showed. Merging gives the same total in any order.
class Tally {
 public:
  Tally(Backend& backend, const Instruction& instruction, const CrossCheckOptions& options);

  // `first` is the index of its first case in the whole run.
  void add(const CaseBatch& batch, std::uint64_t first);
  void merge(const Tally& other);

  std::uint64_t cases() const { return cases_; }
  bool has_mismatch() const { return !by_kind_.empty(); }

  // Shrinks an example of each kind of mismatch, on the back end.
  CrossCheckReport report();

 private:
  struct Mismatches {
    std::uint64_t count = 0;
    std::uint64_t first_index = ones(64);
    CaseLine first_line{};
    std::uint64_t errors = 0;

    void merge(const Mismatches& other);
  };

  void try_choices(std::uint64_t first, bool conforms);
  CaseLine shrunk(CaseLine example, unsigned kind);

  const Instruction& instruction_;
  const CrossCheckOptions& options_;
  BatchComparison comparison_;
  std::uint64_t cases_ = 0;
  std::uint64_t bits_compared_ = 0;
  std::uint64_t mismatches_ = 0;
  std::map<unsigned, Mismatches> by_kind_;
  std::vector<Trial> trials_;
  std::vector<Mismatches> against_trials_;
};

}  // namespace bitoracle
