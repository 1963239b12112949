find_package(GTest CONFIG REQUIRED)
find_package(Boost CONFIG REQUIRED)
include(GoogleTest)

# The tests may be joined into two units, so names in unnamed namespaces must differ among them. They may reach the
# private headers of the library, and those of an adapter as "NAME/file.hpp".
add_executable(parproof_tests)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER sources INCLUDE REGEX /)
list(FILTER sources EXCLUDE REGEX "^(fuzz|release/8226747)/")
list(LENGTH sources count)
math(EXPR half "(${count} + 1) / 2")
target_sources(parproof_tests PRIVATE ${sources})
parproof_settings(parproof_tests)
parproof_unoptimised(parproof_tests)
set_target_properties(parproof_tests PROPERTIES UNITY_BUILD_BATCH_SIZE ${half})
if(NOT PARPROOF_FEW_UNITS AND NOT parproof_tests IN_LIST PARPROOF_WHOLE)
  set_target_properties(parproof_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 10)
  target_precompile_headers(parproof_tests PRIVATE <gmock/gmock.h> <gtest/gtest.h> <deque> <filesystem>)
endif()
parproof_take_layers(parproof_tests parproof_rules parproof_puzzles)
target_include_directories(parproof_tests PRIVATE . ../include ../lib/base ../lib/engine
                           ../lib/platform ../lib/rules ../lib/workflow ../puzzles ../puzzles/match3/include)
target_link_libraries(parproof_tests PRIVATE GTest::gmock_main Boost::headers absl::flat_hash_map absl::hash)
# The folder in which the tests' shells find `parproof`.
set(launchers $<TARGET_FILE_DIR:parproof_program>)
if(CMAKE_CROSSCOMPILING_EMULATOR)
  set(launchers ${CMAKE_CURRENT_BINARY_DIR}/emulated)
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "' '" emulator)
  file(GENERATE OUTPUT ${launchers}/parproof
       CONTENT "#!/bin/sh\nexec '${emulator}' '$<TARGET_FILE:parproof_program>' \"$@\"\n"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endif()
target_compile_definitions(parproof_tests PRIVATE PARPROOF_LAUNCHERS="${launchers}"
                           PARPROOF_PROGRAM="$<TARGET_FILE:parproof_program>"
                           PARPROOF_SOURCE="${PROJECT_SOURCE_DIR}")
add_dependencies(parproof_tests parproof_program)
gtest_discover_tests(parproof_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 600)
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_SOURCE_DIR}/labels.cmake)

# Dependencies point one way: a layer that calls one which it does not list fails to link here.
get_property(layers GLOBAL PROPERTY PARPROOF_LAYERS)
foreach(layer IN LISTS layers)
  add_library(${layer}_alone SHARED)
  parproof_take_layers(${layer}_alone ${layer})
  target_link_options(${layer}_alone PRIVATE LINKER:--no-undefined)
  set_target_properties(${layer}_alone PROPERTIES LINKER_LANGUAGE CXX)
endforeach()

# parproof_test_plugin(NAME SOURCE [DEFINITION])
function(parproof_test_plugin name source)
  add_library(${name} MODULE ${source})
  parproof_settings(${name})
  parproof_unoptimised(${name})
  target_link_libraries(${name} PRIVATE parproof::plugin)
  target_compile_definitions(${name} PRIVATE ${ARGN})
  set_target_properties(${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ../examples)
endfunction()

parproof_test_plugin(outdated outdated_plugin.cpp)
parproof_test_plugin(stamped outdated_plugin.cpp STAMPED)
parproof_test_plugin(probe probe_plugin.cpp)
parproof_test_plugin(mended probe_plugin.cpp MENDED)
