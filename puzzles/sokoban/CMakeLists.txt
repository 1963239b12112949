parproof_layer(parproof_sokoban ${CMAKE_CURRENT_SOURCE_DIR} USES parproof_model LIBRARIES absl::inlined_vector)
