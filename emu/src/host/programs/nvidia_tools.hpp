// ptxas and nvdisasm, from PATH. All of these throw InputError.
#pragma once

#include <string>
#include <vector>

#include "program/sass/kernel.hpp"

namespace bitoracle {

// The number in a target's name, such as 90 for sm_90a. Only targets whose SASS is modelled pass.
unsigned sm_of_target(std::string_view target);

std::string ptxas_version();  // "13.0.88"
void require_nvdisasm();
bool ptxas_knows(const std::string& target);

std::string disassemble_cubin(const std::string& path);

// With one further option for ptxas.
std::string sass_of_ptx(std::string_view ptx, const std::string& target, const std::string& option);

// The kernel of that name from each module. One run of nvdisasm, which is slow to start, reads
// many.
std::vector<sass::Kernel> compile_kernels(std::span<const std::string> modules,
                                          std::string_view entry, const std::string& target,
                                          bool optimise);

}  // namespace bitoracle
