# Writes parproof/detail/header_digest.hpp, by which a plug-in that was built with other headers is
# refused.

set(digest_header parproof/detail/header_digest.hpp)
set(generated_headers ${PROJECT_BINARY_DIR}/include)
list(TRANSFORM public_folders APPEND /*.hpp OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE headers ${patterns})
list(FILTER headers EXCLUDE REGEX ${digest_header}$)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})

set(digest)
foreach(header IN LISTS headers)
  file(SHA256 ${header} part)
  string(SHA256 digest "${digest}${part}")
endforeach()
string(SUBSTRING ${digest} 0 16 digest)
file(CONFIGURE OUTPUT ${generated_headers}/${digest_header}
     CONTENT "#pragma once\n\n#define PARPROOF_HEADER_DIGEST 0x${digest}U\n")

# A copy, which git ignores, lets a plug-in be built with -Iinclude of a checkout that can be written.
file(COPY_FILE ${generated_headers}/${digest_header} ${PROJECT_SOURCE_DIR}/include/${digest_header}
     ONLY_IF_DIFFERENT RESULT ignored)
