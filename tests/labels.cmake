# CTest runs this after it has found the tests. A line `// Labels: one, other` above a test gives it
# those labels.

file(GLOB_RECURSE sources ${CMAKE_CURRENT_LIST_DIR}/*_test.cpp)
foreach(source IN LISTS sources)
  file(READ ${source} text)
  string(REGEX MATCHALL "// Labels: [a-z, ]+\nTEST(_F)?\\([A-Za-z0-9]+,[ \n]+[A-Za-z0-9]+" tests "${text}")
  foreach(test IN LISTS tests)
    string(REGEX MATCH "Labels: ([^\n]+)\n[^(]+\\(([^,]+),[ \n]+(.+)" test "${test}")
    string(REPLACE ", " ";" labels ${CMAKE_MATCH_1})
    set_tests_properties(${CMAKE_MATCH_2}.${CMAKE_MATCH_3} PROPERTIES LABELS "${labels}")
  endforeach()
endforeach()
