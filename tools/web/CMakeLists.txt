# The core as WebAssembly. tools/web/build runs this under Emscripten.
cmake_minimum_required(VERSION 3.22)
project(bitoracle_web LANGUAGES CXX)
include(../../emu/core_sources.cmake)
file(GLOB web_sources CONFIGURE_DEPENDS ${emu}/src/web/*.cpp)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
add_compile_options(-Oz -flto -fwasm-exceptions -DNDEBUG -DFMT_HEADER_ONLY)
# Otherwise fmt brings in the library of locales.
add_compile_definitions("FMT_STATIC_THOUSANDS_SEPARATOR=','")
include_directories(${emu}/../isa/include ${emu}/include ${emu}/src/core)
include_directories(SYSTEM ${LIBRARY_HEADERS})

add_library(warm STATIC ${core_sources} recordings.cpp)
add_library(cold STATIC ${cold_sources})
add_executable(core ${web_sources})
set_source_files_properties(${emu}/src/core/table.cpp ${emu}/src/core/text/parse_case_line.cpp
  ${emu}/src/core/vectors/json_parser.cpp ${emu}/src/core/cases/cases.cpp recordings.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(core PRIVATE warm cold)
# Above -O1 it needs a newer Binaryen than conda-forge has, so tools/web/build runs wasm-opt itself.
target_link_options(core PRIVATE -O1 -flto -sASSERTIONS=0 -fwasm-exceptions --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker -sFILESYSTEM=0
  -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB -Wl,--stack-first,--strip-all
  -sEXPORTED_FUNCTIONS=_bitoracle_ask,_free -sEXPORTED_RUNTIME_METHODS=stringToNewUTF8,UTF8ToString)
