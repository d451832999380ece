option(WINLINE_QUICK_EXAMPLES "Optimize only the examples that the tests give much work" OFF)
set(WINLINE_BUSY_EXAMPLES connect_four endgame explosion fifteen kalah liars_dice oshi_zumo pig
  rush_hour sokoban spire CACHE STRING "Those examples")

add_library(judge STATIC support/judge.cpp support/command_line.cpp)
winline_own_target(judge)
if(WINLINE_QUICK_EXAMPLES)
  winline_compile_quickly(judge)
else()
  target_precompile_headers(judge PRIVATE support/judge.hpp <algorithm> <memory> <span>)
endif()

set(judges
  orbs duel rogue
  bacteria chutes connect_four digging dragon explosion fifteen freecell pig rush_hour sokoban
  efg endgame kalah liars_dice mastermind oshi_zumo spire wonderland yahtzee)
foreach(name IN LISTS judges)
  winline_program(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE judge)
  if(NOT WINLINE_QUICK_EXAMPLES)
    target_precompile_headers(${name} REUSE_FROM judge)
  elseif(NOT name IN_LIST WINLINE_BUSY_EXAMPLES)
    winline_compile_quickly(${name})
  endif()
endforeach()

# Only sokoban's .slc files need Expat.
find_package(EXPAT QUIET)
add_library(sokoban_levels STATIC support/sokoban/collection.cpp support/sokoban/level.cpp)
winline_own_target(sokoban_levels)
winline_compile_quickly(sokoban_levels)
if(EXPAT_FOUND)
  target_sources(sokoban_levels PRIVATE support/sokoban/slc.cpp)
  target_link_libraries(sokoban_levels PRIVATE EXPAT::EXPAT)
  target_compile_definitions(sokoban_levels INTERFACE SOKOBAN_READS_SLC)
else()
  message(STATUS "winline: Expat is not installed, so sokoban will not read .slc files")
  target_sources(sokoban_levels PRIVATE support/sokoban/no_slc.cpp)
endif()
set_target_properties(sokoban_levels PROPERTIES UNITY_BUILD ON)
target_link_libraries(sokoban PRIVATE sokoban_levels)

foreach(name IN ITEMS jugs refute_greedy)
  winline_program(${name} ${name}.cpp)
  winline_compile_quickly(${name})
endforeach()

add_subdirectory(live)

if(WINLINE_MPI)
  winline_program(census census.cpp support/command_line.cpp)
  target_link_libraries(census PRIVATE winline::mpi)
endif()

winline_program(bundle bundle.cpp)
winline_compile_quickly(bundle)
target_compile_definitions(bundle PRIVATE
  WINLINE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" WINLINE_COMPILER="${CMAKE_CXX_COMPILER}")

file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*.hpp)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/submissions)
foreach(game IN ITEMS orbs duel rogue)
  set(main ${CMAKE_CURRENT_SOURCE_DIR}/submissions/${game}.cpp)
  set(submission ${PROJECT_BINARY_DIR}/submissions/${game}.cpp)
  add_custom_command(OUTPUT ${submission}
    COMMAND bundle --hash-only ${main} ${submission} DEPENDS bundle ${main} ${headers} VERBATIM)
  list(APPEND submissions ${submission})
endforeach()
add_custom_target(submissions DEPENDS ${submissions})
