cmake_minimum_required(VERSION 3.21)
project(noughts LANGUAGES CXX)

add_subdirectory(../../.. winline)
winline_add_live_page(noughts noughts.cpp)
