# Writes the page's files into ../detail/page/page_text.hpp, so that the library needs only headers.
# After an edit, run: cmake -P include/winline/io/page/embed.cmake
# With -DCHECK=ON before the -P, it only fails if that header is out of date.
cmake_minimum_required(VERSION 3.21)

set(scripts game.js walk.js elements.js view.js page.js)  # each after those that it imports
set(header ${CMAKE_CURRENT_LIST_DIR}/../detail/page/page_text.hpp)
set(longest_literal 16000)  # MSVC allows 16,380 bytes

function(read_source name result)
  file(READ ${CMAKE_CURRENT_LIST_DIR}/${name} text)
  if(text MATCHES "[^\n -~]")
    message(FATAL_ERROR "${name} must be ASCII without tabs, so that all compilers read it alike")
  endif()
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

# Sets `result` to a C++ array of the text, in parts that end with a line where they can.
function(define_array name text result)
  set(code "inline constexpr std::array ${name} = {\n")
  while(NOT text STREQUAL "")
    string(SUBSTRING "${text}" 0 ${longest_literal} part)
    string(FIND "${part}" "\n" length REVERSE)
    if(length LESS 1 OR part STREQUAL text)
      string(LENGTH "${part}" length)
    endif()
    string(SUBSTRING "${text}" 0 ${length} part)
    string(SUBSTRING "${text}" ${length} -1 text)
    string(APPEND code "R\"page(${part})page\",\n")
  endwhile()
  set(${result} "${code}};\n" PARENT_SCOPE)
endfunction()

# A page that is one file cannot import, so the modules become one.
set(script "")
foreach(name IN LISTS scripts)
  read_source(${name} text)
  string(REGEX REPLACE "\nimport [^;]*;" "" text "${text}")
  string(REPLACE "\nexport " "\n" text "${text}")
  string(APPEND script "\n${text}")
endforeach()

read_source(page.css style)
read_source(page.html page)
string(REPLACE [[<link rel="stylesheet" href="page.css" />]] "<style>\n${style}</style>" page "${page}")
string(REPLACE [[ src="page.js">]] ">${script}" page "${page}")
if(NOT page MATCHES "^(.*application/json\">)[ \n]*GAME[ \n]*(.*)$")
  message(FATAL_ERROR "page.html must keep the script element that holds the word GAME")
endif()
set(ending "${CMAKE_MATCH_2}")
define_array(page_before_data "${CMAKE_MATCH_1}" before)
define_array(page_after_data "${ending}" after)

set(code "#pragma once

// Generated from the files in io/page by embed.cmake there. Edit those, not this.

#include <array>

namespace winline::detail {

// clang-format off
${before}
${after}// clang-format on

}  // namespace winline::detail
")

if(NOT CHECK)
  file(WRITE ${header} "${code}")
  return()
endif()
file(READ ${header} current)
if(NOT current STREQUAL code)
  message(FATAL_ERROR "page_text.hpp is out of date: run cmake -P ${CMAKE_CURRENT_LIST_FILE}")
endif()
