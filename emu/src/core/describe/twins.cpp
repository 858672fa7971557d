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
      {"Keep the low bits", "",
       {"szext.clamp.u32(x, len)", "szext.wrap.u32(x, len)", "bzhi.32(x, len)", "sass.sgxt.u32(x, len)", "amd.v_bfe_u32(x, 0, len)", "a64.ubfx.32(x, 0, len)"}},
      {"Make a mask", "`len` ones from bit `pos` on.",
       {"bmsk.clamp.b32(pos, len)", "bmsk.wrap.b32(pos, len)", "sass.bmsk(pos, len)", "sass.bmsk.w(pos, len)", "amd.v_bfm_b32(len, pos)"}},
      {"Count set bits", "AMD adds its second operand.",
       {"popc.b32(x)", "popcnt.32(x)", "cl.popcount.u32(x)", "sass.popc(x)", "amd.v_bcnt_u32_b32(x, 0)", "rv64.cpopw(x)"}},
      {"Count leading zeros", "",
       {"clz.b32(x)", "bfind.shiftamt.u32(x)", "lzcnt.32(x)", "cl.clz.u32(x)", "sass.flo.u32.sh(x)", "amd.v_ffbh_u32(x)", "a64.clz.32(x)", "rv64.clzw(x)"}},
      {"Count leading copies of the sign", "",
       {"bfind.shiftamt.s32(x)", "sass.flo.sh(x)", "amd.v_ffbh_i32(x)", "a64.cls.32(x)"}, {{"x", 0xffffffff}}},
      {"Scan for the highest set bit", "`y` is the old destination of `bsr`.",
       {"bfind.u32(x)", "fns.b32(x, 31, 0xffffffff)", "bsr.32(x, y)", "sass.flo.u32(x)"}},
      {"Scan for the lowest set bit", "`y` is the old destination of `bsf`.",
       {"fns.b32(x, 0, 1)", "tzcnt.32(x)", "bsf.32(x, y)", "cuda.ffs(x)", "cl.ctz.u32(x)", "amd.v_ffbl_b32(x)", "a64.clz.32(a64.rbit.32(x))", "rv64.ctzw(x)"}},
      {"Permute bytes", "Byte `n` of `y:x` goes to byte 0, and the others are byte 0 of `x`. `prmt` and `__byte_perm` have a nibble for each byte, and the others a byte.",
       {"prmt.b32(x, y, n)", "cuda.byte_perm(x, y, n)", "sass.prmt(x, n, y)", "amd.v_perm_b32(y, x, n)", "(uint32_t)rv64.xperm8(rv64.pack(x, y), n)"}},
      {"Reverse bytes", "",
       {"prmt.b32(x, 0, 0x0123)", "bswap.32(x)", "amd.v_perm_b32(0, x, 0x00010203)", "a64.rev.32(x)", "(uint32_t)rv64.rev8(x)"}},
      {"Reverse bits", "RISC-V reverses them only within each byte.",
       {"brev.b32(x)", "sass.brev(x)", "amd.v_bfrev_b32(x)", "a64.rbit.32(x)", "(uint32_t)rv64.brev8(x)"}},
      {"Rotate left", "",
       {"shf.l.wrap.b32(x, x, n)", "rol.32(x, n)", "cl.rotate.u32(x, n)", "sass.shf.l.w.u32.hi(x, n, x)", "rv64.rolw(x, n)"}, {{"n", 36}}},
      {"Rotate right", "",
       {"shf.r.wrap.b32(x, x, n)", "ror.32(x, n)", "rorx.32(x, n)", "sass.shf.r.w.u32(x, n, x)", "amd.v_alignbit_b32(x, x, n)", "a64.ror.32(x, n)", "rv64.rorw(x, n)", "rv64.roriw(x, n)"}},
      {"Funnel shift to the right", "`y:x` moves right by `n`, and the low word is kept.",
       {"shf.r.wrap.b32(x, y, n)", "shf.r.clamp.b32(x, y, n)", "shrd.32(x, y, n)", "sass.shf.r.w.u32(x, n, y)", "amd.v_alignbit_b32(y, x, n)", "a64.extr.32(y, x, n)"}},
      {"Funnel shift to the left", "`y:x` moves left by `n`, and the high word is kept.",
       {"shf.l.wrap.b32(x, y, n)", "shf.l.clamp.b32(x, y, n)", "shld.32(y, x, n)", "sass.shf.l.w.u32.hi(x, n, y)"}},
      {"Shift left", "",
       {"shl.b32(x, n)", "shl.32(x, n)", "sass.shf.l.u32(x, n, 0)", "amd.v_lshlrev_b32(n, x)", "amd.s_lshl_b32(x, n)", "a64.lsl.32(x, n)", "rv64.sllw(x, n)", "rv64.slliw(x, n)"}},
      {"Shift right", "",
       {"shr.u32(x, n)", "shr.32(x, n)", "sass.shf.r.u32.hi(0, n, x)", "amd.v_lshrrev_b32(n, x)", "amd.s_lshr_b32(x, n)", "a64.lsr.32(x, n)", "rv64.srlw(x, n)", "rv64.srliw(x, n)"}},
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
