# What winline's own programs share: fmt, warnings, and a place in the build folder.

option(WINLINE_WERROR "Treat warnings in winline's own programs as errors" OFF)

include(FetchContent)
if(NOT TARGET fmt::fmt)
  find_package(fmt 9 QUIET)
endif()
if(NOT TARGET fmt::fmt)
  message(STATUS "winline: fmt is not installed, so fetching it")
  FetchContent_Declare(fmt GIT_REPOSITORY https://github.com/fmtlib/fmt
    GIT_TAG 407c905e45ad75fc29bf0f9bb7c5c2fd3475976f)  # 12.1.0
  FetchContent_MakeAvailable(fmt)
endif()

if(WINLINE_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)  # the C++ bindings, which MPI 3 removed
  find_package(MPI REQUIRED COMPONENTS CXX)
endif()

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

function(winline_optimize name level)
  target_compile_options(${name} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O${level}>)
endfunction()

function(winline_own_target name)
  target_link_libraries(${name} PUBLIC winline::fmt)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  if(NOT MSVC)
    target_compile_options(${name} PRIVATE
      -Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${WINLINE_WERROR}>:-Werror>)
  endif()
endfunction()

function(winline_program name)
  add_executable(${name} ${ARGN})
  winline_own_target(${name})
endfunction()

# For code that runs only briefly, compiling is what takes the time, and much of that goes to the
# standard library's headers. With the tests there are enough such programs to share that work.
if(WINLINE_BUILD_TESTS)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
  add_library(standard_headers OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
  winline_own_target(standard_headers)
  winline_optimize(standard_headers 0)
  target_precompile_headers(standard_headers PRIVATE
    <algorithm> <atomic> <bitset> <chrono> <cmath> <condition_variable> <deque> <filesystem>
    <fstream> <functional> <iostream> <map> <memory> <numeric> <optional> <random> <ranges> <set>
    <span> <sstream> <thread> <variant> <fmt/format.h>)
endif()

function(winline_compile_quickly name)
  winline_optimize(${name} 0)
  if(TARGET standard_headers)
    target_precompile_headers(${name} REUSE_FROM standard_headers)
  endif()
endfunction()
