include(${PROJECT_SOURCE_DIR}/cmake/GpuTests.cmake)

add_library(gpu_support STATIC support.c declarations.c)
target_link_libraries(gpu_support PUBLIC codec_checks)
add_gpu_program(gpu_support primitives_program primitives_program.h)

if(nvcc)
  file(REAL_PATH ${nvcc} toolkit)
  find_path(CUDA_INCLUDE_DIR cuda.h HINTS ${toolkit}/../../include)
endif()
if(CUDA_INCLUDE_DIR)
  target_include_directories(gpu_support SYSTEM PRIVATE ${CUDA_INCLUDE_DIR})
  target_compile_definitions(gpu_support PRIVATE HAVE_CUDA_HEADER)
endif()

if(emulator IN_LIST test_devices)
  add_subdirectory(emulator)
endif()

add_gpu_test(cuda_faults cuda_faults.c ONLY emulator)
add_gpu_test(opencl_setup opencl_setup.c ONLY opencl)
add_gpu_test(runtime runtime.c)
add_gpu_test(primitives primitives.c)
