file(GLOB sources CONFIGURE_DEPENDS *.cpp commands/*.cpp output/*.cpp)
list(FILTER sources EXCLUDE REGEX /main.cpp$)
set(private_headers . ../include ../lib/platform ../lib/rules ../lib/workflow)

add_library(parproof_commands OBJECT ${sources})
parproof_settings(parproof_commands)
parproof_unit_a_folder(parproof_commands)
parproof_optimise_lightly(parproof_commands)
target_include_directories(parproof_commands PUBLIC ${private_headers})
target_link_libraries(parproof_commands PRIVATE CLI11::CLI11 fmt::fmt)
parproof_compile_apart(parser.cpp)

function(parproof_executable target name)
  add_executable(${target} ${ARGN})
  parproof_settings(${target})
  parproof_optimise_lightly(${target})
  parproof_take_layers(${target} parproof_rules parproof_puzzles)
  target_link_libraries(${target} PRIVATE parproof_commands)
  # The cache knows a build by this number.
  target_link_options(${target} PRIVATE LINKER:--build-id)
  # Plug-ins call the library that is in the program.
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} ENABLE_EXPORTS ON
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_dependencies(parproof_programs ${target})
endfunction()

add_custom_target(parproof_programs)
parproof_executable(parproof_program parproof main.cpp)

if(PARPROOF_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI 3 REQUIRED COMPONENTS CXX)
  parproof_executable(parproof_mpi parproof-mpi mpi/main.cpp mpi/mpi_network.cpp)
  target_link_libraries(parproof_mpi PRIVATE MPI::MPI_CXX)
endif()
