add_library(judge STATIC support/judge.cpp support/command_line.cpp)
winline_own_target(judge)
target_precompile_headers(judge PRIVATE support/judge.hpp <algorithm> <memory> <span>)

set(judges
  orbs duel rogue
  bacteria chutes connect_four digging dragon explosion fifteen freecell pig rush_hour sokoban
  wonderland yahtzee
  efg liars_dice oshi_zumo)
foreach(name IN LISTS judges)
  winline_program(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE judge)
  target_precompile_headers(${name} REUSE_FROM judge)
endforeach()

foreach(name IN ITEMS jugs refute_greedy)
  winline_program(${name} ${name}.cpp)
  target_compile_options(${name} PRIVATE ${unoptimized})
endforeach()

if(WINLINE_MPI)
  winline_program(census census.cpp support/command_line.cpp)
  target_link_libraries(census PRIVATE winline::mpi)
endif()

winline_program(bundle bundle.cpp)
target_compile_options(bundle PRIVATE ${unoptimized})
target_compile_definitions(bundle PRIVATE
  WINLINE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" WINLINE_COMPILER="${CMAKE_CXX_COMPILER}")

file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*.hpp)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/submissions)
foreach(game IN ITEMS orbs duel rogue)
  set(main ${CMAKE_CURRENT_SOURCE_DIR}/submissions/${game}.cpp)
  set(submission ${PROJECT_BINARY_DIR}/submissions/${game}.cpp)
  add_custom_command(OUTPUT ${submission}
    COMMAND bundle ${main} ${submission} DEPENDS bundle ${main} ${headers} VERBATIM)
  list(APPEND submissions ${submission})
endforeach()
add_custom_target(submissions DEPENDS ${submissions})
