# Each folder adds the test programs of one module.
if(SHORTHAUL_COMMAND)
  add_subdirectory(cli)
  add_subdirectory(mpi)
endif()
