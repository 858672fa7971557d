#include "backends/cuda/ptx_module.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace bitoracle {
namespace {

using Literals = std::array<std::uint64_t, max_operands>;

bool is_literal(const Operand& operand, Controls controls) {
  return operand.is_literal || (has_literal_controls(controls) && operand.is_control());
}

// PTX has no instructions on 8-bit registers.
unsigned register_width(unsigned width) { return width == 64 ? 64 : 32; }

constexpr std::string_view find_own_row = R"(  mov.u32 row, %tid.x;
  mov.u32 block, %ctaid.x;
  mov.u32 size, %ntid.x;
  mad.lo.u32 row, block, size, row;
  ld.param.u32 limit, [rows];
  setp.ge.u32 skip, row, limit;
  @skip bra done;
  mul.wide.u32 offset, row, 8;
  mul.wide.u32 stride, limit, 8;
  ld.param.u64 in, [inputs];
  cvta.to.global.u64 in, in;
  add.u64 in, in, offset;
  ld.param.u64 out, [outputs];
  cvta.to.global.u64 out, out;
  add.u64 out, out, offset;
)";

class ModuleWriter {
 public:
  ModuleWriter(const Form& form, Controls controls, unsigned sm)
      : form_(form), controls_(controls) {
    const unsigned version = std::max(form.needs.ptx, lowest_ptx);
    const bool is_one_row = has_parameters(controls);
    std::string parameters = ".param .u64 outputs";
    for (std::size_t i = 0; i <= form.operands.size(); ++i)
      parameters += fmt::format(", .param .u64 cell{}", i);
    text_ = fmt::format(
        R"(// {}
.version {}.{}
.target sm_{}
.address_size 64

.visible .entry {}({})
{{
  .reg .pred skip, p;
  .reg .b32 row, limit, block, size, variant, bit;
  .reg .b64 in, out, offset, stride, cell;
  .reg .b{} d;
{})",
        form.name, version / 10, version % 10, std::max(sm, form.needs.sm), ptx_entry,
        is_one_row ? parameters : ".param .u64 inputs, .param .u64 outputs, .param .u32 rows",
        width_in_code(form.result_width),
        is_one_row ? "  ld.param.u64 out, [outputs];\n  cvta.to.global.u64 out, out;\n"
                   : find_own_row);
    for (std::size_t i = 0; i < form.operands.size(); ++i) load_operand(i);
    if (has_literals(form, controls)) load_cell("variant", 32, form.operands.size());
  }

  void add_variant(std::size_t number, const Literals& literals) {
    text_ += fmt::format("  setp.ne.u32 skip, variant, {0};\n  @skip bra after{0};\n", number);
    add_instruction(literals);
    text_ += fmt::format("after{}:\n", number);
  }

  void add_instruction(const Literals& literals) {
    std::array<std::string, max_operands> operands;
    std::string code = fmt::format("{} d{}", form_.name, form_.has_predicate ? "|p" : "");
    for (std::size_t i = 0; i < form_.operands.size(); ++i) {
      operands[i] = spell_operand(i, literals[i]);
      code += ", " + operands[i];
    }
    code += ";";
    if (!form_.code.empty())
      code =
          fmt::format(fmt::runtime(form_.code), operands[0], operands[1], operands[2], operands[3]);
    text_ += fmt::format("  {{ {} }}\n", code);
    text_ += form_.result_width == 64
                 ? "  mov.b64 cell, d;\n"
                 : fmt::format("  cvt.u64.u{} cell, d;\n", width_in_code(form_.result_width));
    text_ += "  st.global.b64 [out], cell;\n";
    if (form_.has_predicate) {
      text_ +=
          "  selp.b64 cell, 1, 0, p;\n  add.u64 offset, out, stride;\n  st.global.b64 [offset], "
          "cell;\n";
    }
  }

  std::string finish() const { return text_ + "done:\n  ret;\n}\n"; }

 private:
  // CUDA C++ promotes narrow integers, while PTX has 16-bit instructions.
  unsigned width_in_code(unsigned width) const {
    return form_.family->stand_in.empty() && width == 16 ? 16 : register_width(width);
  }

  void load_cell(std::string_view name, unsigned width, std::size_t column) {
    text_ += has_parameters(controls_)
                 ? fmt::format("  ld.param.b{} {}, [cell{}];\n", width, name, column)
                 : fmt::format("  ld.global.b{} {}, [in];\n", width, name);
  }

  void load_operand(std::size_t i) {
    const Operand& operand = form_.operands[i];
    text_ += fmt::format("  .reg .b{} a{};\n", width_in_code(operand.width), i);
    if (!is_literal(operand, controls_))
      load_cell(fmt::format("a{}", i), width_in_code(operand.width), i);
    if (!has_parameters(controls_)) text_ += "  add.u64 in, in, stride;\n";
    // The one thread's index is 0, but the compiler must then keep the data in its own registers.
    if (controls_ == Controls::parameters && operand.role == Role::data) {
      text_ += fmt::format(
          "  {{ .reg .b{0} index; cvt.u{0}.u32 index, %tid.x; add.u{0} a{1}, a{1}, index; }}\n",
          width_in_code(operand.width), i);
    }
    if (operand.role != Role::members) return;
    // A lane that is not a member must not run the instruction at all.
    text_ += fmt::format(
        "  mov.u32 bit, %lanemask_eq;\n  and.b32 bit, bit, a{};\n  setp.eq.u32 skip, bit, 0;\n  "
        "@skip bra done;\n",
        i);
  }

  std::string spell_operand(std::size_t i, std::uint64_t literal) {
    const Operand& operand = form_.operands[i];
    if (!is_literal(operand, controls_)) return fmt::format("a{}", i);
    // ptxas refuses a literal field above 255, but propagates one that comes through a register.
    const bool is_field = operand.role == Role::position || operand.role == Role::length;
    if (!is_field || literal <= 0xff) return fmt::format("{:#x}", literal);
    text_ += fmt::format("  mov.b32 a{}, {:#x};\n", i, literal);
    return fmt::format("a{}", i);
  }

  const Form& form_;
  Controls controls_;
  std::string text_;
};

}  // namespace

bool has_literals(const Form& form, Controls controls) {
  return std::ranges::any_of(form.operands,
                             [&](const Operand& operand) { return is_literal(operand, controls); });
}

PtxPlan plan_ptx(const Form& form, const CaseBatch& batch, Controls controls, unsigned sm) {
  const ModuleWriter opening(form, controls, sm);
  if (!has_literals(form, controls)) {
    ModuleWriter only = opening;
    only.add_instruction({});
    return {{only.finish()}, {}};
  }
  const auto literals_in = [&](std::size_t row) {
    Literals literals{};
    for (std::size_t i = 0; i < form.operands.size(); ++i) {
      if (is_literal(form.operands[i], controls)) literals[i] = batch.column(i)[row];
    }
    return literals;
  };
  // Numbered in sorted order, so that batches with the same literals share their modules.
  std::map<Literals, std::size_t> numbers;
  for (std::size_t row = 0; row < batch.rows(); ++row) numbers[literals_in(row)];

  PtxPlan plan;
  std::size_t next_number = 0;
  for (auto variant = numbers.begin(); variant != numbers.end();) {
    ModuleWriter writer = opening;
    for (std::size_t i = 0; i < variants_per_module && variant != numbers.end(); ++i, ++variant) {
      variant->second = next_number++;
      writer.add_variant(variant->second, variant->first);
    }
    plan.modules.push_back(writer.finish());
  }
  for (std::size_t row = 0; row < batch.rows(); ++row)
    plan.variant_of_row.push_back(numbers[literals_in(row)]);
  return plan;
}

}  // namespace bitoracle
