# A user's project, which tests/mpi/run builds with an installed winline and with a subdirectory.
cmake_minimum_required(VERSION 3.21)
project(user LANGUAGES CXX)

if(FROM)
  add_subdirectory(${FROM} winline)
else()
  find_package(winline REQUIRED)
endif()

if(NESTED)
  add_subdirectory(nested)
else()
  include(nested/CMakeLists.txt)
endif()
