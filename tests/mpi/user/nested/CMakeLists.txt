find_package(MPI REQUIRED ${SCOPE})

add_executable(user ${PROJECT_SOURCE_DIR}/main.cpp)
target_link_libraries(user PRIVATE winline::mpi)
