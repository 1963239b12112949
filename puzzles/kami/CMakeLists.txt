parproof_layer(parproof_kami ${CMAKE_CURRENT_SOURCE_DIR} USES parproof_model
               LIBRARIES JPEG::JPEG PNG::PNG)
# The hot loops are unrolled by hand, so more optimisation would only slow the build.
target_compile_options(parproof_kami PRIVATE $<$<CONFIG:Release>:-O1>)
