# Stands in for a checkout of fmt 12: a real target that, in a subproject, is in no export set.
cmake_minimum_required(VERSION 3.21)
project(FMT LANGUAGES CXX)

add_library(fmt INTERFACE)
add_library(fmt::fmt ALIAS fmt)
target_compile_definitions(fmt INTERFACE FMT_HEADER_ONLY OWN_FMT)
