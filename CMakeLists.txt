cmake_minimum_required(VERSION 3.22)
include(isa/cmake/version.cmake)
project(bitoracle VERSION ${BITORACLE_VERSION} LANGUAGES CXX)

option(BITORACLE_BUILD_TOOLS "Build the command, which needs CLI11" ${PROJECT_IS_TOP_LEVEL})
option(BITORACLE_BUILD_PYTHON "Build the Python package, which needs nanobind" OFF)
option(BITORACLE_BUILD_TESTS "Build the tests and examples, which need Catch2 and RapidCheck" OFF)
option(BITORACLE_STATIC_RUNTIME "Link the C++ run time into programs, to carry them to other machines" OFF)
option(BITORACLE_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})

include(GNUInstallDirs)
include(cmake/find_or_name.cmake)
set(CMAKE_CXX_EXTENSIONS OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  add_compile_options("$<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Wall;-Wextra;-Wpedantic;-Wconversion;-Wshadow>")
  # g++ 12 raises this falsely inside std::string's operator+.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
  # It collects its own garbage less often, which saves a tenth of its time on these large units.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=524288>)
  if(BITORACLE_STATIC_RUNTIME)
    # Dropping unused parts also drops their need for a recent C library.
    add_link_options(-static-libstdc++ LINKER:--gc-sections)
  endif()
endif()

set(avx2_option "")
set(avx512_option "")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  # Under other tunings, g++ 12 builds each constant anew in a loop, through an integer register.
  set(avx2_option -mavx2 $<$<CXX_COMPILER_ID:GNU>:-mtune=amdfam10>)
  # g++ 12 warns falsely inside its own AVX-512 intrinsics.
  set(avx512_option -mavx512f -mavx512bw -mavx512dq -mavx512vl
    $<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized> $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
endif()

add_subdirectory(isa)

# A project that only wants the headers must need no library.
if(BITORACLE_BUILD_TOOLS OR BITORACLE_BUILD_PYTHON OR BITORACLE_BUILD_TESTS)
  bitoracle_find_or_name("libfmt-dev (Debian, Ubuntu)" fmt)
  bitoracle_find_or_name("nlohmann-json3-dev (Debian, Ubuntu)" nlohmann_json)
  bitoracle_find_or_name("rapidjson-dev (Debian, Ubuntu)" RapidJSON)
else()
  find_package(fmt QUIET)
  find_package(nlohmann_json QUIET)
  find_package(RapidJSON QUIET)
endif()
if(fmt_FOUND AND nlohmann_json_FOUND AND RapidJSON_FOUND)
  add_subdirectory(emu)
else()
  message(STATUS "bitoracle: there is only bitoracle::isa; the rest needs fmt, nlohmann-json and RapidJSON"
                 " (Debian, Ubuntu: libfmt-dev nlohmann-json3-dev rapidjson-dev)")
endif()

if(BITORACLE_BUILD_TOOLS)
  add_subdirectory(tools)
endif()
if(BITORACLE_BUILD_PYTHON)
  add_subdirectory(tools/python)
endif()
if(BITORACLE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(tools/benchmark)
  add_subdirectory(tools/reference)
  add_subdirectory(docs/examples)
endif()

if(BITORACLE_INSTALL)
  include(cmake/install.cmake)
endif()
