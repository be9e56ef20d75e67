# Finds an installed ns-3 and defines ${libcore} and its kin, as an ns-3 tree does.
find_package(ns3 REQUIRED)
set(CRN_CXX_STANDARD 17)
if(ns3_VERSION VERSION_GREATER_EQUAL 3.46)
  set(CRN_CXX_STANDARD 23)
elseif(ns3_VERSION VERSION_GREATER_EQUAL 3.41)
  set(CRN_CXX_STANDARD 20)
endif()

# Every module that the package has: its targets are ns3::libcore, or in later releases ns3::core.
file(STRINGS ${ns3_DIR}/ns3Targets.cmake crn_ns3_targets REGEX "^add_library\\(ns3::")
list(TRANSFORM crn_ns3_targets REPLACE "^add_library\\(([^ ]+) .*" "\\1")
foreach(crn_target ${crn_ns3_targets})
  string(REGEX REPLACE "^ns3::(lib)?" "lib" crn_variable ${crn_target})
  set(${crn_variable} ${crn_target})
  # Debian's targets name include folders that its package does not depend on.
  get_target_property(crn_folders ${crn_target} INTERFACE_INCLUDE_DIRECTORIES)
  list(FILTER crn_folders EXCLUDE REGEX "python3|libxml2|gtk|^/usr$|-NOTFOUND$")
  set_target_properties(${crn_target} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${crn_folders}")
endforeach()
