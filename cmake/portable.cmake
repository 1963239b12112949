# The program once more, linked so that it needs nothing but the C library. Debian has no archives of
# fmt and simdjson, so PARPROOF_PORTABLE_SOURCES names a folder with their sources in `fmt` and
# `simdjson`, at the versions that are installed.

add_library(parproof_borrowed OBJECT EXCLUDE_FROM_ALL ${PARPROOF_PORTABLE_SOURCES}/fmt/src/format.cc
            ${PARPROOF_PORTABLE_SOURCES}/simdjson/src/simdjson.cpp)
target_compile_features(parproof_borrowed PRIVATE cxx_std_20)
target_include_directories(parproof_borrowed PRIVATE ${PARPROOF_PORTABLE_SOURCES}/simdjson/src
                           ${PARPROOF_PORTABLE_SOURCES}/simdjson/include)
target_compile_definitions(parproof_borrowed PRIVATE
                           $<TARGET_PROPERTY:simdjson::simdjson,INTERFACE_COMPILE_DEFINITIONS>)

add_executable(parproof_portable EXCLUDE_FROM_ALL cli/main.cpp)
parproof_settings(parproof_portable)
parproof_optimise_lightly(parproof_portable)
target_include_directories(parproof_portable PRIVATE
                           $<TARGET_PROPERTY:parproof_commands,INTERFACE_INCLUDE_DIRECTORIES>)
get_property(layers GLOBAL PROPERTY PARPROOF_LAYERS)
foreach(part IN LISTS layers ITEMS parproof_puzzles parproof_commands parproof_borrowed)
  target_sources(parproof_portable PRIVATE $<TARGET_OBJECTS:${part}>)
endforeach()

# Plug-ins call the C++ library and abseil's hash tables in the program, so it holds those whole.
# There is then one runtime, whichever side throws or allocates.
find_library(abseil_archive libabsl_hash.a REQUIRED)
cmake_path(GET abseil_archive PARENT_PATH archives)
file(GLOB abseil ${archives}/libabsl_*.a)
set(whole ${abseil})
list(FILTER whole INCLUDE REGEX "absl_(hash|city|low_level_hash|raw_hash_set|throw_delegate)\\.a$")
target_link_libraries(parproof_portable PRIVATE
                      -Wl,--whole-archive ${whole} -l:libstdc++.a -Wl,--no-whole-archive
                      -Wl,--start-group ${abseil} -Wl,--end-group -l:libjpeg.a -l:libpng.a -l:libz.a)
target_link_options(parproof_portable PRIVATE -static-libstdc++ -static-libgcc -s LINKER:--build-id)
set_target_properties(parproof_portable PROPERTIES OUTPUT_NAME parproof ENABLE_EXPORTS ON
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/portable)
