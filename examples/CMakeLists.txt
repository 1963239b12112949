# Builds NAME.cpp as a user would, and tests that its output matches a pattern.
function(parproof_example name pattern)
  add_executable(example_${name} ${name}.cpp)
  parproof_settings(example_${name})
  parproof_unoptimised(example_${name})
  target_link_libraries(example_${name} PRIVATE parproof::parproof)
  add_test(NAME Example.${name} COMMAND example_${name})
  set_tests_properties(Example.${name} PROPERTIES PASS_REGULAR_EXPRESSION ${pattern})
endfunction()

parproof_example(jugs "optimal: 6 moves")
parproof_example(match3_player "total: [1-9][0-9]* points")
parproof_example(hanoi "25 moves")

# Builds the plug-in NAME.so from one file.
function(parproof_example_plugin name source)
  add_library(example_${name} MODULE ${source})
  parproof_settings(example_${name})
  parproof_unoptimised(example_${name})
  set_target_properties(example_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name})
  target_link_libraries(example_${name} PRIVATE parproof::plugin)
endfunction()

parproof_example_plugin(rush_hour rush_hour/rush_hour.cpp)
parproof_example_plugin(searches searches/searches.cpp)
parproof_example_plugin(skeleton skeleton/skeleton.cpp)
