cmake_minimum_required(VERSION 3.22)
project(embed LANGUAGES CXX)

find_package(upwell REQUIRED)

add_executable(embed embed.cpp)
target_link_libraries(embed PRIVATE upwell::upwell)
