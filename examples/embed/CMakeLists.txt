cmake_minimum_required(VERSION 3.25)
project(helix LANGUAGES CXX)

find_package(raykiln REQUIRED)

add_executable(helix helix.cpp)
target_link_libraries(helix PRIVATE raykiln::raykiln)
