// A formula in SMT-LIB 2, and a solver's reply.
#include <fmt/core.h>

#include <bit>
#include <charconv>

#include "prove/search.hpp"
#include "spelling/statement.hpp"

namespace bitoracle::proving {
namespace {

// Each node is only as wide as it needs to be, which spares the solver most of 64 bits.
class SmtWriter {
 public:
  explicit SmtWriter(const Formula& formula) : formula_(formula) {}

  unsigned width(Graph::Id id) const { return std::max(formula_.width_of(id), 1U); }

  std::string at_width(Graph::Id id, unsigned wanted) const {
    const Graph::Node& node = formula_.graph.nodes[id];
    if (node.op == Op::constant) return number(node.value, wanted);
    if (formula_.width_of(id) == 0) return number(0, wanted);
    const bool is_input = node.op == Op::input;
    return resized(fmt::format("{}{}", is_input ? 'x' : 'n', is_input ? node.value : id), width(id),
                   wanted);
  }

  std::string definition(Graph::Id id) const {
    const Graph::Node& node = formula_.graph.nodes[id];
    const unsigned own = width(id);
    if (node.op == Op::bit_not) return fmt::format("(bvnot {})", at_width(node.a, own));
    const bool reads_only_low_bits = node.op < Op::shift_left || node.op == Op::multiply;
    const bool compares = node.op == Op::is_equal || node.op == Op::is_less;
    const unsigned wide =
        reads_only_low_bits ? own : std::max({compares ? 1 : own, width(node.a), width(node.b)});
    const std::string b = at_width(node.b, wide);
    const char* const name =
        std::array{"bvand",  "bvor", "bvxor", "bvadd", "bvsub",  "bvshl",
                   "bvlshr", "=",    "bvult", "bvmul", "bvudiv", "bvurem"}
            .at(static_cast<unsigned>(node.op) - static_cast<unsigned>(Op::bit_and));
    std::string term = fmt::format("({} {} {})", name, at_width(node.a, wide), b);
    if (compares) return fmt::format("(ite {} {} {})", term, number(ones(64), own), number(0, own));
    if (node.op == Op::divide)
      term = fmt::format("(ite (= {0} {1}) {1} {2})", b, number(0, wide), term);
    return resized(term, wide, own);
  }

  static std::string number(std::uint64_t value, unsigned bits) {
    return fmt::format("(_ bv{} {})", value & ones(bits), bits);
  }

 private:
  static std::string resized(const std::string& term, unsigned from, unsigned to) {
    return to == from  ? term
           : to < from ? fmt::format("((_ extract {} 0) {})", to - 1, term)
                       : fmt::format("((_ zero_extend {}) {})", to - from, term);
  }

  const Formula& formula_;
};

// Pairs such as (x0 #x1f), (x0 #b101) or (x0 (_ bv31 8)).
Point read_model(std::string_view text, std::size_t inputs) {
  Point point(inputs);
  const auto number_at = [&](std::size_t at, int base) {
    std::uint64_t value = 0;
    std::from_chars(text.data() + std::min(at, text.size()), text.data() + text.size(), value,
                    base);
    return value;
  };
  for (std::size_t at = text.find("(x"); at != std::string_view::npos; at = text.find("(x")) {
    const std::uint64_t input = number_at(at + 2, 10);
    text.remove_prefix(std::min(text.find_first_of("#_", at), text.size()));
    if (input >= inputs) continue;
    point[input] =
        text.starts_with('_') ? number_at(4, 10) : number_at(2, text.starts_with("#x") ? 16 : 2);
  }
  return point;
}

}  // namespace

std::string to_smt_lib(const Formula& formula, std::span<const std::string> names) {
  const SmtWriter writer(formula);
  std::string text = "(set-option :produce-models true)\n(set-logic QF_BV)\n";
  std::string bindings;
  std::size_t depth = 0;
  for (Graph::Id id = 0; id < formula.graph.nodes.size(); ++id) {
    const Graph::Node& node = formula.graph.nodes[id];
    if (node.op == Op::constant || formula.width_of(id) == 0) continue;
    if (node.op == Op::input) {
      text += fmt::format("(declare-fun x{} () (_ BitVec {})){}\n", node.value, writer.width(id),
                          names.empty() ? "" : " ; " + on_one_line(names[node.value]));
    } else {
      bindings += fmt::format("(let ((n{} {}))\n", id, writer.definition(id));
      ++depth;
    }
  }
  const unsigned width = writer.width(formula.roots[0]);
  text += fmt::format("(assert\n{}(distinct {} {}){})\n(check-sat)\n", bindings,
                      writer.at_width(formula.roots[0], width), SmtWriter::number(0, width),
                      std::string(depth, ')'));
  return text;
}

Finding ask_solver(const Formula& formula, const Solver& solver, Clock::time_point deadline) {
  std::string inputs;
  for (std::size_t at = 0; at < formula.input_bits.size(); ++at) {
    if (formula.input_bits[at] != 0) append(inputs, " ", fmt::format("x{}", at));
  }
  std::optional<std::string> reply;
  try {
    reply = solver(to_smt_lib(formula) + (inputs.empty() ? "" : "(get-value (" + inputs + "))\n"),
                   std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()));
  } catch (const BackendError& error) {
    return {.why_undecided = error.what()};
  }
  if (!reply) return {};
  // After an error a solver goes on without what it refused, so only its first line counts.
  const std::string_view first = trim(std::string_view(*reply).substr(0, reply->find('\n')));
  if (first == "unsat") return {Finding::Kind::none, Method::solver};
  if (first != "sat") return {.why_undecided = "the solver answered " + quote(first)};
  Point point = read_model(*reply, formula.input_bits.size());
  for (std::size_t at = 0; at < point.size(); ++at) point[at] &= formula.input_bits[at];
  if (holds_at(formula, point)) return {Finding::Kind::found, Method::solver, point};
  return {.why_undecided = "the solver's example does not hold when it is evaluated"};
}

}  // namespace bitoracle::proving
