find_package(benchmark CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(parproof_benchmarks ${sources})
parproof_settings(parproof_benchmarks)
parproof_take_layers(parproof_benchmarks parproof_engine parproof_puzzles)
target_include_directories(parproof_benchmarks PRIVATE ../include ../lib/engine ../lib/platform ../puzzles
                           ../puzzles/match3/include)
target_link_libraries(parproof_benchmarks PRIVATE benchmark::benchmark_main absl::flat_hash_map)
