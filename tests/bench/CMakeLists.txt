find_package(Boost 1.81 CONFIG REQUIRED)
find_package(absl REQUIRED)

winline_program(bench main.cpp breadth_first.cpp other_searches.cpp games.cpp limits.cpp)
target_link_libraries(bench PRIVATE Boost::headers absl::flat_hash_map)
target_compile_definitions(bench PRIVATE
  NDEBUG
  WINLINE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  WINLINE_BINARY_DIR="${PROJECT_BINARY_DIR}"
  WINLINE_COMPILER="${CMAKE_CXX_COMPILER}")
add_dependencies(bench fifteen)
