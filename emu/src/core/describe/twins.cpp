#include <bitoracle/twins.hpp>

#include <fmt/core.h>

namespace bitoracle {

const std::vector<Operation>& operations() {
  // clang-format off
  static const std::vector<Operation> all{
      {"Extract a field", "`len` bits of `x` from bit `pos` on. RISC-V has no such instruction.",
       {"bfe.u32(x, pos, len)", "bextr.32(x, pos | len << 8)", "amd.v_bfe_u32(x, pos, len)", "amd.s_bfe_u32(x, pos | len << 16)", "a64.ubfx.32(x, pos, len)"}},
      {"Extract a field with its sign", "",
       {"bfe.s32(x, pos, len)", "amd.v_bfe_i32(x, pos, len)", "amd.s_bfe_i32(x, pos | len << 16)", "a64.sbfx.32(x, pos, len)"}, {{"pos", 28}}},
      {"Insert a field", "The low `len` bits of `x` go into `y` at bit `pos`. AMD and SASS take three instructions. For Arm, `y` is the destination.",
       {"bfi.b32(x, y, pos, len)", "sass.lop3.lut(sass.bmsk(pos, len), shl.b32(x, pos), y, 0xca)", "amd.v_bfi_b32(amd.v_bfm_b32(len, pos), amd.v_lshlrev_b32(pos, x), y)", "a64.bfi.32(x, pos, len, y)"}},
      {"Count set bits", "AMD adds its second operand.",
       {"popc.b32(x)", "popcnt.32(x)", "cl.popcount.u32(x)", "sass.popc(x)", "amd.v_bcnt_u32_b32(x, 0)", "rv64.cpopw(x)"}},
      {"Count leading zeros", "",
       {"clz.b32(x)", "bfind.shiftamt.u32(x)", "lzcnt.32(x)", "cl.clz.u32(x)", "sass.flo.u32.sh(x)", "amd.v_ffbh_u32(x)", "a64.clz.32(x)", "rv64.clzw(x)"}},
      {"Count leading copies of the sign", "",
       {"bfind.shiftamt.s32(x)", "sass.flo.sh(x)", "amd.v_ffbh_i32(x)", "a64.cls.32(x)"}, {{"x", 0xffffffff}}},
      {"Scan for the lowest set bit", "`y` is the old destination of `bsf`.",
       {"fns.b32(x, 0, 1)", "tzcnt.32(x)", "bsf.32(x, y)", "cuda.ffs(x)", "cl.ctz.u32(x)", "amd.v_ffbl_b32(x)", "a64.clz.32(a64.rbit.32(x))", "rv64.ctzw(x)"}},
      {"Permute bytes", "Byte `n` of `y:x` goes to byte 0, and the others are byte 0 of `x`. `prmt` and `__byte_perm` have a nibble for each byte, and the others a byte.",
       {"prmt.b32(x, y, n)", "cuda.byte_perm(x, y, n)", "sass.prmt(x, n, y)", "amd.v_perm_b32(y, x, n)", "(uint32_t)rv64.xperm8(rv64.pack(x, y), n)"}},
      {"Reverse bytes", "",
       {"prmt.b32(x, 0, 0x0123)", "bswap.32(x)", "amd.v_perm_b32(0, x, 0x00010203)", "a64.rev.32(x)", "(uint32_t)rv64.rev8(x)"}},
      {"Funnel shift", "`y:x` moves right by `n`, and the low word is kept.",
       {"shf.r.wrap.b32(x, y, n)", "shf.r.clamp.b32(x, y, n)", "shrd.32(x, y, n)", "sass.shf.r.w.u32(x, n, y)", "amd.v_alignbit_b32(y, x, n)", "a64.extr.32(y, x, n)"}},
      {"Shift left", "",
       {"shl.b32(x, n)", "shl.32(x, n)", "sass.shf.l.u32(x, n, 0)", "amd.v_lshlrev_b32(n, x)", "amd.s_lshl_b32(x, n)", "a64.lsl.32(x, n)", "rv64.sllw(x, n)", "rv64.slliw(x, n)"}},
      {"Shift right with the sign", "",
       {"shr.s32(x, n)", "sar.32(x, n)", "sass.shf.r.s32.hi(0, n, x)", "amd.v_ashrrev_i32(n, x)", "a64.asr.32(x, n)", "rv64.sraw(x, n)"}},
      {"And with an inverse", "The same operands in the same order, to show which one is inverted.",
       {"andn.32(x, y)", "a64.bic.32(x, y)", "(uint32_t)rv64.andn(x, y)"}},
  };
  // clang-format on
  return all;
}

const Instruction& Twin::instruction() const {
  const std::string_view call =
      spelling.substr(spelling.starts_with('(') ? spelling.find(')') + 1 : 0);
  return find_instruction(call.substr(0, call.find('(')));
}

std::string Twin::program() const { return fmt::format("(uint32_t)({})", spelling); }

std::string twin_result(const Evaluation& evaluation) {
  const Step& result = evaluation.result;
  if (result.defined == ones(32))
    return result.value < 64 ? std::to_string(result.value) : fmt::format("{:#x}", result.value);
  return evaluation.causes.at(0).find("cannot be encoded") == std::string::npos ? "undefined"
                                                                                : "refused";
}

}  // namespace bitoracle
