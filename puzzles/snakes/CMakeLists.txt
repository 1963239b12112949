parproof_layer(parproof_snakes ${CMAKE_CURRENT_SOURCE_DIR} USES parproof_model)
# The time goes to the engine's sums, so more optimisation would only slow the build.
target_compile_options(parproof_snakes PRIVATE $<$<CONFIG:Release>:-O1>)
