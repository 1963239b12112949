# A layer is an object library. It sees the private headers of the layers that it uses and no
# others, and tests/CMakeLists.txt links each against those layers alone.

# Sources are joined into units, which takes a third of the time: one for each folder of a layer, so
# that an edit costs little, or one for a whole target, which is faster from clean. So names in unnamed
# namespaces must differ within a target.
function(parproof_settings target)
  # g++ 12 gives false -Wrestrict warnings for std::string at -O3, and clang blames its callers for
  # what libstdc++ 12 uses inside std::stable_sort.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
                         $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
                         $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
  # g++ would otherwise spend a tenth of its time or more on collecting its own garbage.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release,Sanitized>:--param=ggc-min-heapsize=800000>)
  endif()
  target_compile_features(${target} PRIVATE cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# For code whose time goes to files and text: more optimisation would only slow the build.
function(parproof_optimise_lightly target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Og>)
endfunction()

# For tests, which take longer to compile than to run. Checks for undefined behaviour would
# double that, and are left to the code under test.
function(parproof_unoptimised target)
  target_compile_options(${target} PRIVATE -O0 $<$<CONFIG:Sanitized>:-fno-sanitize=undefined>)
endfunction()

# Each unit would spend most of its time on the same standard headers.
function(parproof_precompile target)
  if(NOT TARGET parproof_precompiled)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/precompiled.cpp CONTENT "")
    add_library(parproof_precompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
    parproof_settings(parproof_precompiled)
    set_target_properties(parproof_precompiled PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_link_libraries(parproof_precompiled PRIVATE fmt::fmt)
    # g++ takes this setting from the header, and without it a layer's functions are not inlined.
    target_compile_options(parproof_precompiled PRIVATE -fno-semantic-interposition)
    target_precompile_headers(parproof_precompiled PRIVATE <algorithm> <atomic> <chrono> <cmath> <deque>
                              <filesystem> <functional> <map> <memory> <mutex> <numeric> <optional>
                              <set> <span> <string> <vector> <fmt/format.h> <fmt/ranges.h>)
  endif()
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_precompile_headers(${target} REUSE_FROM parproof_precompiled)
endfunction()

function(parproof_unit_a_folder target)
  if(PARPROOF_FEW_UNITS)
    return()
  endif()
  parproof_precompile(${target})
  if(target IN_LIST PARPROOF_WHOLE)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
endfunction()

# parproof_layer(NAME FOLDER [USES layers...] [LIBRARIES targets...]) compiles a whole folder.
function(parproof_layer name folder)
  cmake_parse_arguments(PARSE_ARGV 2 layer "" "" "USES;LIBRARIES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${name} OBJECT ${sources})
  parproof_settings(${name})
  parproof_unit_a_folder(${name})
  target_include_directories(${name} PUBLIC ${generated_headers} ${PROJECT_SOURCE_DIR}/include ${folder})
  target_link_libraries(${name} PUBLIC ${layer_USES} ${layer_LIBRARIES} fmt::fmt)
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON
                        PARPROOF_USES "${layer_USES}" PARPROOF_LIBRARIES "${layer_LIBRARIES}")
  target_compile_options(${name} PRIVATE -fno-semantic-interposition)
  set_property(GLOBAL APPEND PROPERTY PARPROOF_LAYERS ${name})
endfunction()

# Gives each of these files a unit of its own, as those that include a slow library need.
function(parproof_compile_apart)
  set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
                              COMPILE_FLAGS $<$<CONFIG:Sanitized>:-fno-sanitize=undefined>)
endfunction()

# Links the objects of these layers, and of all that they use, into a target.
function(parproof_take_layers target)
  set(waiting ${ARGN})
  set(taken)
  while(waiting)
    list(POP_FRONT waiting layer)
    if(NOT layer IN_LIST taken)
      list(APPEND taken ${layer})
      get_target_property(uses ${layer} PARPROOF_USES)
      get_target_property(libraries ${layer} PARPROOF_LIBRARIES)
      list(APPEND waiting ${uses})
      target_sources(${target} PRIVATE $<TARGET_OBJECTS:${layer}>)
      target_link_libraries(${target} PRIVATE ${libraries} fmt::fmt)
    endif()
  endwhile()
endfunction()
