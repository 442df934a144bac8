add_library(haul_io STATIC
  descriptor.c
  input.c
  npy_parse.c
  npy_write.c
  output.c
)
target_link_libraries(haul_io PUBLIC shorthaul_static)
