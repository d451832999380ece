set(examples
  orbs duel rogue
  connect_four digging dragon explosion fifteen rush_hour wonderland
  jugs refute_greedy bundle)
foreach(name IN LISTS examples)
  winline_program(${name} ${name}.cpp)
endforeach()
target_compile_definitions(bundle PRIVATE WINLINE_INCLUDE_DIR="${PROJECT_SOURCE_DIR}/include")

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
