# The programs and plug-ins of the release, built against the installed package. Nothing in this
# folder may change.
cmake_minimum_required(VERSION 3.22)
project(released LANGUAGES CXX)
find_package(parproof REQUIRED)

foreach(name hanoi jugs match3_player)
  add_executable(${name} examples/${name}.cpp)
  target_link_libraries(${name} PRIVATE parproof::parproof)
endforeach()

foreach(name rush_hour searches)
  add_library(${name} MODULE examples/${name}/${name}.cpp)
  set_target_properties(${name} PROPERTIES PREFIX "")
  target_link_libraries(${name} PRIVATE parproof::plugin)
endforeach()

add_subdirectory(examples/skeleton)
