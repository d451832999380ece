# A user's project, which tests/mpi/run builds with an installed winline and with a subdirectory.
cmake_minimum_required(VERSION 3.21)
project(user LANGUAGES CXX)

if(FROM)
  add_subdirectory(${FROM} winline)
else()
  find_package(winline REQUIRED)
endif()
find_package(MPI REQUIRED)

add_executable(user main.cpp)
target_link_libraries(user PRIVATE winline::mpi)
