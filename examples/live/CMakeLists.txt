set(WINLINE_LIVE_FLAGS "" CACHE STRING "More flags for compiling the examples' live pages")
set(sokoban_parts ../support/sokoban/collection.cpp ../support/sokoban/level.cpp ../support/sokoban/no_slc.cpp)

add_custom_target(live_pages)
foreach(name IN ITEMS connect_four kalah liars_dice pig rogue rush_hour sokoban spire)
  file(GLOB input ${name}.in)
  list(TRANSFORM input PREPEND "INPUT;")
  winline_add_live_page(live_${name} ${name}.cpp ${${name}_parts} ${input} EXCLUDE_FROM_ALL
    FLAGS -Wall -Wextra ${WINLINE_LIVE_FLAGS})
  add_dependencies(live_pages live_${name})
endforeach()
