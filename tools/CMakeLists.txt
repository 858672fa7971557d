bitoracle_find_or_name("libcli11-dev (Debian, Ubuntu)" CLI11)
bitoracle_find_or_name("nlohmann-json3-dev (Debian, Ubuntu)" nlohmann_json)

add_library(bitoracle_describe OBJECT cli/describe.cpp)
target_link_libraries(bitoracle_describe PUBLIC bitoracle::emu fmt::fmt-header-only)
target_include_directories(bitoracle_describe PUBLIC cli ${PROJECT_SOURCE_DIR}/emu/src)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS cli/*.cpp)
list(FILTER sources EXCLUDE REGEX "/describe\\.cpp$")
add_executable(bitoracle ${sources})
target_link_libraries(bitoracle PRIVATE bitoracle_describe CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(bitoracle PRIVATE BITORACLE_VERSION="${PROJECT_VERSION}")
include(cli/shell/generate.cmake)
