add_library(haul_archive STATIC
  compare.c
  convert.c
  difference.c
  layout.c
  reader.c
)
# The exact error of a subtraction is lost if the compiler fuses its steps.
target_compile_options(haul_archive PRIVATE -ffp-contract=off)
target_link_libraries(haul_archive PUBLIC haul_io)
