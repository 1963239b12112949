# Installing, find_package(parproof), and CPack.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/parproof)
install(TARGETS parproof parproof_plugin EXPORT parproof)
install(TARGETS parproof_program)
if(PARPROOF_MPI)
  # A component apart, so that the packages do not depend on MPI.
  install(TARGETS parproof_mpi COMPONENT mpi EXCLUDE_FROM_ALL)
endif()
install(EXPORT parproof NAMESPACE parproof:: FILE parproof-targets.cmake DESTINATION ${config_folder})
write_basic_package_version_file(parproof-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/parproof-config.cmake ${PROJECT_BINARY_DIR}/parproof-config-version.cmake
        DESTINATION ${config_folder})
foreach(folder IN LISTS public_folders)
  install(DIRECTORY ${folder}/ TYPE INCLUDE)
endforeach()
install(DIRECTORY docs examples TYPE DOC PATTERN __pycache__ EXCLUDE)
install(FILES examples/rules/parproof.py examples/rules/parproof.js examples/rules/Parproof.cs
        DESTINATION ${CMAKE_INSTALL_DATADIR}/parproof/clients)
install(FILES README.md LICENSE TYPE DOC)

# The man page and the completions come from the program itself, so they always agree with it.
set(guides parproof.1 completions/parproof completions/_parproof)
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT ${guides} DEPENDS parproof_program cmake/guides.cmake
                     COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:parproof_program>
                             -P ${PROJECT_SOURCE_DIR}/cmake/guides.cmake)
  add_custom_target(parproof_man_page ALL DEPENDS ${guides})
  install(FILES ${PROJECT_BINARY_DIR}/parproof.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/completions/parproof
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(FILES ${PROJECT_BINARY_DIR}/completions/_parproof
          DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The parproof authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libabsl-dev, libboost-dev, libfmt-dev, libjpeg-dev, libpng-dev")
include(CPack)
