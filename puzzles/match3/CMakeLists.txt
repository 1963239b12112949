parproof_layer(parproof_match3 ${CMAKE_CURRENT_SOURCE_DIR} USES parproof_model)
target_include_directories(parproof_match3 PUBLIC include)
# Vectors are passed only between inline functions of this folder.
target_compile_options(parproof_match3 PRIVATE -Wno-psabi)
