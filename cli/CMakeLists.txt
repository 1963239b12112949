file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(parproof_program ${sources})
parproof_settings(parproof_program)
parproof_take_layers(parproof_program parproof_workflow parproof_puzzles)
target_include_directories(parproof_program PRIVATE .
                           ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/lib/workflow
                           ${PROJECT_SOURCE_DIR}/lib/engine)
target_link_libraries(parproof_program PRIVATE CLI11::CLI11)
target_compile_definitions(parproof_program PRIVATE PARPROOF_VERSION="${PROJECT_VERSION}")
parproof_optimise_lightly(parproof_program)
parproof_compile_apart(parser.cpp)
# The cache knows a build by this number.
target_link_options(parproof_program PRIVATE LINKER:--build-id)
set_target_properties(parproof_program PROPERTIES OUTPUT_NAME parproof
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
