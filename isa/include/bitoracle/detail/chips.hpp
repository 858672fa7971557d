// The chips' table. Where a manual is silent, a profile picks among the behaviours that the
// instructions' headers name. A point that it leaves out stays undefined.
#pragma once

#include <bitoracle/detail/needs_cxx20.hpp>

#include <array>
#include <string_view>

namespace bitoracle {

// The C API passes these as numbers, so a new one goes last.
enum class Profile {
  portable,
  ptx_manual,
  nvidia,
  amd_zen3,
  intel_skylake,
  x86_no_lzcnt,
  amd_zen5
};

struct ProfileInfo {
  Profile profile;
  std::string_view name;
  std::string_view family;
  std::string_view meaning;
  std::string_view behaviours;  // parted by blanks, as `verify` prints them
  // Whether they also hold with immediates and in memory.
  bool in_all_encodings = false;
  bool is_measured = true;  // false where it follows from the manuals alone
};

inline constexpr auto profiles = std::to_array<ProfileInfo>({
    {Profile::portable, "portable", "",
     "the manuals define it, and no vendor's own chip or toolchain is known to differ", "", true,
     false},
    {Profile::ptx_manual, "ptx-manual", "ptx",
     "the PTX manual's pseudocode gives it, within the stated preconditions",
     "wide-field=low-byte fns-int-min=miss", true, false},
    {Profile::nvidia, "nvidia", "ptx",
     "portable defines it, or NVIDIA's compiler and an H100 were seen to give it",
     "wide-field=all-bits fns-base=miss fns-int-min=zero"},
    {Profile::amd_zen3, "amd-zen3", "x86", "portable defines it, or AMD Zen 3 was seen to give it",
     "scan-flags=kept scan-upper-half=kept zero-count-flags=overflow-kept bswap-16=cleared "
     "bextr-flags=adjust-set bmi-flags=parity rotate-overflow=last-step "
     "double-shift-overflow=last-step double-shift-adjust=set double-shift-16=source-again "
     "bit-test-flags=kept shift-overflow=last-step shift-adjust=set shift-carry=last-out "
     "carry-rotate-overflow=last-step",
     true},
    {Profile::amd_zen5, "amd-zen5", "x86", "portable defines it, or AMD Zen 5 was seen to give it",
     "scan-flags=parity scan-upper-half=kept zero-count-flags=overflow-kept bswap-16=cleared "
     "bextr-flags=adjust-set bmi-flags=parity rotate-overflow=last-step "
     "double-shift-overflow=last-step double-shift-adjust=set double-shift-16=source-again "
     "bit-test-flags=kept shift-overflow=last-step shift-adjust=set shift-carry=last-out "
     "carry-rotate-overflow=last-step",
     true},
    {Profile::intel_skylake, "intel-skylake", "x86",
     "portable defines it, or Skylake-class cores were seen to give it",
     "scan-flags=parity bswap-16=cleared rotate-overflow=first-step "
     "double-shift-overflow=first-step double-shift-adjust=cleared double-shift-16=destination "
     "bit-test-flags=kept shift-overflow=first-step shift-adjust=cleared shift-carry=last-out "
     "carry-rotate-overflow=first-step"},
    {Profile::x86_no_lzcnt, "x86-no-lzcnt", "x86",
     "portable defines it on a CPU without LZCNT and BMI1: lzcnt runs as bsr, tzcnt as bsf",
     "zero-count=bit-scan", true, false},
});

}  // namespace bitoracle
