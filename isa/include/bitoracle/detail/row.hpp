// A row of the table is a type with a `form`, and with `evaluate`, a template over a Word W:
//   OutcomeOf<W> evaluate(W operand... [, Behaviours or const Context<W>&]);
//   OutcomeOf<W> evaluate(const Lane& lane);   // if form.across_warp; see LaneOf
#pragma once

#include <bitoracle/detail/form.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <utility>

namespace bitoracle {

// What an instruction may read beside its operands.
template <class W>
struct Context : Behaviours {
  W dest;
  W flags;
};

template <class W>
using Lanes = std::span<const InputsOf<W>>;

// All that a lane can know of its warp. Batches have a twin of this for several lanes at once.
template <Word W>
struct LaneOf {
  using Value = W;

  constexpr W index() const { return own; }
  constexpr const W& operator[](std::size_t slot) const { return warp[own][slot]; }

  // The lane must exist.
  constexpr W read(std::size_t slot, W source) const {
    if constexpr (std::same_as<W, Scalar>) {
      return warp[source.bits()][slot];
    } else {
      W value = 0;
      for (std::size_t lane = 0; lane < warp.size(); ++lane)
        value = select(is_equal(source, lane), warp[lane][slot], value);
      return value;
    }
  }

  // A bit for each lane that has another value there.
  constexpr W lanes_unlike(std::size_t slot) const {
    W unlike = 0;
    for (std::size_t lane = 0; lane < warp.size(); ++lane)
      unlike = unlike | (~is_equal(warp[lane][slot], warp[own][slot]) & (std::uint64_t{1} << lane));
    return unlike;
  }

  Lanes<W> warp;
  unsigned own;
};

template <class Row, class... Arguments>
concept Evaluates = requires(Arguments... arguments) {
  Row::evaluate(arguments...);
};

template <class Row, class W, class... Words>
BITORACLE_FN OutcomeOf<W> evaluate_operands(const Context<W>& context, Words... operands) {
  if constexpr (Evaluates<Row, Words..., Context<W>>) {
    return Row::evaluate(operands..., context);
  } else {
    return Row::evaluate(operands...);
  }
}

// Any row, in one lane of a case.
template <class Row, Word W>
constexpr OutcomeOf<W> evaluate_row(Lanes<W> lanes, unsigned lane, Behaviours chip) {
  if constexpr (Row::form.across_warp) {
    return Row::evaluate(LaneOf<W>{lanes, lane});
  } else {
    const InputsOf<W>& in = lanes[lane];
    const auto on_slots = [&]<std::size_t... Slot>(std::index_sequence<Slot...>) {
      return evaluate_operands<Row>(Context<W>{chip, in.dest, in.flags}, in.operands[Slot]...);
    };
    return on_slots(std::make_index_sequence<Row::form.operands.size()>());
  }
}

constexpr Form named(std::string_view name, Form form) {
  form.name = name;
  return form;
}

template <Name FormName, class Instruction>
struct Row : Instruction {
  static constexpr Form form = named(FormName, Instruction::form);
};

// A list of rows and of other lists.
template <class... Items>
struct Rows {
  // Calls `visit.template operator()<Row>()` on each row, in order.
  template <class Visit>
  static constexpr void for_each(Visit&& visit) {
    (visit_item<Items>(visit), ...);
  }

 private:
  template <class Item, class Visit>
  static constexpr void visit_item(Visit& visit) {
    if constexpr (requires { Item::form; }) {
      visit.template operator()<Item>();
    } else {
      Item::for_each(visit);
    }
  }
};

template <Name Stem, class Instruction>
struct RowAtWidth : Instruction {
  // It ends in a null, as the C API promises.
  static constexpr auto letters = [] {
    std::array<char, sizeof(Stem.letters) + 2> name{};
    std::size_t size = 0;
    for (const char letter : std::string_view(Stem)) name[size++] = letter;
    constexpr unsigned width = Instruction::form.width;
    if (width >= 10) name[size++] = static_cast<char>('0' + width / 10);
    name[size] = static_cast<char>('0' + width % 10);
    return name;
  }();
  static constexpr Form form = named(letters.data(), Instruction::form);
};

// Rows whose names are the stem and then the width.
template <Name Stem, template <unsigned> class Instruction, unsigned... Widths>
struct AtWidths : Rows<RowAtWidth<Stem, Instruction<Widths>>...> {};

}  // namespace bitoracle
