parproof_layer(parproof_puzzlescript ${CMAKE_CURRENT_SOURCE_DIR} USES parproof_model
               LIBRARIES absl::inlined_vector)
target_include_directories(parproof_puzzlescript SYSTEM PRIVATE ${utfcpp_folder})
