set(WINLINE_CASES "" CACHE PATH "A folder of other people's judge data, laid out as docs/examples.md says")
option(WINLINE_SANITIZED "The flags include a sanitizer, so shrink or skip the heaviest tests" OFF)

find_package(Catch2 QUIET)
if(NOT Catch2_FOUND)
  message(STATUS "winline: Catch2 is not installed, so fetching it")
  FetchContent_Declare(Catch2
    GIT_REPOSITORY https://github.com/catchorg/Catch2 GIT_TAG v3.8.1 GIT_SHALLOW ON)
  FetchContent_MakeAvailable(Catch2)
endif()

# For code that runs only briefly, compiling is what takes the time.
set(unoptimized $<$<NOT:$<BOOL:${MSVC}>>:-O0>)

if(Catch2_FOUND AND Catch2_VERSION VERSION_LESS 3)
  add_library(test_main STATIC support/main.cpp)
  target_link_libraries(test_main PUBLIC Catch2::Catch2)
  target_compile_definitions(test_main PUBLIC WINLINE_CATCH2_V2)
  target_compile_options(test_main PRIVATE ${unoptimized})
else()
  add_library(test_main INTERFACE)
  target_link_libraries(test_main INTERFACE Catch2::Catch2WithMain)
endif()

# One test program for each folder.
foreach(suite IN ITEMS search games tools programs)
  file(GLOB sources CONFIGURE_DEPENDS ${suite}/*_test.cpp)
  winline_program(${suite}_tests ${sources})
  target_link_libraries(${suite}_tests PRIVATE test_main)
  target_include_directories(${suite}_tests PRIVATE .)
  target_compile_definitions(${suite}_tests PRIVATE
    WINLINE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    WINLINE_BINARY_DIR="${PROJECT_BINARY_DIR}"
    WINLINE_COMPILER="${CMAKE_CXX_COMPILER}"
    $<$<BOOL:${WINLINE_SANITIZED}>:WINLINE_SANITIZED>)
  add_test(NAME ${suite} COMMAND ${suite}_tests ~[.] ~[compiler])
endforeach()
target_compile_options(tools_tests PRIVATE ${unoptimized})
target_compile_options(programs_tests PRIVATE ${unoptimized})

if(NOT WINLINE_SANITIZED)
  add_test(NAME compiler COMMAND programs_tests [compiler])
  set_tests_properties(compiler PROPERTIES COST 60)  # the longest, so it starts first
  add_dependencies(programs_tests submissions)
endif()

foreach(name IN ITEMS connect_four digging dragon explosion fifteen rush_hour wonderland)
  if(WINLINE_CASES)
    add_test(NAME cases.${name} COMMAND programs_tests [cases])
    set_tests_properties(cases.${name} PROPERTIES ENVIRONMENT WINLINE_FOLDER=${WINLINE_CASES}/${name})
  else()
    add_test(NAME cases.${name} COMMAND ${CMAKE_COMMAND} -E echo "Skipped: WINLINE_CASES is not set")
    set_tests_properties(cases.${name} PROPERTIES SKIP_REGULAR_EXPRESSION Skipped)
  endif()
endforeach()

file(GLOB snippets CONFIGURE_DEPENDS docs/*.cpp)
foreach(snippet IN LISTS snippets)
  get_filename_component(name ${snippet} NAME_WE)
  winline_program(docs_${name} ${snippet})
  target_compile_options(docs_${name} PRIVATE ${unoptimized})
endforeach()
