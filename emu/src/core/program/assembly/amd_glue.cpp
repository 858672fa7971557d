// The moves, logic, sums, comparisons and selections that AMD's bit instructions stand among.
#include <fmt/core.h>

#include "program/assembly/amd.hpp"
#include "spelling/statement.hpp"

namespace bitoracle::assembly {
namespace {

using spelling::lists;
using Sources = const std::array<Bits, 3>&;

// A mnemonic that ends in 64 has that many bits in all its operands.
struct AmdGlue {
  std::string_view mnemonics;
  std::size_t source_count;
  Bits (*compute)(Sources s);
  bool sets_scc = false;  // if the mnemonic is scalar, and the result is not 0
};

Bits lesser(const Bits& a, const Bits& b, bool is_signed) {
  return select(is_below(a, b, 32, is_signed), a, b);
}
Bits greater(const Bits& a, const Bits& b, bool is_signed) {
  return select(is_below(a, b, 32, is_signed), b, a);
}

// clang-format off
constexpr auto amd_glue = std::to_array<AmdGlue>({
    {"v_mov_b32 v_mov_b64 s_mov_b32 s_mov_b64 s_movk_i32", 1, [](Sources s) { return s[0]; }},
    {"s_brev_b64", 1, [](Sources s) { return reverse_groups<64, 1>(s[0]); }},
    {"s_brev_b32", 1, [](Sources s) { return reverse_groups<32, 1>(s[0]); }},
    {"v_not_b32 s_not_b32 s_not_b64", 1, [](Sources s) { return ~s[0]; }, true},
    {"v_and_b32 s_and_b32 s_and_b64", 2, [](Sources s) { return s[0] & s[1]; }, true},
    {"v_or_b32 s_or_b32 s_or_b64", 2, [](Sources s) { return s[0] | s[1]; }, true},
    {"v_xor_b32 s_xor_b32 s_xor_b64", 2, [](Sources s) { return s[0] ^ s[1]; }, true},
    {"v_xnor_b32 s_xnor_b32 s_xnor_b64", 2, [](Sources s) { return ~(s[0] ^ s[1]); }, true},
    {"s_nand_b32 s_nand_b64", 2, [](Sources s) { return ~(s[0] & s[1]); }, true},
    {"s_nor_b32 s_nor_b64", 2, [](Sources s) { return ~(s[0] | s[1]); }, true},
    {"s_andn2_b32 s_andn2_b64 s_and_not1_b32 s_and_not1_b64", 2, [](Sources s) { return s[0] & ~s[1]; }, true},
    {"s_orn2_b32 s_orn2_b64 s_or_not1_b32 s_or_not1_b64", 2, [](Sources s) { return s[0] | ~s[1]; }, true},
    {"v_and_or_b32", 3, [](Sources s) { return (s[0] & s[1]) | s[2]; }},
    {"v_or3_b32", 3, [](Sources s) { return s[0] | s[1] | s[2]; }},
    {"v_xor3_b32", 3, [](Sources s) { return s[0] ^ s[1] ^ s[2]; }},
    {"v_lshl_or_b32", 3, [](Sources s) { return (s[0] << (s[1] & 31)) | s[2]; }},
    {"v_lshl_add_u32", 3, [](Sources s) { return (s[0] << (s[1] & 31)) + s[2]; }},
    {"v_add_lshl_u32", 3, [](Sources s) { return (s[0] + s[1]) << (s[2] & 31); }},
    {"v_add3_u32", 3, [](Sources s) { return s[0] + s[1] + s[2]; }},
    {"v_xad_u32", 3, [](Sources s) { return (s[0] ^ s[1]) + s[2]; }},
    {"v_add_u32 v_add_nc_u32 v_add_nc_i32", 2, [](Sources s) { return s[0] + s[1]; }},
    {"v_sub_u32 v_sub_nc_u32 v_sub_nc_i32", 2, [](Sources s) { return s[0] - s[1]; }},
    {"v_subrev_u32 v_subrev_nc_u32", 2, [](Sources s) { return s[1] - s[0]; }},
    {"v_mul_lo_u32 s_mul_i32", 2, [](Sources s) { return product(s[0], s[1], 32); }},
    {"v_mul_hi_u32 s_mul_hi_u32", 2, [](Sources s) { return high_product(s[0], s[1], 32, false); }},
    {"v_mul_hi_i32 s_mul_hi_i32", 2, [](Sources s) { return high_product(s[0], s[1], 32, true); }},
    {"v_mul_u32_u24", 2, [](Sources s) { return product(low(s[0], 24), low(s[1], 24), 32); }},
    {"v_mad_u32_u24", 3, [](Sources s) { return product(low(s[0], 24), low(s[1], 24), 32) + s[2]; }},
    {"v_min_u32", 2, [](Sources s) { return lesser(s[0], s[1], false); }},
    {"v_min_i32", 2, [](Sources s) { return lesser(s[0], s[1], true); }},
    {"v_max_u32", 2, [](Sources s) { return greater(s[0], s[1], false); }},
    {"v_max_i32", 2, [](Sources s) { return greater(s[0], s[1], true); }},
    {"v_min3_u32", 3, [](Sources s) { return lesser(lesser(s[0], s[1], false), s[2], false); }},
    {"v_min3_i32", 3, [](Sources s) { return lesser(lesser(s[0], s[1], true), s[2], true); }},
    {"v_max3_u32", 3, [](Sources s) { return greater(greater(s[0], s[1], false), s[2], false); }},
    {"v_max3_i32", 3, [](Sources s) { return greater(greater(s[0], s[1], true), s[2], true); }},
});
// clang-format on

// GCN 3 writes those with a carry out as v_add_u32, with one operand more.
constexpr std::string_view without_carry_in =
    "v_add_co_u32 v_sub_co_u32 v_subrev_co_u32 v_add_u32 v_sub_u32 v_subrev_u32";
constexpr std::string_view with_carry_in =
    "v_addc_co_u32 v_subb_co_u32 v_subbrev_co_u32 v_add_co_ci_u32 v_sub_co_ci_u32 "
    "v_subrev_co_ci_u32 v_addc_u32 v_subb_u32 v_subbrev_u32";
constexpr std::string_view scalar_sums =
    "s_add_u32 s_sub_u32 s_addc_u32 s_subb_u32 s_add_i32 s_sub_i32 s_addk_i32";
constexpr std::string_view amd_selections = "v_cndmask_b32 s_cselect_b32 s_cselect_b64";

const AmdGlue* find_amd_glue(std::string_view mnemonic) {
  const auto found = std::ranges::find_if(
      amd_glue, [&](const AmdGlue& glue) { return lists(glue.mnemonics, mnemonic); });
  return found == amd_glue.end() ? nullptr : &*found;
}

// As in v_cmp_lt_u32.
bool is_amd_comparison(std::string_view name) {
  return name.size() == 12 && name.substr(1, 5) == "_cmp_" && name[8] == '_' &&
         lists("eq ne lg lt le gt ge", name.substr(6, 2)) &&
         lists("u32 i32 u64 i64", name.substr(9));
}

Register lane_mask_register(std::string_view text) {
  Register reg = amd_syntax().required_register(text);
  if (reg.cell.starts_with("exec_") || number_after("v", reg.cell, 255))
    throw InputError(fmt::format("{} is not modelled as a bit for each lane", reg.name));
  return reg;
}

void run_amd_comparison(Cpu& cpu, const Line& line, std::string_view name, unsigned width) {
  const std::size_t first = name[0] == 'v' ? 1 : 0;
  line.require_operands(first + 2);
  const Bits a = cpu.read(amd_source(line, first, width));
  const Bits b = cpu.read(amd_source(line, first + 1, width));
  const std::string_view how = name.substr(6, 2);
  const bool is_signed = name[9] == 'i';
  Bits holds = lists("lt ge", how)   ? is_below(a, b, width, is_signed)
               : lists("gt le", how) ? is_below(b, a, width, is_signed)
                                     : is_equal(a, b);
  if (lists("ge le ne lg", how)) holds = ~holds;
  first == 0 ? cpu.set_flag("scc", holds)
             : cpu.write_lane_bit(lane_mask_register(line.operands[0]), holds);
}

// Of s_movk and s_addk.
Bits short_constant(const Line& line) {
  const Bits bits =
      static_cast<std::uint64_t>(read_immediate(line.operands.at(1), -0x8000, 0xffff));
  return low(sign_extend(bits, 16), 32);
}

// Scalar logic joins the results of comparisons. SCC then depends on the other lanes.
bool run_on_lane_bits(Cpu& cpu, const Line& line, const AmdGlue& glue, unsigned width) {
  const auto reg =
      line.operands.size() > 1 ? amd_syntax().find_register(line.operands[1]) : std::nullopt;
  if (!glue.sets_scc || line.mnemonic[0] != 's' || !reg || !cpu.has_lane_bit(*reg)) return false;
  std::array<Bits, 3> sources;
  for (std::size_t at = 0; at < glue.source_count; ++at) {
    amd_source(line, at + 1, width);
    sources.at(at) = cpu.read_lane_bit(lane_mask_register(line.operands[at + 1]));
  }
  cpu.write_lane_bit(amd_destination(line, width), glue.compute(sources));
  cpu.set_flag("scc", cpu.machine.undefined(64, "SCC depends on the other lanes"));
  return true;
}

// A vector sum has its carries in registers, and a scalar one in SCC.
void run_amd_sum(Cpu& cpu, const Line& line, std::string_view name) {
  const bool is_vector = name[0] == 'v';
  const bool carries_in = lists(with_carry_in, name) || lists("s_addc_u32 s_subb_u32", name);
  const bool is_in_place = name == "s_addk_i32";
  const std::size_t first = is_vector ? 2 : is_in_place ? 0 : 1;
  line.require_operands(first + (is_vector && carries_in ? 3 : 2));
  Bits a = cpu.read(amd_source(line, first, 32));
  Bits b = is_in_place ? short_constant(line) : cpu.read(amd_source(line, first + 1, 32));
  if (name.find("rev") != std::string_view::npos) std::swap(a, b);
  const Bits carry = !carries_in ? 0
                     : is_vector ? cpu.read_lane_bit(lane_mask_register(line.operands[4]))
                                 : cpu.flag("scc");
  const bool adds = name[2] == 'a';
  const Bits sum = adds ? a + b + (carry & 1) : a - b - (carry & 1);
  if (is_vector) {
    cpu.write_lane_bit(lane_mask_register(line.operands[1]), is_set(sum, 32));
  } else {
    cpu.set_flag("scc", name.ends_with("i32")
                            ? overflows(adds ? Op::add : Op::subtract, a, b, 32, true)
                            : is_set(sum, 32));
  }
  cpu.write(amd_destination(line, 32), sum);
}

void run_amd_selection(Cpu& cpu, const Line& line, bool is_vector, unsigned width) {
  line.require_operands(is_vector ? 4 : 3);
  const Bits first = cpu.read(amd_source(line, 1, width));
  const Bits second = cpu.read(amd_source(line, 2, width));
  const Bits takes_first =
      is_vector ? ~cpu.read_lane_bit(lane_mask_register(line.operands[3])) : cpu.flag("scc");
  cpu.write(amd_destination(line, width), select(takes_first, first, second));
}

}  // namespace

bool is_amd_glue(std::string_view mnemonic) {
  return find_amd_glue(mnemonic) != nullptr || is_amd_comparison(mnemonic) ||
         std::ranges::any_of(
             std::array{without_carry_in, with_carry_in, scalar_sums, amd_selections},
             [&](std::string_view names) { return lists(names, mnemonic); });
}

void run_amd_glue(Cpu& cpu, const Line& line) {
  const std::string_view name = amd_mnemonic(line);
  const unsigned width = name.ends_with("64") ? 64 : 32;
  if (is_amd_comparison(name)) return run_amd_comparison(cpu, line, name, width);
  if (lists(amd_selections, name)) return run_amd_selection(cpu, line, name[0] == 'v', width);
  const AmdGlue* const glue = find_amd_glue(name);
  if (glue == nullptr || (lists(without_carry_in, name) && line.operands.size() == 4))
    return run_amd_sum(cpu, line, name);
  line.require_operands(1 + glue->source_count);
  if (name == "s_movk_i32") return cpu.write(amd_destination(line, 32), short_constant(line));
  if (run_on_lane_bits(cpu, line, *glue, width)) return;
  std::array<Bits, 3> sources;
  for (std::size_t at = 0; at < glue->source_count; ++at)
    sources.at(at) = cpu.read(amd_source(line, at + 1, width));
  const Bits value = low(glue->compute(sources), width);
  cpu.write(amd_destination(line, width), value);
  if (glue->sets_scc && name[0] == 's') cpu.set_flag("scc", ~is_zero(value));
}

}  // namespace bitoracle::assembly
