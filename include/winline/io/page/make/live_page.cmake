# Sets `result` to the version of the Emscripten at `emxx`, or to "unknown". It asks only once.
function(_winline_emscripten_version emxx result)
  get_property(version GLOBAL PROPERTY "winline version of ${emxx}")
  if(NOT version)
    execute_process(COMMAND ${emxx} --version OUTPUT_VARIABLE banner ERROR_QUIET)
    set(version unknown)
    if(banner MATCHES "Emscripten[^\n]* ([0-9]+\\.[0-9]+\\.[0-9]+)")
      set(version ${CMAKE_MATCH_1})
    endif()
    set_property(GLOBAL PROPERTY "winline version of ${emxx}" ${version})
  endif()
  set(${result} ${version} PARENT_SCOPE)
endfunction()

# winline_add_live_page(NAME SOURCE... [INPUT file] [FLAGS flag...] [EXCLUDE_FROM_ALL]) adds the
# target NAME, which writes NAME.html. It calls Emscripten itself, so the project keeps its own
# compiler. See docs/live.md.
function(winline_add_live_page name)
  cmake_parse_arguments(PARSE_ARGV 1 arg EXCLUDE_FROM_ALL INPUT FLAGS)
  foreach(own IN ITEMS fmt_hints lack objects input all)  # the caller may have set them
    unset(${own})
  endforeach()
  find_program(WINLINE_EMXX NAMES em++ em++.bat HINTS ENV EMSDK PATH_SUFFIXES upstream/emscripten)
  get_filename_component(tools "${WINLINE_EMXX}" DIRECTORY)
  find_program(WINLINE_NODE NAMES node nodejs HINTS "${tools}")
  if(TARGET fmt::fmt)
    get_target_property(fmt_hints fmt::fmt INTERFACE_INCLUDE_DIRECTORIES)
    list(TRANSFORM fmt_hints REPLACE "^\\$<BUILD_INTERFACE:(.*)>$" "\\1")
  endif()
  find_path(WINLINE_FMT_HEADERS fmt/format.h HINTS ${fmt_hints})

  set(remedy "install it with emsdk or from conda-forge, set WINLINE_EMXX to its em++")
  if(WINLINE_EMXX)
    _winline_emscripten_version(${WINLINE_EMXX} version)
  endif()
  if(NOT WINLINE_EMXX)
    set(lack "Emscripten 4.0 or later: ${remedy}")
  elseif(NOT version VERSION_GREATER_EQUAL 4.0)
    set(lack "Emscripten 4.0 or later, but the version of ${WINLINE_EMXX} is ${version}: ${remedy}")
  elseif(NOT WINLINE_NODE)
    set(lack "Node.js: put node on the PATH, or set WINLINE_NODE to it")
  elseif(NOT WINLINE_FMT_HEADERS)
    set(lack "the headers of fmt: install them, or set WINLINE_FMT_HEADERS to their folder")
  endif()
  if(DEFINED lack)  # the rest of the project still builds
    set(message "winline: the live page ${name} needs ${lack}, and configure again.")
    if(NOT arg_EXCLUDE_FROM_ALL)
      message(STATUS "${message}")
    endif()
    add_custom_target(${name} COMMAND ${CMAKE_COMMAND} -E echo "${message}"
      COMMAND ${CMAKE_COMMAND} -E false VERBATIM)
    return()
  endif()

  set(make ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  get_filename_component(headers ${make}/../../../.. ABSOLUTE)
  set(work ${CMAKE_CURRENT_BINARY_DIR}/${name}.live)
  # A copy, as fmt may lie beside this machine's own C library, which Emscripten must not see.
  file(COPY ${WINLINE_FMT_HEADERS}/fmt DESTINATION ${work}/include FOLLOW_SYMLINK_CHAIN)

  foreach(source IN LISTS arg_UNPARSED_ARGUMENTS)
    get_filename_component(source ${source} ABSOLUTE)
    list(LENGTH objects count)
    set(object ${work}/${count}.o)
    # An assertion holds its file's path, which would tell a visitor the author's folders and name.
    get_filename_component(folder ${source} DIRECTORY)
    set(maps $ENV{HOME} ${CMAKE_SOURCE_DIR} ${CMAKE_BINARY_DIR} ${headers} ${folder} ${work})
    list(TRANSFORM maps REPLACE "^.+$" "-ffile-prefix-map=\\0=.")
    add_custom_command(OUTPUT ${object}
      COMMAND ${WINLINE_EMXX} -std=c++20 -O2 -fwasm-exceptions -DFMT_HEADER_ONLY -I${headers}
        -isystem ${work}/include ${maps} ${arg_FLAGS} -MMD -MF ${object}.d -c ${source} -o ${object}
      DEPENDS ${source} DEPFILE ${object}.d COMMENT "Compiling ${source} to WebAssembly" VERBATIM)
    list(APPEND objects ${object})
  endforeach()

  # A link at -O2 needs a newer Binaryen than conda-forge's Emscripten has, and gains little.
  # pack.mjs embeds the binary itself, as SINGLE_FILE writes raw bytes since Emscripten 4.0.18.
  add_custom_command(OUTPUT ${work}/engine.cjs ${work}/engine.wasm
    COMMAND ${WINLINE_EMXX} -O1 -fwasm-exceptions -Wl,--strip-all -sMODULARIZE
      -sEXPORT_NAME=createEngine -sINVOKE_RUN=0 -sEXPORTED_RUNTIME_METHODS=ccall,getExceptionMessage
      -sINCOMING_MODULE_JS_API=wasmBinary,stdin,printErr
      -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB -sDYNAMIC_EXECUTION=0
      --oformat=js ${objects} -o ${work}/engine.cjs
    DEPENDS ${objects} COMMENT "Linking the engine of ${name}" VERBATIM)

  if(DEFINED arg_INPUT)
    get_filename_component(input ${arg_INPUT} ABSOLUTE)
  endif()
  file(GLOB page_files ${make}/../*.* ${make}/*.mjs)
  set(page ${CMAKE_CURRENT_BINARY_DIR}/${name}.html)
  add_custom_command(OUTPUT ${page}
    COMMAND ${WINLINE_NODE} ${make}/pack.mjs ${work}/engine.cjs ${page} ${input}
    DEPENDS ${work}/engine.cjs ${work}/engine.wasm ${input} ${page_files} VERBATIM)
  if(NOT arg_EXCLUDE_FROM_ALL)
    set(all ALL)
  endif()
  add_custom_target(${name} ${all} DEPENDS ${page})
endfunction()
