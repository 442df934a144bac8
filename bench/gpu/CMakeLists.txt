add_library(gpu_measure STATIC measure.c)
target_link_libraries(gpu_measure PUBLIC shorthaul_static m)
add_custom_target(gpu-benchmarks)

# add_gpu_benchmark(NAME SOURCE...) builds bench-gpu-NAME, which `make gpu-check` runs as
# `bench-gpu-NAME DEVICE MEBIBYTES`. measure.h says what it prints.
function(add_gpu_benchmark name)
  add_executable(bench-gpu-${name} ${ARGN})
  target_link_libraries(bench-gpu-${name} PRIVATE gpu_measure haul_io)
  add_dependencies(gpu-benchmarks bench-gpu-${name})
endfunction()

add_gpu_benchmark(codec codec.c field.c)
