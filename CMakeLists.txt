cmake_minimum_required(VERSION 3.22)
project(parproof VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Finds the best solution of a puzzle and proves that it is the best")

option(PARPROOF_TESTS "Build the tests and the example programs" OFF)
option(PARPROOF_BENCHMARKS "Build the benchmarks" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  # -O3 builds more slowly, for no clear gain in the searches.
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "Flags of a release build" FORCE)
endif()

include(cmake/layers.cmake)

find_package(absl CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(Iconv REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

add_subdirectory(lib)
add_subdirectory(puzzles)

add_library(parproof STATIC)
add_library(parproof::parproof ALIAS parproof)
parproof_take_layers(parproof parproof_base parproof_model parproof_engine parproof_puzzles)
target_compile_features(parproof PUBLIC cxx_std_20)
# An adapter may have public headers of its own.
file(GLOB public_folders CONFIGURE_DEPENDS include puzzles/*/include)
target_include_directories(parproof PUBLIC "$<BUILD_INTERFACE:${public_folders}>")
target_link_libraries(parproof PUBLIC absl::flat_hash_map absl::hash)

add_subdirectory(cli)

if(PARPROOF_TESTS)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
if(PARPROOF_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
