# What `cmake --install` and the Debian package hold. The whole prefix can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set(CMAKE_INSTALL_RPATH $ORIGIN/${bin_to_lib})
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON) # for an ns-3 outside the system's folders

function(install_library)
  set(package ${CMAKE_INSTALL_LIBDIR}/cmake/crn)
  install(TARGETS crn EXPORT crn-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT crn-targets NAMESPACE crn:: DESTINATION ${package})
  install(FILES ${ARGN} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/ns3)
  configure_file(utils/cmake/crn-config.cmake.in package/crn-config.cmake @ONLY)
  write_basic_package_version_file(package/crn-config-version.cmake COMPATIBILITY SameMajorVersion)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package})
  install(FILES utils/cmake/ns3-targets.cmake DESTINATION ${package})
endfunction()

# Not among Wireshark's plugins, where it would claim every USER0 capture on the machine.
install(FILES utils/wireshark/crn.lua DESTINATION ${CMAKE_INSTALL_DATADIR}/crn)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The crn maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Cognitive radio networks for ns-3")
set(CPACK_PACKAGE_DESCRIPTION "The library, its headers, the programs and a Wireshark dissector.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Beside the libraries that dpkg-shlibdeps finds: what find_package(ns3) needs and does not declare.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libns3-dev, ns3, libgsl-dev, libsqlite3-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake, gnuplot-nox | gnuplot")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "wireshark | tshark, parallel")
include(CPack)
