file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(parproof_program ${sources})
parproof_settings(parproof_program)
parproof_take_layers(parproof_program parproof_workflow parproof_puzzles)
target_include_directories(parproof_program PRIVATE .
                           ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/lib/workflow
                           ${PROJECT_SOURCE_DIR}/lib/engine)
target_link_libraries(parproof_program PRIVATE CLI11::CLI11)
parproof_optimise_lightly(parproof_program)
parproof_compile_apart(parser.cpp)
# The cache knows a build by this number.
target_link_options(parproof_program PRIVATE LINKER:--build-id)
# Plug-ins call the library that is in the program.
set_target_properties(parproof_program PROPERTIES OUTPUT_NAME parproof ENABLE_EXPORTS ON
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
