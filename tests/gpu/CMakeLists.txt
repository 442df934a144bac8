add_library(gpu_support STATIC support.c)
target_link_libraries(gpu_support PUBLIC codec_checks)

find_library(OCLGRIND_DRIVER oclgrind-rt-icd PATH_SUFFIXES oclgrind PATHS /usr/lib)

# A test program learns its device from its environment; see support.h.
function(run_gpu_test name device)
  add_test(NAME gpu-${name}-${device} COMMAND gpu-${name})
  set_tests_properties(gpu-${name}-${device} PROPERTIES
    ENVIRONMENT "SHORTHAUL_TEST_DEVICE=${device};${ARGN}")
endfunction()

# add_gpu_test(NAME SOURCE...) builds tests/gpu-NAME, and runs it as gpu-NAME-DEVICE on each device.
function(add_gpu_test name)
  add_executable(gpu-${name} ${ARGN})
  target_link_libraries(gpu-${name} PRIVATE gpu_support)
  target_compile_options(gpu-${name} PRIVATE -ffp-contract=off)
  set_target_properties(gpu-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  run_gpu_test(${name} opencl)
  run_gpu_test(${name} oclgrind OCL_ICD_VENDORS=${OCLGRIND_DRIVER} OCLGRIND_DATA_RACES=1
    SHORTHAUL_OPENCL_THREADS=64)
  # Oclgrind only prints what it finds, each time with the work-item or group at fault.
  set_tests_properties(gpu-${name}-oclgrind PROPERTIES
    FAIL_REGULAR_EXPRESSION "Kernel: |OCLGRIND FATAL ERROR")
endfunction()

add_gpu_test(primitives primitives.c)
add_gpu_program(gpu-primitives primitives_program primitives_program.h)
