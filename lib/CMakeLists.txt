set(here ${CMAKE_CURRENT_SOURCE_DIR})
parproof_layer(parproof_platform ${here}/platform LIBRARIES Threads::Threads ${CMAKE_DL_LIBS})
parproof_optimise_lightly(parproof_platform)
parproof_layer(parproof_base ${here}/base USES parproof_platform)
find_path(utfcpp_folder utf8/core.h PATH_SUFFIXES utf8cpp REQUIRED)
target_include_directories(parproof_base SYSTEM PRIVATE ${utfcpp_folder})
parproof_layer(parproof_model ${here}/model USES parproof_base
               LIBRARIES absl::hash absl::flat_hash_map)
parproof_layer(parproof_engine ${here}/engine USES parproof_model)
parproof_layer(parproof_workflow ${here}/workflow USES parproof_engine)
# These two are used as headers alone, so users of the library need neither.
target_link_libraries(parproof_workflow PRIVATE nlohmann_json::nlohmann_json)
find_path(xxhash_folder xxhash.h REQUIRED)
target_include_directories(parproof_base SYSTEM PUBLIC ${xxhash_folder})
parproof_optimise_lightly(parproof_workflow)
include(workflow/report/page/embed.cmake)
target_include_directories(parproof_workflow PRIVATE ${page_folder})
target_compile_options(parproof_workflow PRIVATE -Wno-overlength-strings)
parproof_compile_apart(workflow/formats/json.cpp)

# Only this file sees Eigen, which is all headers, so users of the library do not need it.
# Eigen takes a wanted version to exclude all later major ones.
find_package(Eigen3 CONFIG REQUIRED)
get_target_property(eigen_folder Eigen3::Eigen INTERFACE_INCLUDE_DIRECTORIES)
parproof_compile_apart(engine/analysis/chance/sparse_solvers.cpp)
set_property(SOURCE engine/analysis/chance/sparse_solvers.cpp PROPERTY COMPILE_OPTIONS
             $<$<CONFIG:Release>:-O1> -isystem ${eigen_folder})

# Only the programs hold this layer, so users of the library do not need its fast JSON parser.
parproof_layer(parproof_rules ${here}/rules USES parproof_workflow LIBRARIES simdjson::simdjson)
parproof_compile_apart(rules/protocol/messages.cpp)
