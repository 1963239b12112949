cmake_minimum_required(VERSION 3.22)
file(STRINGS include/parproof/version.hpp version REGEX "define PARPROOF_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(parproof VERSION ${version} LANGUAGES CXX
        DESCRIPTION "Finds the best solution of a puzzle and proves that it is the best")

option(PARPROOF_TESTS "Build the tests and the example programs" OFF)
option(PARPROOF_BENCHMARKS "Build the benchmarks" OFF)
option(PARPROOF_MPI "Build parproof-mpi too" OFF)
option(PARPROOF_FEW_UNITS "Compile each layer as one unit, for the fastest clean build" OFF)
set(PARPROOF_WHOLE "" CACHE STRING "The targets to compile as one unit, with precompiled headers")
option(PARPROOF_FUZZ "Build the fuzzer, which needs clang" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  # -O3 builds more slowly, for no clear gain in the searches.
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "Flags of a release build" FORCE)
endif()

# An adapter may have public headers of its own.
file(GLOB public_folders CONFIGURE_DEPENDS include puzzles/*/include)
include(cmake/header_digest.cmake)
list(PREPEND public_folders ${generated_headers})
include(cmake/layers.cmake)

find_package(absl CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(JPEG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(PNG REQUIRED)
find_package(simdjson CONFIG REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(lib)
add_subdirectory(puzzles)

add_library(parproof STATIC)
add_library(parproof::parproof ALIAS parproof)
parproof_take_layers(parproof parproof_workflow parproof_puzzles)

# A plug-in needs the headers only, since the program that loads it holds the library.
add_library(parproof_plugin INTERFACE)
add_library(parproof::plugin ALIAS parproof_plugin)
set_target_properties(parproof_plugin PROPERTIES EXPORT_NAME plugin)
target_compile_features(parproof_plugin INTERFACE cxx_std_20)
target_include_directories(parproof_plugin INTERFACE "$<BUILD_INTERFACE:${public_folders}>"
                           $<INSTALL_INTERFACE:include>)
target_link_libraries(parproof_plugin INTERFACE absl::flat_hash_map absl::hash)
# Searches run in the plug-in's own code, and a build with no type is not optimised.
target_compile_options(parproof_plugin INTERFACE $<$<STREQUAL:$<CONFIG>,>:-O2>)
target_link_libraries(parproof PUBLIC parproof_plugin)

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(cli)
  include(cmake/package.cmake)
  if(PARPROOF_PORTABLE_SOURCES)
    include(cmake/portable.cmake)
  endif()
else()
  add_subdirectory(cli EXCLUDE_FROM_ALL)
endif()

if(PARPROOF_TESTS)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
if(PARPROOF_TESTS OR PARPROOF_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
if(PARPROOF_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
