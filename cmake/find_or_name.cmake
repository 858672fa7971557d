# find_package, with an error that says what to install. Configuring goes on, so that one run names
# everything that is missing.
macro(bitoracle_find_or_name to_install package)
  find_package(${package} ${ARGN} QUIET)
  if(NOT ${package}_FOUND)
    message(SEND_ERROR "bitoracle needs ${package}. Install ${to_install}.")
  endif()
endmacro()
