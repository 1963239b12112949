set(here ${CMAKE_CURRENT_SOURCE_DIR})
parproof_layer(parproof_base ${here}/base LIBRARIES Iconv::Iconv Threads::Threads)
parproof_layer(parproof_model ${here}/model USES parproof_base)
parproof_layer(parproof_engine ${here}/engine USES parproof_model)
parproof_layer(parproof_workflow ${here}/workflow USES parproof_engine
               LIBRARIES nlohmann_json::nlohmann_json PkgConfig::xxhash)
parproof_optimise_lightly(parproof_workflow)
parproof_compile_apart(workflow/formats/json.cpp)
