set(WINLINE_CASES "" CACHE PATH "A folder of other people's judge data, laid out as docs/examples.md says")
option(WINLINE_SANITIZED "The flags include a sanitizer, so shrink or skip the heaviest tests" OFF)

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
  target_compile_options(test_main PRIVATE ${unoptimized})
else()
  target_link_libraries(test_settings INTERFACE Catch2::Catch2)
  add_library(test_main INTERFACE)
  target_link_libraries(test_main INTERFACE Catch2::Catch2WithMain)
endif()

# One test program for each folder, compiled as one file, so that its tests share their templates.
function(winline_suite suite)
  file(GLOB sources CONFIGURE_DEPENDS ${suite}/*_test.cpp)
  winline_program(${suite}_tests ${sources})
  target_link_libraries(${suite}_tests PRIVATE test_settings test_main)
  set_target_properties(${suite}_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  # GCC takes the files of a unity build for headers, and would warn of their unnamed namespaces.
  target_compile_options(${suite}_tests PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage> ${ARGN})
  add_test(NAME ${suite} COMMAND ${suite}_tests ~[.] ~[compiler] ~[bundles])
endfunction()

# Only these two run long enough to repay any optimization.
set(lightly_optimized $<$<NOT:$<OR:$<BOOL:${MSVC}>,$<BOOL:${WINLINE_SANITIZED}>>>:-Og>)
winline_suite(scale ${lightly_optimized})
winline_suite(games ${lightly_optimized})
foreach(suite IN ITEMS search tools programs)
  winline_suite(${suite} ${unoptimized})
endforeach()
target_link_libraries(programs_tests PRIVATE judge sokoban_levels)

# tests/mpi/run starts this one.
if(WINLINE_MPI)
  winline_program(mpi_tests mpi/ranks_test.cpp)
  target_link_libraries(mpi_tests PRIVATE winline::mpi test_settings test_main)
endif()

if(NOT WINLINE_SANITIZED)
  add_test(NAME compiler COMMAND programs_tests [compiler])
  add_test(NAME bundles COMMAND programs_tests [bundles])
  set_tests_properties(bundles PROPERTIES COST 60)  # the longest, so it starts first
endif()

foreach(name IN ITEMS bacteria connect_four digging dragon endgame explosion fifteen rush_hour sokoban wonderland yeetzhee)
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
  target_compile_options(docs_${name} PRIVATE ${unoptimized})
  add_dependencies(programs_tests docs_${name})
endforeach()
