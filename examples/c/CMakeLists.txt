cmake_minimum_required(VERSION 3.16)
project(tma_scale C)

find_package(ferry 0.1 REQUIRED)
add_executable(tma_scale tma_scale.c)
target_link_libraries(tma_scale PRIVATE ferry::ferry)
