# Runs a test program on each kind of device. It learns which from its environment; see
# tests/gpu/support.h.

set(SHORTHAUL_TEST_DEVICES opencl oclgrind emulator CACHE STRING
  "Where GPU tests run: any of cuda, opencl, oclgrind and emulator")
set(test_devices ${SHORTHAUL_TEST_DEVICES})
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  list(REMOVE_ITEM test_devices emulator)
endif()

find_library(OCLGRIND_DRIVER oclgrind-rt-icd PATH_SUFFIXES oclgrind PATHS /usr/lib)

set(opencl_environment POCL_CACHE_DIR=${PROJECT_BINARY_DIR}/gpu/pocl)
# Two warps are enough for every kind of race.
set(oclgrind_environment OCL_ICD_VENDORS=${OCLGRIND_DRIVER} OCLGRIND_DATA_RACES=1
  SHORTHAUL_OPENCL_THREADS=64)
set(emulator_environment LD_LIBRARY_PATH=${PROJECT_BINARY_DIR}/emulator)

function(run_gpu_test name device)
  set(test gpu-${name}-${device})
  set(environment SHORTHAUL_TEST_DEVICE=${device} ${${device}_environment}
    LSAN_OPTIONS=suppressions=${PROJECT_SOURCE_DIR}/tests/gpu/leaks.txt)
  add_test(NAME ${test} COMMAND gpu-${name})
  set_tests_properties(${test} PROPERTIES ENVIRONMENT "${environment}")
  if(device STREQUAL oclgrind)
    # Oclgrind only prints what it finds, each time with the kernel at fault.
    set_tests_properties(${test} PROPERTIES FAIL_REGULAR_EXPRESSION "Kernel: |OCLGRIND FATAL ERROR")
  elseif(device STREQUAL emulator)
    add_dependencies(gpu-${name} cuda_emulator)
  endif()
endfunction()

add_custom_target(gpu-tests)

# add_gpu_test(NAME SOURCE... [ONLY DEVICE...]) builds tests/gpu-NAME, and runs it as
# gpu-NAME-DEVICE on each device. `make gpu-check` runs it too.
function(add_gpu_test name)
  cmake_parse_arguments(test "" "" ONLY ${ARGN})
  add_executable(gpu-${name} ${test_UNPARSED_ARGUMENTS})
  target_link_libraries(gpu-${name} PRIVATE gpu_support)
  target_compile_options(gpu-${name} PRIVATE -ffp-contract=off)
  set_target_properties(gpu-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_dependencies(gpu-tests gpu-${name})
  foreach(device IN LISTS test_devices)
    if(NOT test_ONLY OR device IN_LIST test_ONLY)
      run_gpu_test(${name} ${device})
    endif()
  endforeach()
endfunction()
