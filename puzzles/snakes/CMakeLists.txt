parproof_layer(parproof_snakes ${CMAKE_CURRENT_SOURCE_DIR} USES parproof_model)
# The time goes to the engine's sums, so more optimisation would only slow the build.
target_compile_options(parproof_snakes PRIVATE $<$<CONFIG:Release>:-O1>)

# The engine's sparse solvers, which these odds need.
find_package(Eigen3 3.4 CONFIG REQUIRED)
get_target_property(eigen_folder Eigen3::Eigen INTERFACE_INCLUDE_DIRECTORIES)
set_source_files_properties(${PROJECT_SOURCE_DIR}/lib/engine/chance/sparse_solvers.cpp
                            TARGET_DIRECTORY parproof_engine PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_OPTIONS "-O1;-isystem;${eigen_folder}")
