set(here ${CMAKE_CURRENT_SOURCE_DIR})
parproof_layer(parproof_base ${here}/base LIBRARIES Iconv::Iconv Threads::Threads)
parproof_layer(parproof_model ${here}/model USES parproof_base)
parproof_layer(parproof_engine ${here}/engine USES parproof_model)
parproof_layer(parproof_workflow ${here}/workflow USES parproof_engine
               LIBRARIES nlohmann_json::nlohmann_json PkgConfig::xxhash)
# Its time goes to files, so more optimisation would only slow the build.
target_compile_options(parproof_workflow PRIVATE $<$<CONFIG:Release>:-O1>)
