parproof_layer(parproof_puzzlescript ${CMAKE_CURRENT_SOURCE_DIR} USES parproof_model
               LIBRARIES absl::inlined_vector)
target_include_directories(parproof_puzzlescript SYSTEM PRIVATE ${utfcpp_folder})

# With any optimisation the turn is inlined whole, which takes the sanitizers many minutes.
if(CMAKE_BUILD_TYPE STREQUAL Sanitized)
  parproof_unoptimised(parproof_puzzlescript)
  set_target_properties(parproof_puzzlescript PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
endif()
