parproof_layer(parproof_tiles ${CMAKE_CURRENT_SOURCE_DIR} USES parproof_model)
