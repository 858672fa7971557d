file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/c_api\\.cpp$")
add_library(bitoracle_emu STATIC ${sources})
add_library(bitoracle::emu ALIAS bitoracle_emu)
set_target_properties(bitoracle_emu PROPERTIES EXPORT_NAME emu POSITION_INDEPENDENT_CODE ON)
target_include_directories(bitoracle_emu PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
# fmt is compiled in, so that neither the command nor a user of the library needs it installed.
# Threads::Threads cannot be found from a project whose only language is CUDA.
target_link_libraries(bitoracle_emu
  PUBLIC bitoracle::isa
  PRIVATE $<BUILD_INTERFACE:fmt::fmt-header-only> pthread ${CMAKE_DL_LIBS})

# Loops over columns are vectorised only from -O3 on.
set_source_files_properties(src/batch/batch.cpp src/cases/cases.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
# A test reads this object's disassembly.
set_source_files_properties(src/batch/kernels_portable.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(src/batch/kernels_avx2.cpp PROPERTIES COMPILE_OPTIONS "${avx2_option}")

add_library(bitoracle_c SHARED src/c_api/c_api.cpp)
add_library(bitoracle::c ALIAS bitoracle_c)
# The soname follows the package's version rule: a minor version may break the interface.
set_target_properties(bitoracle_c PROPERTIES EXPORT_NAME c OUTPUT_NAME bitoracle
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_include_directories(bitoracle_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(bitoracle_c PRIVATE bitoracle::emu)
target_link_options(bitoracle_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/src/c_api/exports.map)

if(NOT BITORACLE_INSTALL)
  set_target_properties(bitoracle_emu bitoracle_c PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
