include(CMakePackageConfigHelpers)

# CMAKE_INSTALL_DOCDIR would be named after the parent of a subproject.
set(doc_dir ${CMAKE_INSTALL_DATAROOTDIR}/doc/bitoracle)
install(FILES LICENSE DESTINATION ${doc_dir})

foreach(part isa emu)
  if(TARGET bitoracle_${part})
    install(TARGETS bitoracle_${part} EXPORT bitoracle INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(DIRECTORY ${part}/include/ TYPE INCLUDE)
  endif()
endforeach()
if(TARGET bitoracle_c)
  install(TARGETS bitoracle_c EXPORT bitoracle INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  # Relative paths, so that the installed tree can be moved.
  file(RELATIVE_PATH include_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(cmake/bitoracle.pc.in bitoracle.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/bitoracle.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
  install(FILES licenses/fmt.txt DESTINATION ${doc_dir}/licenses)
endif()
if(TARGET bitoracle)
  install(TARGETS bitoracle)
  install(FILES licenses/CLI11.txt licenses/nlohmann-json.txt DESTINATION ${doc_dir}/licenses)
endif()

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/bitoracle)
install(EXPORT bitoracle NAMESPACE bitoracle:: FILE bitoracle-targets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(bitoracle-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/bitoracle-config.cmake cmake/bitoracle-cxx20.cmake ${PROJECT_BINARY_DIR}/bitoracle-config-version.cmake
        DESTINATION ${package_dir})
