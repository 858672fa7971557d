// Profiles: whose word counts when deciding that a bit is defined.
#pragma once

#include <bitoracle/needs_cxx20.hpp>

#include <array>
#include <string_view>

namespace bitoracle {

enum class Family { ptx, x86, cuda, opencl };

enum class Profile { portable, ptx_manual, nvidia, amd_zen3, intel_skylake, x86_no_lzcnt };

struct ProfileInfo {
  Profile profile;
  std::string_view name;
  std::string_view meaning;
};

inline constexpr std::array<ProfileInfo, 6> profiles{{
    {Profile::portable, "portable",
     "the manuals define it, and no vendor's own chip or toolchain is known to differ"},
    {Profile::ptx_manual, "ptx-manual",
     "the PTX manual's pseudocode gives it, within the stated preconditions"},
    {Profile::nvidia, "nvidia", "portable defines it, or NVIDIA's toolchain was seen to give it"},
    {Profile::amd_zen3, "amd-zen3", "portable defines it, or AMD Zen 3 was seen to give it"},
    {Profile::intel_skylake, "intel-skylake",
     "portable defines it, or Skylake-class cores were seen to give it"},
    {Profile::x86_no_lzcnt, "x86-no-lzcnt",
     "portable defines it on a CPU without LZCNT and BMI1: lzcnt runs as bsr, tzcnt as bsf"},
}};

constexpr std::string_view name_of(Profile profile) {
  return profiles.at(static_cast<unsigned>(profile)).name;
}

// False where the profile leaves the whole family as `portable` has it.
constexpr bool refines(Profile profile, Family family) {
  if (profile == Profile::portable) return false;
  const bool for_ptx = profile == Profile::ptx_manual || profile == Profile::nvidia;
  return family == (for_ptx ? Family::ptx : Family::x86);
}

}  // namespace bitoracle
