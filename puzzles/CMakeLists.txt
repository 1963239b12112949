# Each folder is one layer. A folder that needs a library of its own has a CMakeLists.txt, which
# calls parproof_layer itself.
file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
set(adapters)
foreach(name IN LISTS entries)
  set(folder ${CMAKE_CURRENT_SOURCE_DIR}/${name})
  if(EXISTS ${folder}/CMakeLists.txt)
    add_subdirectory(${name})
  elseif(IS_DIRECTORY ${folder})
    parproof_layer(parproof_${name} ${folder} USES parproof_model)
  else()
    continue()
  endif()
  list(APPEND adapters parproof_${name})
endforeach()

add_library(parproof_puzzles OBJECT registry.cpp)
parproof_settings(parproof_puzzles)
target_link_libraries(parproof_puzzles PUBLIC parproof_model)
set_target_properties(parproof_puzzles PROPERTIES POSITION_INDEPENDENT_CODE ON
                      PARPROOF_USES "${adapters}" PARPROOF_LIBRARIES "")
