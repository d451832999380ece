# A user's project, which tests/install/run builds outside the checkout.
cmake_minimum_required(VERSION 3.21)
project(user LANGUAGES CXX)

if(OWN_FMT STREQUAL before)
  add_subdirectory(own_fmt)
endif()

if(WAY STREQUAL package)
  set(WANTED 2.0 CACHE STRING "The version to ask for")
  find_package(winline ${WANTED} REQUIRED)
elseif(WAY STREQUAL subdirectory)
  add_subdirectory(${FROM} winline)
else()
  include(FetchContent)
  FetchContent_Declare(winline GIT_REPOSITORY file://${FROM} GIT_TAG main)
  FetchContent_MakeAvailable(winline)
endif()

if(OWN_FMT STREQUAL after)
  add_subdirectory(own_fmt)
endif()

winline_add_live_page(page with_winline.cpp EXCLUDE_FROM_ALL)

add_executable(plain with_winline.cpp)
target_link_libraries(plain PRIVATE winline::winline)

if(NOT CMAKE_DISABLE_FIND_PACKAGE_fmt)
  add_executable(jugs jugs.cpp)
  target_link_libraries(jugs PRIVATE winline::fmt)
endif()
