# Finds an installed ns-3 and defines ${libcore} and its kin, as an ns-3 tree does.
find_package(ns3 REQUIRED)
set(CRN_CXX_STANDARD 17)
if(ns3_VERSION VERSION_GREATER_EQUAL 3.46)
  set(CRN_CXX_STANDARD 23)
elseif(ns3_VERSION VERSION_GREATER_EQUAL 3.41)
  set(CRN_CXX_STANDARD 20)
endif()

foreach(module core network mobility propagation antenna spectrum energy stats config-store bridge
               traffic-control internet applications flow-monitor wifi lr-wpan)
  foreach(target ns3::lib${module} ns3::${module})
    if(TARGET ${target})
      set(lib${module} ${target})
      # Debian's targets name include folders that its package does not depend on.
      get_target_property(dirs ${target} INTERFACE_INCLUDE_DIRECTORIES)
      list(FILTER dirs EXCLUDE REGEX "python3|libxml2|gtk|^/usr$")
      set_target_properties(${target} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${dirs}")
    endif()
  endforeach()
endforeach()
