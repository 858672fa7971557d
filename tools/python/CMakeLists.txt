bitoracle_find_or_name("version 3.10 or later with its headers: python3-dev (Debian, Ubuntu)"
  Python 3.10 COMPONENTS Interpreter Development.Module)
if(NOT Python_FOUND)
  return()
endif()
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
bitoracle_find_or_name("it with: ${Python_EXECUTABLE} -m pip install 'nanobind<3'" nanobind CONFIG)
if(NOT nanobind_FOUND)
  return()
endif()

# nanobind's own sources are not ours to warn about or to lint.
set_directory_properties(PROPERTIES COMPILE_OPTIONS "")
nanobind_add_module(_native NB_SUPPRESS_WARNINGS NOMINSIZE eval.cpp native.cpp programs.cpp text.cpp vectors.cpp)
set_target_properties(nanobind-static PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(_native PRIVATE bitoracle::emu)
target_compile_definitions(_native PRIVATE BITORACLE_VERSION="${PROJECT_VERSION}")
# As in a wheel: nanobind's assertions would be a tenth of a short call.
target_compile_definitions(nanobind-static PUBLIC $<$<CONFIG:Release>:NDEBUG>)
# Exported, emu's and fmt's symbols could be mixed up with other copies in the same process.
target_link_options(_native PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

if(SKBUILD)
  install(TARGETS _native DESTINATION bitoracle)
  install(TARGETS bitoracle DESTINATION ${SKBUILD_SCRIPTS_DIR})
else()
  # An importable package in the build tree, for the tests.
  set_target_properties(_native PROPERTIES LIBRARY_OUTPUT_DIRECTORY bitoracle)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} bitoracle/*.py)
  foreach(source ${sources})
    configure_file(${source} ${source} COPYONLY)
  endforeach()
endif()
