set(WINLINE_CASES "" CACHE PATH "A folder of other people's judge data, laid out as docs/examples.md says")
option(WINLINE_SANITIZED "The flags include a sanitizer, so shrink or skip the heaviest tests" OFF)
set(WINLINE_BUNDLE_MACROS "" CACHE STRING "Test the searches under these macros of a bundle")

find_package(Catch2 QUIET)
if(NOT Catch2_FOUND)
  message(STATUS "winline: Catch2 is not installed, so fetching it")
  FetchContent_Declare(Catch2 GIT_REPOSITORY https://github.com/catchorg/Catch2
    GIT_TAG fa43b77429ba76c462b1898d6cd2f2d7a9416b14)  # 3.7.1
  FetchContent_MakeAvailable(Catch2)
endif()

add_library(test_settings INTERFACE)
target_include_directories(test_settings INTERFACE .)
target_compile_definitions(test_settings INTERFACE
  CATCH_CONFIG_FAST_COMPILE
  WINLINE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  WINLINE_BINARY_DIR="${PROJECT_BINARY_DIR}"
  WINLINE_COMPILER="${CMAKE_CXX_COMPILER}"
  $<$<BOOL:${WINLINE_SANITIZED}>:WINLINE_SANITIZED>)

if(Catch2_FOUND AND Catch2_VERSION VERSION_LESS 3)
  target_link_libraries(test_settings INTERFACE Catch2::Catch2)
  target_compile_definitions(test_settings INTERFACE WINLINE_CATCH2_V2 CATCH_CONFIG_DISABLE_MATCHERS)
  add_library(test_main STATIC support/main.cpp)
  target_link_libraries(test_main PRIVATE test_settings)
  winline_optimize(test_main 0)
else()
  target_link_libraries(test_settings INTERFACE Catch2::Catch2)
  add_library(test_main INTERFACE)
  target_link_libraries(test_main INTERFACE Catch2::Catch2WithMain)
endif()

# One test program for each folder, compiled as one file, so that its tests share their templates.
function(winline_suite suite)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" WITHOUT SKIP)
  file(GLOB sources CONFIGURE_DEPENDS ${suite}/*_test.cpp)
  if(arg_WITHOUT)
    list(FILTER sources EXCLUDE REGEX "/(${arg_WITHOUT})_test.cpp")
  endif()
  winline_program(${suite}_tests ${sources})
  target_link_libraries(${suite}_tests PRIVATE test_settings test_main)
  set_target_properties(${suite}_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  # GCC takes the files of a unity build for headers, and would warn of their unnamed namespaces.
  target_compile_options(${suite}_tests PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  add_test(NAME ${suite} COMMAND ${suite}_tests ~[.] ${arg_SKIP})
endfunction()

# A bundle has no tuned storage, and writes no files.
if(WINLINE_BUNDLE_MACROS)
  set(skipped ~[tuned])
  set(left_out "level_report|live|many_starts|outcome_table|policy|saved|storage|survey|values|weights")
  if(WINLINE_NO_OPTIONS IN_LIST WINLINE_BUNDLE_MACROS)
    list(APPEND skipped ~[options])
    string(APPEND left_out "|alpha_beta|best_move|choose_move|choose_twin|expected_bound|sides_alike")
  endif()
  winline_suite(search WITHOUT ${left_out} SKIP ${skipped})
  target_compile_definitions(search_tests PRIVATE ${WINLINE_BUNDLE_MACROS})
else()
  winline_suite(search)
endif()
foreach(suite IN ITEMS scale games tools programs compilers)
  winline_suite(${suite})
endforeach()
foreach(suite IN ITEMS search scale games tools programs compilers)
  if(suite STREQUAL scale AND NOT WINLINE_SANITIZED)
    winline_optimize(${suite}_tests g)  # only this one runs long enough to repay it
  else()
    winline_compile_quickly(${suite}_tests)
  endif()
endforeach()
target_link_libraries(programs_tests PRIVATE judge sokoban_levels)

target_compile_definitions(compilers_tests PRIVATE
  WINLINE_FMT_INCLUDE="$<JOIN:$<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>,>")

# These start the compiler dozens of times, so tests/run leaves them to .ci/run.
set_tests_properties(compilers PROPERTIES LABELS slow)

# tests/mpi/run starts this one.
if(WINLINE_MPI)
  winline_program(mpi_tests mpi/ranks_test.cpp)
  target_link_libraries(mpi_tests PRIVATE winline::mpi test_settings test_main)
endif()

foreach(name IN ITEMS bacteria connect_four digging dragon endgame explosion fifteen kalah
                      liars_dice mastermind oshi_zumo rush_hour sokoban spire wonderland yeetzhee)
  if(WINLINE_CASES)
    add_test(NAME cases.${name} COMMAND $<IF:$<STREQUAL:${name},yeetzhee>,$<TARGET_FILE:scale_tests>,$<TARGET_FILE:programs_tests>> [cases])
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
  winline_compile_quickly(docs_${name})
  add_dependencies(programs_tests docs_${name})
endforeach()

# tests/page/run builds this one.
winline_add_live_page(cramped_pig page/cramped_pig.cpp EXCLUDE_FROM_ALL)
add_dependencies(live_pages cramped_pig)
