find_package(Boost 1.81 CONFIG REQUIRED)
find_package(absl REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)

winline_program(bench main.cpp breadth_first.cpp other_searches.cpp memos.cpp contests.cpp dice.cpp
  submission.cpp games.cpp choosing.cpp hidden.cpp large_games.cpp limits.cpp saved.cpp threads.cpp)
target_link_libraries(bench PRIVATE Boost::headers absl::flat_hash_map Eigen3::Eigen judge)
target_compile_definitions(bench PRIVATE
  NDEBUG
  WINLINE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  WINLINE_BINARY_DIR="${PROJECT_BINARY_DIR}"
  WINLINE_COMPILER="${CMAKE_CXX_COMPILER}")
add_dependencies(bench bundle connect_four fifteen freecell sokoban)

winline_program(duels duels/main.cpp)
