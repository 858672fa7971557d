# The core turns text into text or values. It has no files, threads or signals: those are a host's.
# This sets core_sources, without the batch paths, and cold_sources, and makes recordings.cpp.
set(emu ${CMAKE_CURRENT_LIST_DIR})
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS ${emu}/src/core/*.cpp)
list(FILTER core_sources EXCLUDE REGEX "/kernels_[a-z0-9]+\\.cpp$")

# Readers of programs and writers of reports are long, and take little of a run's time.
set(cold_sources ${core_sources})
list(FILTER cold_sources INCLUDE REGEX "/src/core/(program|explain|describe|faults|json|solve|verify)/")
list(FILTER cold_sources EXCLUDE REGEX "/(examiner|kinds)\\.cpp$")
list(REMOVE_ITEM core_sources ${cold_sources})

set(recorded ${emu}/../tests/recordings)
file(GLOB recordings CONFIGURE_DEPENDS ${recorded}/*.cases ${recorded}/proofs.txt ${recorded}/lowerings.txt)
add_custom_command(OUTPUT recordings.cpp DEPENDS ${emu}/digest_recordings.cmake ${recordings} VERBATIM
  COMMAND ${CMAKE_COMMAND} "-DRECORDINGS=${recordings}" -DOUTPUT=recordings.cpp -P ${emu}/digest_recordings.cmake)
