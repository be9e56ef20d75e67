# One file for two builds: in contrib/ of an ns-3 tree, and standalone against an installed ns-3.
if(NOT COMMAND build_lib)
  cmake_minimum_required(VERSION 3.18)
  project(crn VERSION 1.0.0 LANGUAGES CXX)
  include(utils/cmake/standalone.cmake)
endif()

find_package(Eigen3 3.3 QUIET NO_MODULE)
find_path(CRN_BOOST_INCLUDE boost/math/distributions/non_central_chi_squared.hpp)
find_path(CRN_NETTLE_INCLUDE nettle/ccm.h)
find_library(CRN_NETTLE nettle)
if(NOT (Eigen3_FOUND AND CRN_BOOST_INCLUDE AND CRN_NETTLE_INCLUDE AND CRN_NETTLE))
  # In a tree, a missing dependency must not stop the other modules from building.
  set(severity WARNING)
  if(CRN_STANDALONE)
    set(severity FATAL_ERROR)
  endif()
  message(${severity} "crn needs Eigen, Boost and Nettle (Debian: libeigen3-dev libboost-dev nettle-dev)")
  return()
endif()
include_directories(SYSTEM ${EIGEN3_INCLUDE_DIRS} ${CRN_BOOST_INCLUDE} ${CRN_NETTLE_INCLUDE})
set_source_files_properties(helper/crn-version.cc PROPERTIES COMPILE_DEFINITIONS CRN_NS3_VERSION="${NS3_VER}")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} model/*.cc helper/*.cc)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} model/*.h helper/*.h)
file(GLOB tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test/*.cc)

build_lib(
  LIBNAME crn
  SOURCE_FILES ${sources}
  HEADER_FILES ${headers}
  LIBRARIES_TO_LINK
    ${libcore}
    ${libnetwork}
    ${libmobility}
    ${libpropagation}
    ${libantenna}
    ${libspectrum}
    ${libenergy}
    ${CRN_NETTLE}
  TEST_SOURCES ${tests}
)
