# What other builds find: the CMake package and the pkg-config files. Every path in them is relative
# to the file itself, so an installation can be moved.

include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Shorthaul)
set(generated ${PROJECT_BINARY_DIR}/packaging)

install(EXPORT ShorthaulTargets NAMESPACE Shorthaul:: DESTINATION ${package_folder})
configure_package_config_file(packaging/ShorthaulConfig.cmake.in ${generated}/ShorthaulConfig.cmake
  INSTALL_DESTINATION ${package_folder} PATH_VARS CMAKE_INSTALL_DATADIR)
write_basic_package_version_file(${generated}/ShorthaulConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(FILES ${generated}/ShorthaulConfig.cmake ${generated}/ShorthaulConfigVersion.cmake
  DESTINATION ${package_folder})

function(install_pkg_config name)
  foreach(folder LIBDIR INCLUDEDIR DATADIR)
    cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_${folder}
      BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig OUTPUT_VARIABLE RELATIVE_${folder})
  endforeach()
  configure_file(packaging/${name}.pc.in ${generated}/${name}.pc @ONLY)
  install(FILES ${generated}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

install_pkg_config(shorthaul)
if(TARGET shorthaul_fortran)
  install_pkg_config(shorthaul-fortran)
endif()

install(FILES docs/man3/libshorthaul.3 DESTINATION ${CMAKE_INSTALL_MANDIR}/man3)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/shorthaul)
if(SHORTHAUL_COMMAND)
  install(FILES packaging/completion/shorthaul.bash RENAME shorthaul
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(FILES packaging/completion/shorthaul.zsh RENAME _shorthaul
    DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
endif()
