// Holds our declarations of the OpenCL API against CL/cl.h. Compiling it is the test.
#include "backends/opencl/opencl_api.hpp"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <CL/cl_ext.h>

#include "support/same_abi.hpp"

namespace opencl = bitoracle::opencl;

template <>
struct support::Ours<cl_platform_id> : std::type_identity<opencl::Platform> {};
template <>
struct support::Ours<cl_device_id> : std::type_identity<opencl::Device> {};
template <>
struct support::Ours<cl_context> : std::type_identity<opencl::Context> {};
template <>
struct support::Ours<cl_command_queue> : std::type_identity<opencl::Queue> {};
template <>
struct support::Ours<cl_mem> : std::type_identity<opencl::Buffer> {};
template <>
struct support::Ours<cl_program> : std::type_identity<opencl::Program> {};
template <>
struct support::Ours<cl_kernel> : std::type_identity<opencl::Kernel> {};
template <>
struct support::Ours<cl_event> : std::type_identity<opencl::Event> {};

namespace bitoracle::opencl {

static_assert(success == CL_SUCCESS);
static_assert(device_not_found == CL_DEVICE_NOT_FOUND);
static_assert(platform_not_found == CL_PLATFORM_NOT_FOUND_KHR);
static_assert(blocking == CL_TRUE);
static_assert(all_device_types == CL_DEVICE_TYPE_ALL);
static_assert(read_write == CL_MEM_READ_WRITE);
static_assert(platform_name == CL_PLATFORM_NAME);
static_assert(device_is_little_endian == CL_DEVICE_ENDIAN_LITTLE);
static_assert(device_has_compiler == CL_DEVICE_COMPILER_AVAILABLE);
static_assert(device_name == CL_DEVICE_NAME);
static_assert(driver_version == CL_DRIVER_VERSION);
static_assert(device_profile == CL_DEVICE_PROFILE);
static_assert(device_version == CL_DEVICE_VERSION);
static_assert(device_extensions == CL_DEVICE_EXTENSIONS);
static_assert(device_c_version == CL_DEVICE_OPENCL_C_VERSION);
static_assert(build_log == CL_PROGRAM_BUILD_LOG);

// NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are parts of a type
#define SAME_CALL(name, Result, parameters) \
  static_assert(support::same_abi<Result parameters, decltype(name)>);
BITORACLE_OPENCL_CALLS(SAME_CALL)

}  // namespace bitoracle::opencl
