# Programs that the pytest files here run, in build/tests/hdf5.

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
find_package(PkgConfig REQUIRED)

# The program is left out unless pkg-config knows every module that follows its name.
function(add_writer name)
  pkg_check_modules(${name} QUIET IMPORTED_TARGET ${ARGN})
  if(${name}_FOUND)
    add_executable(${name} ${name}.c field.c)
    target_link_libraries(${name} PRIVATE shorthaul PkgConfig::${name})
  endif()
endfunction()

add_writer(write_hdf5 hdf5-serial)
add_writer(write_netcdf netcdf)
add_writer(write_parallel hdf5-openmpi ompi-c)
