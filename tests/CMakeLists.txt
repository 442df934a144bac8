if(SHORTHAUL_GPU_CHECK)
  add_library(cmocka INTERFACE)
  target_include_directories(cmocka INTERFACE gpu/standin)
endif()

# Each folder adds the test programs of one module.
add_subdirectory(codec)
# OpenCL's drivers exist neither for the emulated processor nor built for the thread sanitizer.
if(NOT CMAKE_CROSSCOMPILING AND NOT SHORTHAUL_SANITIZE MATCHES thread)
  add_subdirectory(gpu)
endif()
if(SHORTHAUL_COMMAND)
  add_subdirectory(cli)
  add_subdirectory(hdf5)
  add_subdirectory(mpi)
endif()
