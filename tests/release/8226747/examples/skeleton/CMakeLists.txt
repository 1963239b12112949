# A project of its own: cmake -S . -B build && cmake --build build && build/conformance
cmake_minimum_required(VERSION 3.22)
project(skeleton LANGUAGES CXX)

if(PARPROOF_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(parproof GIT_REPOSITORY ${PARPROOF_GIT_URL} GIT_TAG ${PARPROOF_GIT_TAG})
  FetchContent_MakeAvailable(parproof)
else()
  find_package(parproof REQUIRED)
endif()

add_library(skeleton MODULE skeleton.cpp)
set_target_properties(skeleton PROPERTIES PREFIX "")
target_link_libraries(skeleton PRIVATE parproof::plugin)

find_package(GTest REQUIRED)
add_executable(conformance conformance.cpp skeleton.cpp)
target_link_libraries(conformance PRIVATE parproof::parproof GTest::gtest_main)
