# The module for HDF5 and netCDF files. netCDF must be built on this same HDF5.

find_package(PkgConfig REQUIRED)
pkg_search_module(hdf5 QUIET IMPORTED_TARGET hdf5-serial>=1.10.5 hdf5>=1.10.5)
pkg_check_modules(netcdf QUIET IMPORTED_TARGET netcdf>=4.8)
if(NOT hdf5_FOUND OR NOT netcdf_FOUND)
  message(STATUS "Leaving out HDF5 and netCDF files: install libhdf5-dev and libnetcdf-dev")
  return()
endif()

set(folder ${CMAKE_INSTALL_LIBDIR}/shorthaul)
add_library(haul_containers MODULE
  chunks.c classic_convert.c classic_read.c comparison.c container.c conventions.c
  hdf5_calls.c hdf5_contents.c hdf5_copy.c hdf5_read.c module.c neighbours.c packer.c
  target.c treatment.c
)
set_target_properties(haul_containers PROPERTIES
  PREFIX "" OUTPUT_NAME archive LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder}
  INSTALL_RPATH_USE_LINK_PATH ON)
target_compile_definitions(haul_containers PRIVATE H5_USE_110_API)
target_link_libraries(haul_containers PRIVATE haul_archive PkgConfig::hdf5 PkgConfig::netcdf m)
target_link_options(haul_containers PRIVATE LINKER:--exclude-libs,ALL)
install(TARGETS haul_containers DESTINATION ${folder})
