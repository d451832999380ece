cmake_minimum_required(VERSION 3.21...4.0)
project(winline VERSION 2.0.0 LANGUAGES CXX DESCRIPTION "Exact game-state solvers")

option(WINLINE_BUILD_TESTS "Build winline's tests" ${PROJECT_IS_TOP_LEVEL})
option(WINLINE_BUILD_EXAMPLES "Build winline's examples" ${PROJECT_IS_TOP_LEVEL})
option(WINLINE_BUILD_BENCHMARKS "Build winline's benchmarks, which need Boost and Abseil" OFF)
option(WINLINE_MPI "Build the example and the tests that need MPI" OFF)
option(WINLINE_INSTALL "Add winline to the install target" ${PROJECT_IS_TOP_LEVEL})

include(GNUInstallDirs)

add_library(winline INTERFACE)
add_library(winline::winline ALIAS winline)
target_compile_features(winline INTERFACE cxx_std_20)
target_include_directories(winline INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
find_package(Threads REQUIRED)
target_link_libraries(winline INTERFACE Threads::Threads)

# Only a project that links this one needs fmt. It may bring its own, or else gets the system's.
add_library(winline_fmt INTERFACE)
add_library(winline::fmt ALIAS winline_fmt)
set_target_properties(winline_fmt PROPERTIES EXPORT_NAME fmt)
# Spelt as an expression that export leaves alone, so that a fetched fmt need not be installed too.
target_link_libraries(winline_fmt INTERFACE winline $<1:fmt::fmt>)

# A project that links this one calls find_package(MPI) itself.
add_library(winline_mpi INTERFACE)
add_library(winline::mpi ALIAS winline_mpi)
set_target_properties(winline_mpi PROPERTIES EXPORT_NAME mpi)
target_link_libraries(winline_mpi INTERFACE winline $<1:MPI::MPI_CXX>)

# These searches wait until the whole project has been read, so that its own may come before or after.
# Each makes its target visible to winline's directory.
set(find_later [[
cmake_policy(PUSH)
cmake_policy(VERSION 3.21)
function(winline_share target)
  get_property(own DIRECTORY PROPERTY IMPORTED_TARGETS)
  if(target IN_LIST own)  # any other that is visible here is global already, or is not imported
    set_target_properties(${target} PROPERTIES IMPORTED_GLOBAL ON)
  endif()
endfunction()
function(winline_find_fmt)
  if(NOT TARGET fmt::fmt)
    find_package(fmt 9 QUIET)
    winline_share(fmt::fmt)
  endif()
endfunction()
function(winline_find_mpi)
  get_property(found GLOBAL PROPERTY PACKAGES_FOUND)
  if("MPI" IN_LIST found AND NOT TARGET MPI::MPI_CXX)  # a subdirectory has found it
    find_package(MPI QUIET COMPONENTS CXX)
  endif()
  winline_share(MPI::MPI_CXX)
endfunction()
cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL winline_find_fmt)
cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL winline_find_mpi)
cmake_policy(POP)
]])
cmake_language(EVAL CODE "${find_later}")

set(live_page winline/io/page/make/live_page.cmake)
include(include/${live_page})

if(WINLINE_BUILD_TESTS OR WINLINE_BUILD_EXAMPLES OR WINLINE_BUILD_BENCHMARKS)
  include(examples/support/programs.cmake)
  add_subdirectory(examples)
endif()
if(WINLINE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(WINLINE_BUILD_BENCHMARKS)
  add_subdirectory(tests/bench)
endif()

if(WINLINE_INSTALL)
  include(CMakePackageConfigHelpers)
  set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/winline)
  # A package manager that moves this file corrects the prefix in PACKAGE_INIT, and no other path.
  # That prefix is used first, because the search for another package may change it.
  file(WRITE ${PROJECT_BINARY_DIR}/winlineConfig.cmake.in [[
@PACKAGE_INIT@
include("@PACKAGE_CMAKE_INSTALL_INCLUDEDIR@/@live_page@")
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/winlineTargets.cmake")
@find_later@]])
  configure_package_config_file(${PROJECT_BINARY_DIR}/winlineConfig.cmake.in
    ${PROJECT_BINARY_DIR}/winlineConfig.cmake INSTALL_DESTINATION ${package_dir}
    PATH_VARS CMAKE_INSTALL_INCLUDEDIR NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
  write_basic_package_version_file(winlineConfigVersion.cmake
    COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
  install(DIRECTORY include/winline TYPE INCLUDE)
  install(FILES LICENSE TYPE DOC)
  install(TARGETS winline winline_fmt winline_mpi EXPORT winlineTargets)
  install(EXPORT winlineTargets NAMESPACE winline:: DESTINATION ${package_dir})
  install(FILES ${PROJECT_BINARY_DIR}/winlineConfig.cmake
    ${PROJECT_BINARY_DIR}/winlineConfigVersion.cmake DESTINATION ${package_dir})
endif()
