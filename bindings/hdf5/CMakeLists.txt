# The filter as a plugin. It has a folder to itself, since HDF5 opens every library on its path.

set(folder ${CMAKE_INSTALL_LIBDIR}/shorthaul/hdf5)
add_library(haul_hdf5_plugin MODULE plugin.c)
set_target_properties(haul_hdf5_plugin PROPERTIES
  OUTPUT_NAME h5shorthaul LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
target_link_libraries(haul_hdf5_plugin PRIVATE shorthaul_static)
target_link_options(haul_hdf5_plugin PRIVATE LINKER:--exclude-libs,ALL)
install(TARGETS haul_hdf5_plugin DESTINATION ${folder})
