include(core_sources.cmake)
file(GLOB_RECURSE host_sources CONFIGURE_DEPENDS src/host/*.cpp)
list(FILTER host_sources EXCLUDE REGEX "/c_api\\.cpp$")

# The linker takes the first copy of an inline function, so the narrowest path comes first.
set(kernels src/core/batch/kernels)
add_library(bitoracle_core OBJECT ${core_sources} recordings.cpp ${kernels}_portable.cpp ${kernels}_avx2.cpp ${kernels}_avx512.cpp)
add_library(bitoracle_cold OBJECT ${cold_sources})
target_compile_options(bitoracle_cold PRIVATE $<$<CONFIG:Release>:-O1>)
# Their libraries are compiled in, so that neither the command nor a user needs them installed.
foreach(part bitoracle_core bitoracle_cold)
  target_include_directories(${part} PRIVATE include src/core)
  target_link_libraries(${part} PRIVATE bitoracle::isa fmt::fmt-header-only nlohmann_json::nlohmann_json)
  # Its releases and its main branch spell the variable differently.
  target_include_directories(${part} SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIRS} ${RapidJSON_INCLUDE_DIRS})
endforeach()

add_library(bitoracle_emu STATIC ${host_sources} $<TARGET_OBJECTS:bitoracle_core> $<TARGET_OBJECTS:bitoracle_cold>)
add_library(bitoracle::emu ALIAS bitoracle_emu)
set_target_properties(bitoracle_core bitoracle_cold bitoracle_emu PROPERTIES POSITION_INDEPENDENT_CODE ON)
set_target_properties(bitoracle_emu PROPERTIES EXPORT_NAME emu)
target_include_directories(bitoracle_emu PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src/core src/host)
# Threads::Threads cannot be found from a project whose only language is CUDA.
target_link_libraries(bitoracle_emu
  PUBLIC bitoracle::isa
  PRIVATE $<BUILD_INTERFACE:fmt::fmt-header-only> pthread ${CMAKE_DL_LIBS})

# Loops over columns are vectorised only from -O3 on, and a parser is inlined only in a small unit.
set_source_files_properties(src/core/cases/cases.cpp src/core/text/parse_case_line.cpp
  src/core/vectors/json_parser.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
# What grows with the table compiles beside the rest, and a test reads the kernels' disassembly.
set_source_files_properties(src/core/table.cpp recordings.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
foreach(path portable avx2 avx512)
  set_source_files_properties(${kernels}_${path}.cpp PROPERTIES COMPILE_OPTIONS "-ftree-vectorize;${${path}_option}")
endforeach()

add_library(bitoracle_c SHARED src/host/c_api/c_api.cpp)
add_library(bitoracle::c ALIAS bitoracle_c)
# The soname follows the package's version rule: a minor version may break the interface.
set_target_properties(bitoracle_c PROPERTIES EXPORT_NAME c OUTPUT_NAME bitoracle
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_include_directories(bitoracle_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(bitoracle_c PRIVATE bitoracle::emu)
target_link_options(bitoracle_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/src/host/c_api/exports.map)

if(NOT BITORACLE_INSTALL)
  set_target_properties(bitoracle_core bitoracle_cold bitoracle_emu bitoracle_c PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
