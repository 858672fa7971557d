# isa/ installs itself and the CMake package.
if(TARGET bitoracle_emu)
  install(TARGETS bitoracle_emu bitoracle_c EXPORT bitoracle INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(DIRECTORY emu/include/ TYPE INCLUDE)
  # Relative paths, so that the installed tree can be moved.
  file(RELATIVE_PATH include_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(cmake/bitoracle.pc.in bitoracle.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/bitoracle.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
  install(FILES licenses/fmt.txt licenses/nlohmann-json.txt licenses/rapidjson.txt DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/bitoracle/licenses)
endif()

if(TARGET bitoracle)
  install(TARGETS bitoracle)
  install(FILES licenses/CLI11.txt licenses/pugixml.txt DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/bitoracle/licenses)
endif()
