cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

add_subdirectory(../../.. gridreach)
add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE gridreach::core)
