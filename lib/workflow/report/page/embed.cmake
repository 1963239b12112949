# Joins the page's files into one C++ string, in ${page_folder}/report_page.inc.
set(page_folder ${CMAKE_CURRENT_BINARY_DIR}/page)
file(GLOB page_files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.html
     ${CMAKE_CURRENT_LIST_DIR}/*.css ${CMAKE_CURRENT_LIST_DIR}/*.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})
foreach(file IN LISTS page_files)
  cmake_path(GET file FILENAME name)
  string(MAKE_C_IDENTIFIER ${name} name)
  file(READ ${file} ${name})
endforeach()
string(CONFIGURE "${page_html}" page @ONLY)
file(CONFIGURE OUTPUT ${page_folder}/report_page.inc CONTENT "R\"page(@page@)page\"\n" @ONLY)
