cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

add_subdirectory(${FLOPCOST_DIR} flopcost)
add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE flopcost::core flopcost::catalog)
