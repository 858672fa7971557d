cmake_minimum_required(VERSION 3.22)
project(bitoracle VERSION 0.1.0 LANGUAGES CXX)


option(BITORACLE_BUILD_TOOLS "Build the command, which needs CLI11 and nlohmann-json" ${PROJECT_IS_TOP_LEVEL})
option(BITORACLE_BUILD_PYTHON "Build the Python package, which needs nanobind" OFF)
option(BITORACLE_BUILD_TESTS "Build the tests and examples, which need Catch2 and RapidCheck" OFF)
option(BITORACLE_STATIC_RUNTIME "Link the C++ run time into programs, to carry them to other machines" OFF)
option(BITORACLE_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})

include(GNUInstallDirs)
include(cmake/bitoracle-cxx20.cmake)
set(CMAKE_CXX_EXTENSIONS OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow)
  # g++ 12 raises this falsely inside std::string's operator+.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
  if(BITORACLE_STATIC_RUNTIME)
    # Dropping unused parts also drops their need for a recent C library.
    add_link_options(-static-libstdc++ LINKER:--gc-sections)
  endif()
endif()

set(avx2_option "")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  set(avx2_option -mavx2)
endif()

add_subdirectory(isa)

# A project that only wants the headers must not need fmt.
if(PROJECT_IS_TOP_LEVEL OR BITORACLE_BUILD_TOOLS)
  find_package(fmt REQUIRED)
else()
  find_package(fmt QUIET)
endif()
if(fmt_FOUND)
  add_subdirectory(emu)
else()
  message(STATUS "bitoracle: fmt is not installed, so there is only bitoracle::isa")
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
