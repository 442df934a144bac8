# Each folder adds the test programs of one module.
add_subdirectory(codec)
if(SHORTHAUL_COMMAND)
  add_subdirectory(cli)
  add_subdirectory(hdf5)
  add_subdirectory(mpi)
endif()
