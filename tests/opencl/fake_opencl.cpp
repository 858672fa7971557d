// A libOpenCL.so.1 that makes a real device pose as a lesser one. It is linked against the real
// loader, where dlsym finds the calls that are not here.
//   FAKE_PLATFORMS   a letter for each platform: g is good, and x fails to list its devices
//   FAKE_VERSION     the device's version of OpenCL, such as 1.0
//   FAKE_EXTENSIONS  makes it an embedded device with these extensions
//   FAKE_LACKS       compiler or little-endian
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>

#include <cstdlib>
#include <cstring>
#include <string>

#define REAL(call) reinterpret_cast<decltype(&(call))>(::dlsym(RTLD_NEXT, #call))

namespace {

std::string setting(const char* name, const char* otherwise = "") {
  const char* value = std::getenv(name);
  return value != nullptr ? value : otherwise;
}

bool is_embedded() { return std::getenv("FAKE_EXTENSIONS") != nullptr; }

cl_platform_id faulty_platform() {
  static int unique = 0;
  return reinterpret_cast<cl_platform_id>(&unique);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the header's names are long

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
  const std::string letters = setting("FAKE_PLATFORMS", "g");
  if (count != nullptr) *count = static_cast<cl_uint>(letters.size());
  for (cl_uint i = 0; i < room; ++i) {
    platforms[i] = faulty_platform();
    if (letters.at(i) == 'g') REAL(clGetPlatformIDs)(1, &platforms[i], nullptr);
  }
  return CL_SUCCESS;
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room,
                      cl_device_id* devices, cl_uint* count) {
  if (platform == faulty_platform()) return CL_OUT_OF_HOST_MEMORY;
  const cl_int status = REAL(clGetDeviceIDs)(platform, type, room, devices, count);
  if (count != nullptr) *count = 1;
  return status;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t room, void* value,
                       size_t* size) {
  const auto answer = [&](const void* bytes, size_t length) {
    if (size != nullptr) *size = length;
    if (value == nullptr) return CL_SUCCESS;
    if (room < length) return CL_INVALID_VALUE;
    std::memcpy(value, bytes, length);
    return CL_SUCCESS;
  };
  const auto text = [&](const std::string& words) {
    return answer(words.c_str(), words.size() + 1);
  };
  const auto has = [&](const char* feature) {
    const cl_bool flag = setting("FAKE_LACKS") == feature ? CL_FALSE : CL_TRUE;
    return answer(&flag, sizeof flag);
  };
  const std::string version = setting("FAKE_VERSION", "3.0");
  switch (what) {
    case CL_DEVICE_VERSION:
      return text("OpenCL " + version + " fake");
    case CL_DEVICE_OPENCL_C_VERSION:
      if (version == "1.0") return CL_INVALID_VALUE;
      return text("OpenCL C " + (version == "3.0" ? "1.2" : version) + " fake");
    case CL_DEVICE_PROFILE:
      return text(is_embedded() ? "EMBEDDED_PROFILE" : "FULL_PROFILE");
    case CL_DEVICE_EXTENSIONS:
      return text(setting("FAKE_EXTENSIONS"));
    case CL_DEVICE_COMPILER_AVAILABLE:
      return has("compiler");
    case CL_DEVICE_ENDIAN_LITTLE:
      return has("little-endian");
    default:
      return REAL(clGetDeviceInfo)(device, what, room, value, size);
  }
}

// The real compiler has ulong, so a source that the lesser one would refuse is swapped for an
// error.
cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** sources,
                                     const size_t* lengths, cl_int* status) {
  const bool has_long =
      !is_embedded() || setting("FAKE_EXTENSIONS").find("cles_khr_int64") != std::string::npos;
  const char* error = "#error this device has no 64-bit integers";
  if (!has_long && std::strstr(sources[0], "long") != nullptr) sources = &error;
  return REAL(clCreateProgramWithSource)(context, count, sources, lengths, status);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
