# Writes OUTPUT, a C++ file with what the evidence needs of each file in RECORDINGS. This is a script
# and no program, so that a cross build can run it.
set(rows "")
foreach(path IN LISTS RECORDINGS)
  file(READ ${path} content)
  string(REGEX REPLACE "\n[^#\n][^\n]*" "" comments "\n${content}")
  string(REGEX REPLACE "\n# (source|profile|partial|checked|fault|proved|lowered|limit):" "\n@\\1:" comments "${comments}")
  string(REGEX REPLACE "\n#[^\n]*" "" comments "${comments}")
  string(REPLACE "\n@" "\n# " comments "${comments}\n")

  string(REGEX MATCHALL "\n[^# \r\n]+" names "\n${content}")
  string(REPLACE "\n" "" names "${names}")
  set(form "")
  foreach(name IN LISTS names ITEMS "the end")
    if("${name}" STREQUAL "${form}")
      math(EXPR count "${count} + 1")
      continue()
    elseif(NOT "${form}" STREQUAL "")
      string(APPEND comments "# lines: ${form} count=${count}\n")
    endif()
    set(form ${name})
    set(count 1)
  endforeach()
  get_filename_component(file ${path} NAME)
  string(APPEND rows "      RecordingDigest{R\"name(${file})name\", R\"digest(${comments})digest\"},\n")
endforeach()

list(LENGTH RECORDINGS size)
file(WRITE ${OUTPUT} "#include <array>

#include \"describe/recordings.hpp\"

std::span<const bitoracle::RecordingDigest> bitoracle::recording_digests() {
  static constexpr std::array<RecordingDigest, ${size}> digests{
${rows}  };
  return digests;
}
")
