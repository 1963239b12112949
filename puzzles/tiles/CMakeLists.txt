parproof_layer(parproof_tiles ${CMAKE_CURRENT_SOURCE_DIR} USES parproof_model)
# Gathering a state's few numbers into a vector, only to store them, costs IDA* a fifth of its speed.
target_compile_options(parproof_tiles PRIVATE -fno-tree-slp-vectorize)
