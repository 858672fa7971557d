// Each table's columns are found by the prover, as inputs that tell two of its rows apart.
#include <bitoracle/prove.hpp>
#include <bitoracle/twins.hpp>

#include <fmt/format.h>

#include <map>
#include <stdexcept>

#include "reference.hpp"

namespace bitoracle::reference {
namespace {

using Point = std::map<std::string, std::uint64_t>;

const Point& usual_point() {
  static const Point usual{{"x", 0xdeadbeef}, {"y", 0x11223344}, {"pos", 8}, {"len", 8}, {"n", 4}};
  return usual;
}

bool is_amount(const std::string& name) { return name != "x" && name != "y"; }

class Comparison {
 public:
  explicit Comparison(const Operation& operation) : operation_(operation) {
    for (const Twin& twin : operation.twins) {
      const Program& row = rows_.emplace_back(twin.program());
      for (const Step& input : row.evaluate({usual_point().begin(), usual_point().end()}).inputs)
        first_[input.name] = input.value;
    }
    columns_ = {first_};
    for (const auto& [name, value] : operation.edge) columns_.emplace_back(first_)[name] = value;
    for (std::size_t one = 0; one < rows_.size(); ++one) {
      for (std::size_t other = 0; other < rows_.size(); ++other) tell_apart(one, other);
    }
  }

  std::string section() const {
    std::string head = "| Family | Spelling |";
    std::string rule = "| --- | --- |";
    for (const Point& point : columns_) {
      std::string label;
      for (const auto& [name, value] : point)
        label += fmt::format(is_amount(name) ? fmt::runtime("{}{}={}") : fmt::runtime("{}{}={:#x}"),
                             label.empty() ? "" : "<br>", name, value);
      head += " " + label + " |";
      rule += " --- |";
    }
    std::string text = fmt::format("\n## {}\n\n{}{}{}\n{}\n", operation_.title, operation_.remark,
                                   operation_.remark.empty() ? "" : "\n\n", head, rule);
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      text += fmt::format("| {} | `{}` |", operation_.twins[row].instruction().form().family->name,
                          escaped(operation_.twins[row].spelling));
      for (const Point& point : columns_) {
        const std::string own = cell(row, point);
        text += own == cell(0, point) ? " " + own + " |" : " **" + own + "** |";
      }
      text += "\n";
    }
    return text;
  }

 private:
  static std::string escaped(std::string_view spelling) {
    std::string text;
    for (const char c : spelling) text += c == '|' ? "\\|" : std::string(1, c);
    return text;
  }

  std::string cell(std::size_t row, const Point& point) const {
    return twin_result(rows_[row].evaluate({point.begin(), point.end()}));
  }

  // Wherever `one` is defined, `other` must be too, and the same, or a column must show otherwise.
  void tell_apart(std::size_t one, std::size_t other) {
    const auto part_at = [&](const Point& point) {
      const std::string own = cell(one, point);
      return own != cell(other, point) && own != "undefined" && own != "refused";
    };
    if (one == other || std::ranges::any_of(columns_, part_at)) return;
    ProveOptions options;
    for (const auto& [name, value] : first_) {
      if (is_amount(name)) options.assumptions.push_back(name + " < 256");
    }
    const Proof proof = prove(rows_[one], rows_[other], options);
    if (proof) return;
    if (!proof.counterexample) throw std::runtime_error("twins are not decided: " + proof.reason);
    Point point = first_;
    for (const auto& [name, value] : proof.counterexample->inputs) point[name] = value;
    // The usual values show more than the least ones do.
    for (const auto& [name, value] : first_) {
      Point plainer = point;
      plainer[name] = value;
      if (part_at(plainer)) point = plainer;
    }
    columns_.push_back(point);
  }

  const Operation& operation_;
  std::vector<Program> rows_;
  Point first_;
  std::vector<Point> columns_;
};

}  // namespace

std::string twins_page() {
  std::string page = fmt::format(R"(<!-- {} -->
# Twins

The same operation in each family, on 32 bits, with the inputs on which they part. Bold differs from the first row. Rows that
agree in every column are proved to agree on all inputs, with amounts below 256. *Refused* means that an assembler does not take it.

Each spelling is a [program](programs.md), with operands in the assembler's order. The tables show 32 bits of a register:
above them, x86 and Arm write zeros, and RISC-V's `w` forms copies of bit 31.
)",
                                 notice);
  for (const Operation& operation : operations()) page += Comparison(operation).section();
  return page;
}

}  // namespace bitoracle::reference
