add_library(haul_gpu OBJECT cuda.c device.c launch.c library.c memory.c opencl.c opencl_open.c)
