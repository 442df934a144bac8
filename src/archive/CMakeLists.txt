add_library(haul_archive STATIC
  benchmark.c
  compare.c
  convert.c
  difference.c
  layout.c
  reader.c
  region.c
  sample.c
  slab.c
  snapshot.c
)
# Lets the compiler vectorise the loops marked `omp simd`; it links no OpenMP runtime.
# Clang would warn wherever a sanitizer keeps it from doing so.
target_compile_options(haul_archive PRIVATE
  -fopenmp-simd $<$<C_COMPILER_ID:Clang>:-Wno-pass-failed>)
target_link_libraries(haul_archive PUBLIC haul_io)
