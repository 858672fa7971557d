// The table as kernels, for the instruction set that the including file is compiled for.
//
// Vector code has a second merit here: compilers do not turn it into bsr, bswap or rol. The model
// that `verify` uses therefore cannot share a fault with the instruction that it checks. Only SSE2
// has to borrow shl and shr, for a count in each lane.
#pragma once

#include <bitoracle/detail/compare.hpp>
#include <bitoracle/detail/table.hpp>

#include <array>

#include "batch/columns.hpp"
#include "batch/kernel.hpp"
#include "batch/two_vectors.hpp"

namespace bitoracle::BITORACLE_SIMD {

// The twin of LaneOf, for as many neighbouring lanes as a vector has.
template <unsigned WarpSize>
struct Neighbours {
  using Value = Vector<std::uint32_t>;
  static constexpr std::size_t warp_bytes = std::size_t{4} * WarpSize;

  Value index() const {
    return Value::of_each([](std::size_t lane) { return lane; }) + at % warp_bytes / 4;
  }
  Value operator[](std::size_t slot) const {
    return Value::load(in[slot].first + (at & in[slot].offset_mask));
  }

  Value read(std::size_t slot, Value source) const {
    if (in[slot].offset_mask == 0) return (*this)[slot];
    return Value::of_each([&](std::size_t lane) { return in_lane(slot, source[lane]); });
  }

  Value lanes_unlike(std::size_t slot) const {
    static_assert(WarpSize == 32);
    if (in[slot].offset_mask == 0) return 0;
    Value unlike;
#pragma GCC unroll 32
    for (unsigned lane = 0; lane < WarpSize; ++lane)
      unlike = unlike | (~is_equal((*this)[slot], in_lane(slot, lane)) & (1U << lane));
    return unlike;
  }

  std::uint32_t in_lane(std::size_t slot, std::size_t lane) const {
    return element_at<std::uint32_t>(in[slot].first + (at - at % warp_bytes), lane);
  }

  const InputsOf<KernelInput>& in;
  std::size_t at;
};

constexpr bool has_long_chain(const Form& form) {
  return form.diagram == Diagram::masked_move || form.diagram == Diagram::search_from_base ||
         form.diagram == Diagram::search_by_rank;
}

template <class Row, class V>
OutcomeOf<V> evaluate_at(const InputsOf<KernelInput>& in, std::size_t at, Behaviours chip) {
  if constexpr (Row::form.across_warp) {
    return Row::evaluate(Neighbours<Row::form.lanes()>{in, at});
  } else {
    const auto load = [&](const KernelInput& input) {
      return V::load(input.first + (at & input.offset_mask));
    };
    const Context<V> context{chip, load(in.dest), load(in.flags)};
    return [&]<std::size_t... Slot>(std::index_sequence<Slot...>) {
      return evaluate_operands<Row>(context, load(in.operands[Slot])...);
    }
    (std::make_index_sequence<Row::form.operands.size()>());
  }
}

template <class Row, class Lane>
[[gnu::flatten]] void run(const InputsOf<KernelInput>& inputs, const OutcomeOf<std::byte*>& outputs,
                          std::size_t rows, Behaviours chip) {
  using V = std::conditional_t<has_long_chain(Row::form), TwoVectors<Lane>, Vector<Lane>>;
  // Copies, so that a store cannot be taken to change a pointer.
  const auto in = inputs;
  const auto out = outputs;
  // The commonest request gets a loop without tests, where those would be much of the work.
  constexpr bool is_short = (sizeof(Lane) == 4 || Row::form.operands.size() == 1) &&
                            !has_long_chain(Row::form) && !Row::form.across_warp;
  if (is_short && out.defined == nullptr && out.flags == nullptr && out.flags_defined == nullptr) {
    for (std::size_t at = 0; at < rows * sizeof(Lane); at += V::bytes)
      evaluate_at<Row, V>(in, at, chip).value.store(out.value + at);
    return;
  }
  for (std::size_t at = 0; at < rows * sizeof(Lane); at += V::bytes) {
    const OutcomeOf<V> outcome = evaluate_at<Row, V>(in, at, chip);
    // The compiler moves the work for each output behind its test.
    if (out.value != nullptr) outcome.value.store(out.value + at);
    if (out.defined != nullptr) outcome.defined.store(out.defined + at);
    if (out.flags != nullptr) outcome.flags.store(out.flags + at);
    if (out.flags_defined != nullptr) outcome.flags_defined.store(out.flags_defined + at);
  }
}

class Differences {
 public:
  using V = Vector<std::uint64_t>;

  void add(V right, V defined, V claimed, V asserted) {
    const Comparison<V> comparison = compare_bits<V>(right, defined, claimed, asserted);
    wrong_ = wrong_ | comparison.wrong;
    bits_ = bits_ + count_ones<64>(comparison.compared);
  }

  Difference total() const {
    Difference sum;
    for (std::size_t lane = 0; lane < V::size; ++lane)
      sum = {sum.wrong | wrong_[lane], sum.bits_compared + bits_[lane]};
    return sum;
  }

 private:
  V wrong_;
  V bits_;
};

[[gnu::flatten]] inline Difference compare(const std::uint64_t* actual,
                                           const std::uint64_t* expected,
                                           const std::uint64_t* defined, std::uint64_t among,
                                           std::size_t rows) {
  using V = Differences::V;
  Differences found;
  std::size_t row = 0;
  for (; row + V::size <= rows; row += V::size)
    found.add(V::load(expected + row), V::load(defined + row), V::load(actual + row), among);
  for (const V first_lane = V::first_lane(); row < rows; ++row)
    found.add(expected[row], first_lane & defined[row], actual[row], among);
  return found.total();
}

template <class Row>
[[gnu::flatten]] Difference run_and_compare(const InputsOf<KernelInput>& in,
                                            const std::uint64_t* value, const std::uint64_t* flags,
                                            std::size_t rows, Behaviours chip) {
  using V = Differences::V;
  Differences found;
  for (std::size_t row = 0; row < rows; row += V::size) {
    const OutcomeOf<V> right = evaluate_at<Row, V>(in, 8 * row, chip);
    found.add(right.value, right.defined, V::load(value + row), ones(64));
    found.add(right.flags, right.flags_defined, V::load(flags + row), ones(64));
  }
  return found.total();
}

inline constexpr auto kernels = [] {
  std::array<RowKernels, table_size> all{};
  std::size_t row = 0;
  Table::for_each([&]<class Row>() {
    constexpr const Form& form = Row::form;
    if constexpr (form.width <= 32) all[row].on_32_bits = run<Row, std::uint32_t>;
    if constexpr (form.widest_register() > 32) all[row].on_64_bits = run<Row, std::uint64_t>;
    // Each costs time to compile, and pays only in a sweep of 2^32 cases on a CPU.
    if constexpr (BITORACLE_SIMD_BYTES > 16 && form.has_flags() && form.result_width == 64 &&
                  form.width == 32 && form.operands.size() == 1)
      all[row].comparing = run_and_compare<Row>;
    ++row;
  });
  return all;
}();

template <class Lane>
[[gnu::flatten]] void run_graph(const Graph::Node* nodes, std::size_t count, std::byte* columns,
                                std::size_t column_bytes) {
  using V = Vector<Lane>;
  for (std::size_t id = 0; id < count; ++id) {
    const Graph::Node node = nodes[id];
    const std::uint64_t fixed = nodes[node.b].value;
    const bool is_fixed = nodes[node.b].op == Op::constant;
    const auto fill = [=](auto apply) {
      const std::byte* const a = columns + node.a * column_bytes;
      const std::byte* const b = columns + node.b * column_bytes;
      std::byte* const out = columns + id * column_bytes;
#pragma GCC unroll 2
      for (std::size_t at = 0; at < column_bytes; at += V::bytes)
        apply(V::load(a + at), V::load(b + at)).store(out + at);
    };
    // clang-format off
    switch (node.op) {
      case Op::input:
      case Op::constant: break;
      case Op::bit_not: fill([](V a, V) { return ~a; }); break;
      case Op::bit_and: fill([](V a, V b) { return a & b; }); break;
      case Op::bit_or: fill([](V a, V b) { return a | b; }); break;
      case Op::bit_xor: fill([](V a, V b) { return a ^ b; }); break;
      case Op::add: fill([](V a, V b) { return a + b; }); break;
      case Op::subtract: fill([](V a, V b) { return a - b; }); break;
      case Op::shift_left: fill([=](V a, V n) { return is_fixed ? a << fixed : a << n; }); break;
      case Op::shift_right: fill([=](V a, V n) { return is_fixed ? a >> fixed : a >> n; }); break;
      case Op::is_equal: fill([](V a, V b) { return is_equal(a, b); }); break;
      case Op::is_less: fill([](V a, V b) { return is_less(a, b); }); break;
      case Op::multiply: fill([](V a, V b) { return a * b; }); break;
      case Op::divide: fill([](V a, V b) { return a / b; }); break;
      case Op::remainder: fill([](V a, V b) { return a - a / b * b; }); break;
    }
    // clang-format on
  }
}

constexpr BatchPath path_named(std::string_view name) {
  return {name,
          kernels.data(),
          compare,
          convert,
          needed_bits,
          run_graph<std::uint32_t>,
          run_graph<std::uint64_t>};
}

}  // namespace bitoracle::BITORACLE_SIMD
