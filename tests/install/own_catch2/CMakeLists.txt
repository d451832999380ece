# Stands in for a checkout of Catch2 3, as far as its targets go.
cmake_minimum_required(VERSION 3.21)
project(Catch2 LANGUAGES CXX)

foreach(name IN ITEMS Catch2 Catch2WithMain)
  add_library(${name} INTERFACE)
  add_library(Catch2::${name} ALIAS ${name})
  target_compile_definitions(${name} INTERFACE OWN_CATCH2)
endforeach()
